"""A boat's course from one sea space to the next, round whatever land is in the way."""

from collections.abc import Iterator, Set
from functools import cache, lru_cache
from itertools import islice, pairwise, product
from math import dist, hypot
from typing import NamedTuple

from haulage.core.paths import cheapest_first
from haulage.logistico.chart import Point
from haulage.logistico.drawing.geometry import along, around
from haulage.logistico.drawing.layout import Layout
from haulage.logistico.drawing.raster import Raster, raster_of
from haulage.logistico.drawing.rooms import berth

SQUARES_PER_STRIDE = 3
SEA_ROOM = 30  # the width of water that a boat likes to have
MOST_NODES = 20_000
HEADINGS = tuple(heading for heading in product((-1, 0, 1), repeat=2) if any(heading))
# Land is dear, not forbidden: a pack may have a lane where it draws no water.
OPEN_WATER, INSHORE, OFF_COURSE, ON_THE_BEACH, AGROUND = 1, 3, 12, 40, 200

Node = tuple[int, int]  # strides from the start


class Leg(NamedTuple):
    """The last stride of a track. Legs are tried in the order of these fields."""

    estimate: float  # of the whole track's cost
    cost: float  # so far
    node: Node
    previous: Node


class Waters(NamedTuple):
    raster: Raster
    seas: Set[str]
    lane: Set[str]  # the two that the boat sails between

    def toll(self, point: Point) -> int:
        """The cost of sailing here. A boat would rather leave its lane than scrape a cape."""
        sea = self.raster.owner(point)
        if sea not in self.seas:
            return AGROUND
        if not self._clear(point, SEA_ROOM / 2):
            return ON_THE_BEACH
        if sea not in self.lane:
            return OFF_COURSE
        return OPEN_WATER if self._clear(point, SEA_ROOM) else INSHORE

    def _clear(self, point: Point, width: float) -> bool:
        return self.raster.within(around(point, width, width), self.seas)


@lru_cache(maxsize=1024)
def course(layout: Layout, start: str, end: str) -> tuple[Point, ...]:
    waters = Waters(raster_of(layout), set(layout.pack.map.seas), {start, end})
    track = _cheapest_track(waters, berth(layout, start), berth(layout, end))
    return tuple(_pulled_taut(waters, track))


def _cheapest_track(waters: Waters, start: Point, end: Point) -> list[Point]:
    """The cheapest track on a lattice, by A*; or a straight line, if the search runs long."""
    stride = waters.raster.step * SQUARES_PER_STRIDE

    def point(node: Node) -> Point:
        return start[0] + node[0] * stride, start[1] + node[1] * stride

    toll = cache(lambda node: waters.toll(point(node)))

    def onward(node: Node, leg: Leg) -> Iterator[tuple[Node, Leg]]:
        for dx, dy in HEADINGS:
            to = node[0] + dx, node[1] + dy
            cost = leg.cost + hypot(dx, dy) * stride * toll(to)
            yield to, Leg(cost + dist(point(to), end), cost, to, node)

    came_from, origin = dict[Node, Node](), (0, 0)
    for node, leg in islice(cheapest_first(origin, Leg(0, 0, origin, origin), onward), MOST_NODES):
        came_from[node] = leg.previous
        if dist(point(node), end) <= stride:
            track = [end]
            while node != origin:
                track.append(point(node))
                node = came_from[node]
            return [start, *reversed(track)]
    return [start, end]


def _pulled_taut(waters: Waters, track: list[Point]) -> list[Point]:
    """Leave out each point that the boat can sail straight past."""
    kept = [track[0]]
    for point, onward in pairwise(track[1:]):
        shortcut = along((kept[-1], onward), waters.raster.step * SQUARES_PER_STRIDE)
        if not all(waters.toll(passed) <= INSHORE for passed in shortcut):
            kept.append(point)
    return [*kept, track[-1]]
