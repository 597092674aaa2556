"""A figure for each place, shown on the board's own drawing."""

from collections.abc import Mapping
from importlib.resources import files

from haulage.core.svg import Element, element, points
from haulage.lab.report import Figure
from haulage.logistico import drawing
from haulage.logistico.drawing.labels import labels
from haulage.logistico.drawing.layout import lay_out
from haulage.logistico.pack import Pack

SHADES = 6
DISC = 24
BELOW_NAME = 14  # A sea's name stands nearer to its point than an area's.


def stylesheet() -> str:
    return drawing.stylesheet() + (files(__package__) / "heat.css").read_text("utf-8")


def heat_map(pack: Pack, title: str, figures: Mapping[str, Figure]) -> Element:
    """The board with its areas tinted, and a disc for each sea, which runs on under the land."""
    layout = lay_out(pack)
    most = max(figure.estimate.value for figure in figures.values()) or 1
    heat = {
        place: f"heat-{min(SHADES - 1, int(SHADES * figure.estimate.value / most))}"
        for place, figure in figures.items()
    }

    def disc(place: str) -> Element:
        x, y = layout.at[place]
        y += 0 if place in pack.map.island_of else BELOW_NAME
        return element(
            "g",
            element("title", f"{pack.board.name(place)}: {figures[place]}"),
            element("circle", cx=x, cy=y, r=DISC, class_=heat[place]),
            element("text", f"{figures[place].estimate.value:.1f}", x=x, y=y + 7),
            class_=f"reading on-{heat[place]}",
        )

    tints = (
        element("polygon", points=points(layout.outlines[area]), class_=heat[area])
        for area in pack.map.areas
    )
    board = drawing.draw_board(
        layout,
        element("g", *tints, class_="tints"),
        element("g", *map(disc, figures)),
        element("g", *(label.drawn for label in labels(layout)), class_="names"),
    )
    return element("div", board, class_="heat scrolls", tabindex=0, role="group", aria_label=title)
