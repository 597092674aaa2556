"""The lines between places: roads, highways, and their junctions and bridges."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, groupby
from math import dist

from haulage.core.svg import Element, element
from haulage.logistico.chart import Point
from haulage.logistico.drawing.geometry import along, between, circles, curve, length, path
from haulage.logistico.drawing.layout import Layout
from haulage.logistico.drawing.raster import Raster, raster_of
from haulage.logistico.map import MOST_LINKS, Pairs

DETOUR_BOWS = (0, 0.15, -0.15, 0.3, -0.3, 0.45, -0.45)
CLEARANCE = 45
ROAD_BOW = 0.09
MOST_SAMPLES = 100_000

SQUARE_RADIUS, WELL_RADIUS = 10, 3
ROUNDABOUT_RADIUS, GREEN_RADIUS = 13, 5

HALF_DECK = 9
TOWER_SHARES = (0.24, 0.76)
TOWER_HEIGHT = 19
PIER_DEPTH = 9

Line = list[Point]


def link(layout: Layout, start: str, end: str) -> Line:
    """The line drawn between two places. It is the same one in both directions."""
    if start > end:
        return link(layout, end, start)[::-1]
    ends = layout.at[start], layout.at[end]
    if bow := _detour(layout, start, end):
        return curve(*ends, bow)
    if frozenset((start, end)) in _dirt_roads(layout):
        middle = between(*ends, 0.5)
        return curve(ends[0], middle, ROAD_BOW) + curve(middle, ends[1], -ROAD_BOW)[1:]
    return list(ends)


@lru_cache(maxsize=8)
def _dirt_roads(layout: Layout) -> set[frozenset[str]]:
    map = layout.pack.map
    return {*(frozenset(pair) for pair in map.roads)} - {frozenset(p) for p in map.highways}


@lru_cache(maxsize=4 * MOST_LINKS)
def _detour(layout: Layout, start: str, end: str) -> float:
    """How far to bend a link, lest it seem to stop at a place that it only passes."""
    raster, ends = raster_of(layout), (layout.at[start], layout.at[end])

    def trespasses(bow: float) -> int:
        line = curve(*ends, bow)
        passed = ((point, raster.owner(point)) for point in along(line, length(line) / 24 or 1))
        return sum(
            dist(point, layout.at[place]) < CLEARANCE
            for point, place in passed
            if place and place not in (start, end)
        )

    return min(DETOUR_BOWS, key=trespasses) if trespasses(0) else 0


def lines(layout: Layout, pairs: Pairs) -> list[Line]:
    return [link(layout, *pair) for pair in pairs]


def samples(raster: Raster, drawn: list[Line]) -> Iterator[list[Point]]:
    """Points along each line, as close together as the raster can tell apart."""
    step = max(raster.step, sum(length(line) for line in drawn) / MOST_SAMPLES)
    return (list(along(line, step)) for line in drawn)


def bridges(layout: Layout) -> Iterator[Line]:
    """The stretches of highway between two islands that are not on land."""
    island_of, raster = layout.pack.map.island_of, raster_of(layout)
    pairs = tuple((a, b) for a, b in layout.pack.map.highways if island_of[a] != island_of[b])
    for highway in samples(raster, lines(layout, pairs)):
        for ashore, run in groupby(highway, lambda point: raster.owner(point) in island_of):
            stretch = list(run)
            if not ashore and dist(stretch[0], stretch[-1]) > HALF_DECK:
                yield stretch


def junctions(layout: Layout) -> tuple[list[Point], list[Point]]:
    """Town squares, where only roads meet, and roundabouts, which a highway reaches."""
    map = layout.pack.map
    by_road, by_highway = set(chain(*map.roads)), set(chain(*map.highways))
    squares = [layout.at[area] for area in sorted(by_road - by_highway)]
    return squares, [layout.at[area] for area in sorted(by_highway)]


def draw_land_links(layout: Layout) -> Element:
    map = layout.pack.map
    roads, highways = lines(layout, map.roads), lines(layout, map.highways)
    squares, roundabouts = junctions(layout)
    spans = list(bridges(layout))
    sides = [_beside(span, offset) for span in spans for offset in (-HALF_DECK, HALF_DECK)]
    feet = [side[round(share * (len(side) - 1))] for side in sides for share in TOWER_SHARES]
    return element(
        "g",
        _stroke(roads, "road-verge"),
        _stroke(roads, "road"),
        _discs(squares, SQUARE_RADIUS, "town-square"),
        _discs(squares, WELL_RADIUS, "well"),
        _stroke(([(x, y + PIER_DEPTH) for x, y in span] for span in spans), "bridge-shadow"),
        _stroke(([(x, y), (x, y + PIER_DEPTH)] for x, y in feet), "bridge-piers"),
        _stroke(highways, "highway-verge"),
        _discs(roundabouts, ROUNDABOUT_RADIUS, "roundabout-verge"),
        _stroke(spans, "bridge-deck"),
        _stroke(highways, "highway"),
        _stroke(highways, "highway-marking"),
        _discs(roundabouts, ROUNDABOUT_RADIUS, "roundabout"),
        _discs(roundabouts, GREEN_RADIUS, "roundabout-green"),
        _stroke((_cable(side) for side in sides), "bridge-cables"),
        _stroke(([(x, y), (x, y - TOWER_HEIGHT)] for x, y in feet), "bridge-towers"),
        class_="links",
    )


def _beside(span: Line, offset: float) -> Line:
    (x1, y1), (x2, y2) = span[0], span[-1]
    share = offset / dist(span[0], span[-1])
    return [(x + (y2 - y1) * share, y - (x2 - x1) * share) for x, y in span]


def _cable(side: Line) -> Line:
    """A bridge's cable, which rises from each bank to a tower's top and sags between."""
    last = len(side) - 1
    towers = [round(share * last) for share in TOWER_SHARES]
    slack = [1 - min(abs(i - tower) for tower in towers) / (last / 4) for i in range(last + 1)]
    return [(x, y - TOWER_HEIGHT * max(up, 0) ** 2) for (x, y), up in zip(side, slack, strict=True)]


def _discs(centres: list[Point], radius: float, style: str) -> Element:
    return element("path", d=circles(centres, radius), class_=style)


def _stroke(drawn: Iterable[Line], style: str) -> Element:
    return element("path", d=path(drawn), class_=style)
