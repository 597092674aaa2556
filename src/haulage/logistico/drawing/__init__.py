"""The board and its pieces as SVG: one drawing for the table and for notebooks.

Whatever can be pointed at carries a `data-target`, named in `targets`.
"""

from importlib.resources import files

from haulage.core.svg import Element, element
from haulage.logistico.drawing.layout import Layout, lay_out
from haulage.logistico.drawing.terrain import draw_terrain
from haulage.logistico.drawing.tokens import draw_tokens
from haulage.logistico.state import Position

STYLESHEETS = ("terrain.css", "scenery.css", "pieces.css")


def stylesheet() -> str:
    folder = files(__package__)
    return "\n".join(folder.joinpath(name).read_text("utf-8") for name in STYLESHEETS)


def draw_board(layout: Layout, *layers: Element, photo_url: str | None = None) -> Element:
    """The board as a picture. It holds its photo, if it has one, unless that is at `photo_url`."""
    width, height = layout.size
    return element(
        "svg",
        _photo(layout, photo_url),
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
    layers = draw_tokens(layout, position, cards), element("style", stylesheet())
    return draw_board(layout, *layers)


def _photo(layout: Layout, url: str | None) -> Element | None:
    if not (photo := layout.pack.drawing.photo):
        return None
    (width, height), href = layout.size, url or photo
    return element("image", href=href, width=width, height=height, preserveAspectRatio="none")
