"""A boat's course from one sea space to the next, round whatever land is in the way."""

import heapq
from collections.abc import Set
from functools import lru_cache
from itertools import pairwise, product
from math import dist, hypot

from haulage.logistico.chart import Point
from haulage.logistico.drawing.geometry import along, around
from haulage.logistico.drawing.layout import Layout
from haulage.logistico.drawing.rooms import berth
from haulage.logistico.drawing.survey import Survey, surveyed

SQUARES_PER_STRIDE = 3
SEA_ROOM = 30  # the width of water that a boat likes to have
MOST_SOUNDINGS = 20_000
HEADINGS = tuple(heading for heading in product((-1, 0, 1), repeat=2) if any(heading))
# Land is dear, not forbidden: a pack may have a lane where it draws no water.
OPEN_WATER, INSHORE, ON_THE_BEACH, ASTRAY = 1, 3, 12, 200

Node = tuple[int, int]  # strides from the start


@lru_cache(maxsize=1024)
def course(layout: Layout, start: str, end: str) -> tuple[Point, ...]:
    survey, seas = surveyed(layout), {start, end}
    track = _cheapest_track(survey, seas, berth(layout, start), berth(layout, end))
    return tuple(_pulled_taut(survey, seas, track))


def _cheapest_track(survey: Survey, seas: Set[str], start: Point, end: Point) -> list[Point]:
    """A* on a lattice. If the search runs long, the track is a straight line."""
    stride = survey.step * SQUARES_PER_STRIDE

    def point(node: Node) -> Point:
        return start[0] + node[0] * stride, start[1] + node[1] * stride

    came_from: dict[Node, Node] = {}
    tolls: dict[Node, int] = {}
    frontier = [(0.0, 0.0, (0, 0), (0, 0))]
    while frontier and len(came_from) < MOST_SOUNDINGS:
        _, cost, node, previous = heapq.heappop(frontier)
        if node in came_from:
            continue
        came_from[node] = previous
        if dist(point(node), end) <= stride:
            track = [end]
            while node != (0, 0):
                track.append(point(node))
                node = came_from[node]
            return [start, *reversed(track)]
        for dx, dy in HEADINGS:
            onward = node[0] + dx, node[1] + dy
            if onward not in tolls:
                tolls[onward] = _toll(survey, seas, point(onward))
            total = cost + hypot(dx, dy) * stride * tolls[onward]
            heapq.heappush(frontier, (total + dist(point(onward), end), total, onward, node))
    return [start, end]


def _toll(survey: Survey, seas: Set[str], point: Point) -> int:
    if survey.owner(point) not in seas:
        return ASTRAY
    if survey.within(around(point, SEA_ROOM, SEA_ROOM), seas):
        return OPEN_WATER
    return INSHORE if _afloat(survey, seas, point) else ON_THE_BEACH


def _afloat(survey: Survey, seas: Set[str], point: Point) -> bool:
    return survey.within(around(point, SEA_ROOM / 2, SEA_ROOM / 2), seas)


def _pulled_taut(survey: Survey, seas: Set[str], track: list[Point]) -> list[Point]:
    """Leave out each point that the boat can sail straight past."""
    kept = [track[0]]
    for point, onward in pairwise(track[1:]):
        shortcut = along((kept[-1], onward), survey.step * SQUARES_PER_STRIDE)
        if not all(_afloat(survey, seas, passed) for passed in shortcut):
            kept.append(point)
    return [*kept, track[-1]]
