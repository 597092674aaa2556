"""The board and its pieces as SVG."""

from haulage.core.svg import Element, element
from haulage.logistico.state import Position


def draw_position(position: Position) -> Element:
    return element("svg")
