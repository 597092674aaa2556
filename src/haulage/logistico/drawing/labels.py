"""Names and runways: what is printed on the board, and that nothing may cover."""

from collections.abc import Iterator
from typing import NamedTuple

from haulage.core.svg import Element, element
from haulage.logistico.chart import Point
from haulage.logistico.drawing import icons
from haulage.logistico.drawing.geometry import Box, around
from haulage.logistico.drawing.layout import Layout

AREA_NAME_RISE = 36  # of the baseline, above the place's point
SEA_NAME_RISE = 18
RUNWAY_RISE = 65
RUNWAY_SCALE = 1.3


class Lettering(NamedTuple):
    style: str
    size: float
    letter_width: float  # in ems: generous, since the font is the reader's
    widest: float  # A longer name is set smaller.


AREA = Lettering("area-name", 19, 0.64, 140)
SEA = Lettering("sea-name", 18, 0.56, 140)
ISLAND = Lettering("island-name", 23, 0.92, 260)


class Label(NamedTuple):
    drawn: Element
    box: Box


def labels(layout: Layout) -> Iterator[Label]:
    pack = layout.pack
    for airfield in pack.map.airfields:
        yield _runway(_above(layout, airfield, RUNWAY_RISE))
    for island, at in layout.island_names.items():
        yield _name(pack.island_name(island), at, ISLAND)
    for sea in pack.map.seas:
        yield _name(pack.board.name(sea), _above(layout, sea, SEA_NAME_RISE), SEA)
    for area in pack.map.areas:
        yield _name(pack.board.name(area), _above(layout, area, AREA_NAME_RISE), AREA)


def _above(layout: Layout, place: str, rise: float) -> Point:
    x, y = layout.at[place]
    return x, y - rise


def _name(name: str, at: Point, lettering: Lettering) -> Label:
    x, y = at
    ems = len(name) * lettering.letter_width
    size = min(lettering.size, lettering.widest / ems)
    text = element("text", name, x=x, y=y, font_size=size, class_=lettering.style)
    return Label(text, around((x, y - 0.3 * size), ems * size, 1.05 * size))


def _runway(at: Point) -> Label:
    width, height = (side * RUNWAY_SCALE for side in icons.AIRFIELD_SIZE)
    drawn = icons.placed(icons.airfield(), x=at[0], y=at[1], scale=RUNWAY_SCALE)
    return Label(drawn, around(at, width, height))
