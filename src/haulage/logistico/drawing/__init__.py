"""The board and its pieces as SVG: one drawing for the table and for notebooks.

Whatever can be pointed at carries a `data-target`, named in `targets`.
"""

from importlib.resources import files

from haulage.core.svg import Element, element
from haulage.logistico.drawing.layout import Layout, lay_out
from haulage.logistico.drawing.terrain import draw_terrain
from haulage.logistico.drawing.tokens import draw_tokens
from haulage.logistico.state import Position

SHEETS = ("terrain.css", "scenery.css", "pieces.css")


def stylesheet() -> str:
    folder = files(__package__)
    return "\n".join(folder.joinpath(sheet).read_text(encoding="utf-8") for sheet in SHEETS)


def draw_board(layout: Layout, *layers: Element) -> Element:
    width, height = layout.size
    return element(
        "svg",
        draw_terrain(layout),
        *layers,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width:g} {height:g}",
        class_="logistico-board",
        role="img",
        aria_label=f"The board: {layout.pack.name}",
    )


def draw_position(position: Position, cards: tuple[str, ...] = ()) -> Element:
    """A picture that stands alone, with its styles inside."""
    layout = lay_out(position.pack)
    return draw_board(layout, draw_tokens(layout, position, cards), element("style", stylesheet()))
