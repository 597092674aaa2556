"""The part of the board that never changes, in layers from the deep sea up to the names."""

from collections.abc import Iterator
from functools import lru_cache
from math import dist

from haulage.core.svg import Element, element, points
from haulage.logistico.chart import Outline
from haulage.logistico.drawing import links, targets
from haulage.logistico.drawing.geometry import path
from haulage.logistico.drawing.labels import labels
from haulage.logistico.drawing.layout import Layout
from haulage.logistico.drawing.misfits import draw_misfits
from haulage.logistico.drawing.scenery import countries, draw_scenery

DEPTHS = ("shelf", "ripple", "shoal", "shallows")  # from the open sea in
DEPTH_DETAIL = 16  # A wide stroke hides small corners, and is slow to paint round them.
CLIFF_HEIGHT = 5
SHADES = 3  # of one island's tint


@lru_cache(maxsize=8)
def draw_terrain(layout: Layout) -> Element:
    if layout.pack.drawing.photo:
        return _over_photo(layout)
    width, height = layout.size
    shoreline = path(layout.coasts, closed=True)
    return element(
        "g",
        element("rect", width=width, height=height, class_="ocean"),
        _depths(layout.coasts),
        *(_place(layout, sea, "sea") for sea in layout.seas),
        element(
            "g",
            element("path", d=shoreline, class_="surf", transform=f"translate(0 {CLIFF_HEIGHT})"),
            element("path", d=shoreline, class_="cliff", transform=f"translate(0 {CLIFF_HEIGHT})"),
            element("path", d=shoreline, class_="beach"),
            class_="coasts",
        ),
        *_areas(layout),
        draw_scenery(layout),
        draw_misfits(layout),
        links.draw_land_links(layout),
        _names(layout),
        class_="terrain",
    )


def _over_photo(layout: Layout) -> Element:
    """The layers over a photo, which only name the places and let them be pointed at."""
    map = layout.pack.map
    places = (_place(layout, place, "patch") for place in (*layout.seas, *map.areas))
    return element("g", *places, _names(layout), class_="terrain photographed")


def _names(layout: Layout) -> Element:
    return element("g", *(label.drawn for label in labels(layout)), class_="names")


def _depths(coasts: tuple[Outline, ...]) -> Element:
    data = path((_coarse(coast) for coast in coasts), closed=True)
    return element("g", *(element("path", d=data, class_=band) for band in DEPTHS), class_="coasts")


def _coarse(outline: Outline) -> Outline:
    kept = [outline[0]]
    for corner in outline:
        if dist(kept[-1], corner) > DEPTH_DETAIL:
            kept.append(corner)
    return tuple(kept)


def _areas(layout: Layout) -> Iterator[Element]:
    for index, (area, country) in enumerate(countries(layout).items()):
        yield _place(layout, area, f"area tint-{country} shade-{index % SHADES}")


def _place(layout: Layout, place: str, style: str) -> Element:
    return element(
        "polygon",
        element("title", layout.pack.board.name(place)),
        points=points(layout.outlines[place]),
        class_=style,
        data_target=targets.place(place),
        data_shores=targets.shores(layout.pack.board, place),
    )
