"""Where a place's pieces stand: in rows under its name, as large as its own ground allows."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import ceil, dist, floor
from typing import NamedTuple

from haulage.logistico.chart import Point
from haulage.logistico.drawing import labels, links
from haulage.logistico.drawing.geometry import Box, around
from haulage.logistico.drawing.layout import Layout
from haulage.logistico.drawing.raster import Raster, Span, raster_of

REACH = (105, 130)  # to either side of a place's point, and below it
UNDER_NAME = 5
NUDGE = 4  # between the spots that are tried for one more piece
CRAMPED = (130, 90)  # what a place is lent if its outline leaves it no room
SCALES = tuple(1.25 * 0.94**shrunk for shrunk in range(48))


class Slot(NamedTuple):
    """The room that a piece needs, before it is scaled."""

    width: float
    height: float


GOOD = Slot(34, 36)
DEMAND = Slot(37, 36)
FLAG = Slot(17, 36)
VEHICLE = Slot(58, 40)


class Spot(NamedTuple):
    at: Point
    scale: float


@dataclass(frozen=True)
class Room:
    """A place's free ground, as a stack of strips that are each `step` high."""

    middle: float
    top: float
    step: float
    strips: tuple[Span, ...]

    def arrange(self, *groups: Sequence[Slot]) -> list[Spot]:
        """A spot for every slot, in order. Each group starts a row, unless that wastes room."""
        together = [slot for group in groups for slot in group]
        for scale in SCALES:
            if spots := self._rows(groups, scale) or self._rows([together], scale):
                return spots
        return [Spot((self.middle, self.top), SCALES[-1])] * len(together)

    def beside(self, taken: Sequence[tuple[Slot, Spot]], slot: Slot) -> Spot:
        """A spot for one more piece that moves no other: the largest, and then the nearest."""
        boxes = [_box(*each) for each in taken]
        first = taken[0][1]
        for scale in (scale for scale in SCALES if scale <= first.scale):
            spots = sorted(self._anywhere(slot, scale), key=lambda spot: dist(spot.at, first.at))
            for spot in spots:
                if not any(map(_box(slot, spot).overlaps, boxes)):
                    return spot
        return Spot((self.middle, self.top), SCALES[-1])

    def _anywhere(self, slot: Slot, scale: float) -> Iterator[Spot]:
        width, height = slot.width * scale, slot.height * scale
        deep = ceil(height / self.step)
        for first in range(len(self.strips) - deep + 1):
            lefts, rights = zip(*self.strips[first : first + deep], strict=True)
            y = self.top + first * self.step + height / 2
            for left in range(ceil(max(lefts)), floor(min(rights) - width), NUDGE):
                yield Spot((left + width / 2, y), scale)

    def _rows(self, groups: Sequence[Sequence[Slot]], scale: float) -> list[Spot] | None:
        spots: list[Spot] = []
        drop = 0.0
        for waiting in groups:
            height = max((slot.height for slot in waiting), default=0) * scale
            while waiting:
                first, last = floor(drop / self.step), ceil((drop + height) / self.step)
                if last > len(self.strips):
                    return None
                lefts, rights = zip(*self.strips[first:last], strict=True)
                y = self.top + drop + height / 2
                row = self._row(waiting, scale, (max(lefts), min(rights)), y)
                spots += row
                waiting = waiting[len(row) :]
                drop += height if row else self.step
        return spots

    def _row(self, waiting: Sequence[Slot], scale: float, span: Span, y: float) -> list[Spot]:
        left, right = span
        edges = [0.0]
        for slot in waiting:
            if edges[-1] + slot.width * scale > right - left:
                break
            edges.append(edges[-1] + slot.width * scale)
        # A flag's slot is mostly empty, and a row centred with it would look lopsided.
        unseen = FLAG.width * scale if FLAG in waiting[: len(edges) - 1] else 0
        start = min(max(self.middle - (edges[-1] - unseen) / 2, left), right - edges[-1])
        return [
            Spot((start + edge + slot.width * scale / 2, y), scale)
            for edge, slot in zip(edges[:-1], waiting, strict=False)
        ]


@lru_cache(maxsize=8)
def open_ground(layout: Layout) -> Raster:
    """The raster, less names, runways and bridges. Shared, so copy it before reserving."""
    ground = raster_of(layout).copy()
    for label in labels.labels(layout):
        ground.reserve(label.box)
    for bridge in links.bridges(layout):
        for point in bridge:
            ground.reserve(around(point, 2 * links.HALF_DECK, 2 * links.HALF_DECK))
    return ground


@lru_cache(maxsize=8)
def rooms(layout: Layout) -> Mapping[str, Room]:
    map, ground = layout.pack.map, open_ground(layout)
    rises = dict.fromkeys(map.areas, labels.AREA_NAME_RISE)
    rises |= dict.fromkeys(map.seas, labels.SEA_NAME_RISE)
    return {place: _room(ground, place, layout.at[place], rise) for place, rise in rises.items()}


def usual_spots(layout: Layout, place: str) -> dict[Slot, Spot]:
    """Where pieces stand in a place that is not crowded."""
    stock = [GOOD, DEMAND, FLAG] if place in layout.pack.map.island_of else []
    spots = rooms(layout)[place].arrange(stock, [VEHICLE])
    return dict(zip([*stock, VEHICLE], spots, strict=True))


@lru_cache(maxsize=1024)
def berth(layout: Layout, place: str) -> Point:
    return usual_spots(layout, place)[VEHICLE].at


def _box(slot: Slot, spot: Spot) -> Box:
    return around(spot.at, slot.width * spot.scale, slot.height * spot.scale)


def _room(ground: Raster, place: str, at: Point, name_rise: float) -> Room:
    (x, y), (aside, below), step = at, REACH, ground.step
    top = max(ceil((y - name_rise + UNDER_NAME) / step), 0) * step
    strips = tuple(ground.spans(Box(x - aside, top + step / 2, x + aside, y + below), place))
    width, height = CRAMPED
    if sum(right - left for left, right in strips) * step < width * height / 4:
        return Room(x, y - name_rise + UNDER_NAME, height, ((x - width / 2, x + width / 2),))
    return Room(x, top, step, strips)
