"""Where the water's borders and the map's links disagree, marks that tell the truth.

A border is a link, so most boards need none. Rocks close a border that is no link, and a dotted
line joins places that are linked without one.
"""

from collections.abc import Iterator, Sequence
from math import dist

from haulage.core.svg import Element, element
from haulage.logistico.chart import Point
from haulage.logistico.drawing import links
from haulage.logistico.drawing.geometry import along, between, circles, path
from haulage.logistico.drawing.layout import Layout
from haulage.logistico.drawing.raster import raster_of

# Between the two, a border is too short to say either way.
UNSEEN_BORDER, PLAIN_BORDER = 6, 28
ROCK_SPACING, OFF_THE_BEACH = 14, 11
ROCKS = ("m-7 4 3-8 4 2 3-4 4 10z", "m-6 4 2-6 5-3 5 9z", "m-7 3 4-5 3 1 3-2 4 6z")


def misfits(layout: Layout) -> tuple[list[tuple[str, str]], dict[frozenset[str], list[Point]]]:
    """Lanes and shores without a border, and borders at sea without a link."""
    map, raster = layout.pack.map, raster_of(layout)
    borders, linked = raster.borders(), {frozenset(pair) for pair in map.lanes + map.shores}
    unseen = [
        pair
        for pair in dict.fromkeys(map.lanes + map.shores)
        if len(borders.get(frozenset(pair), ())) * raster.step < UNSEEN_BORDER
    ]
    closed = {
        pair: points
        for pair, points in borders.items()
        if len(points) * raster.step > PLAIN_BORDER
        and pair not in linked
        and not all(place in map.island_of for place in pair)
    }
    return unseen, closed


def draw_misfits(layout: Layout) -> Element:
    unseen, closed = misfits(layout)
    ashore = layout.pack.map.island_of
    lanes = [links.link(layout, *pair) for pair in unseen if pair[1] not in ashore]
    shores = [_to_the_quay(layout, *pair) for pair in unseen if pair[1] in ashore]
    rocks = (rock for pair, points in closed.items() for rock in _rocks(layout, pair, points))
    reefs = "".join(f"M{x:.0f} {y:.0f}{ROCKS[n % len(ROCKS)]}" for n, (x, y) in enumerate(rocks))
    return element(
        "g",
        element("path", d=reefs, class_="reef"),
        element("path", d=path(lanes + shores), class_="passage"),
        element("path", d=circles((line[-1] for line in shores), 5), class_="quay"),
        class_="links",
    )


def _to_the_quay(layout: Layout, sea: str, area: str) -> list[Point]:
    """A line from the sea space's point until it is well inside the area."""
    raster, line = raster_of(layout), links.link(layout, sea, area)
    course = list(along(line, max(8, dist(line[0], line[-1]) / 40)))
    landfall = next((n for n, point in enumerate(course) if raster.owner(point) == area), None)
    return course if landfall is None else course[: landfall + 3]


def _rocks(layout: Layout, pair: frozenset[str], border: Sequence[Point]) -> Iterator[Point]:
    areas = [layout.at[place] for place in pair if place in layout.pack.map.island_of]
    taken: set[tuple[float, float]] = set()
    for x, y in sorted(border):
        column, row = x // (ROCK_SPACING / 2), y // (ROCK_SPACING / 2)
        if (column, row) not in taken:
            taken.update((column + dx, row + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1))
            if areas and (inland := dist(areas[0], (x, y))):
                yield between(areas[0], (x, y), 1 + OFF_THE_BEACH / inland)
            else:
                yield x, y
