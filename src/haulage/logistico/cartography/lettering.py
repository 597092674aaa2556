"""Open water for the names of sea spaces and of islands."""

from collections.abc import Iterable, Mapping

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from haulage.logistico.cartography.coasts import Land
from haulage.logistico.cartography.regions import Regions, polygons
from haulage.logistico.chart import Point

LETTER_WIDTH, WIDEST, HEIGHT, BASELINE = 20, 260, 36, 7
SEARCH, STRIDE = 110, 12
SEA_SPOT = (-62, -38, 62, 32)  # what a sea space's name and a boat take up, round its point
HALF_BRIDGE = 24
NAME_STRETCH = 1.7  # A name and a boat need more width than height.
LEAST_ROOM = 29


def anchorages(waters: Regions, bridges: Iterable[tuple[Point, Point]]) -> dict[str, Point]:
    """The roomiest point of each sea space that has room for a name and a boat."""
    decks = shapely.STRtree([shapely.LineString(bridge).buffer(HALF_BRIDGE) for bridge in bridges])
    found: dict[str, Point] = {}
    for sea, water in waters.items():
        open_water = water - shapely.union_all(decks.geometries[decks.query(water)])
        squeezed = shapely.transform(open_water, lambda points: points / (NAME_STRETCH, 1))
        radii = [shapely.maximum_inscribed_circle(part, 1) for part in polygons(squeezed)]
        widest = max(radii, key=lambda radius: radius.length, default=None)
        if widest and widest.length >= LEAST_ROOM:
            x, y = widest.coords[0]
            found[sea] = round(x * NAME_STRETCH), round(y)
    return found


def name_spots(
    names: Mapping[str, str],
    land: Land,
    size: Point,
    seas: Iterable[Point],
    bridges: Iterable[tuple[Point, Point]],
) -> dict[str, Point]:
    """A spot for each island's name, beside it and clear of the others, if there is room."""
    left, top, right, bottom = SEA_SPOT
    taken: list[BaseGeometry] = [
        *land.islands.values(),
        *(shapely.box(x + left, y + top, x + right, y + bottom) for x, y in seas),
        *(shapely.LineString(bridge).buffer(HALF_BRIDGE) for bridge in bridges),
    ]
    fixed, written, spots = shapely.STRtree(taken), list[BaseGeometry](), {}
    for island, shape in land.islands.items():
        half = np.array([min(len(names[island]) * LETTER_WIDTH, WIDEST) + HEIGHT / 2, HEIGHT]) / 2
        centres = _round_about(shape)
        centres = centres[((centres > half) & (centres < size - half)).all(1)]
        boxes = np.asarray(shapely.box(*(centres - half).T, *(centres + half).T))
        free = ~shapely.intersects(boxes, shapely.GeometryCollection(written))
        free[fixed.query(boxes, "intersects")[0]] = False
        if free.any():
            centres, boxes = centres[free], boxes[free]
            rivals = [other for other in land.islands.values() if other is not shape]
            near = shapely.GeometryCollection([r for r in rivals if r.dwithin(shape, 3 * SEARCH)])
            aloof = np.fmin(shapely.distance(boxes, near), SEARCH)
            best = (shapely.distance(shapely.points(centres), shape) - aloof).argmin()
            written.append(boxes[best])
            x, y = centres[best].round().tolist()
            spots[island] = x, y + BASELINE
    return spots


def _round_about(island: BaseGeometry) -> np.ndarray:
    rings = [island.buffer(off, quad_segs=3).boundary for off in range(HEIGHT, SEARCH, STRIDE * 2)]
    return shapely.get_coordinates(shapely.segmentize(shapely.simplify(rings, 4), STRIDE * 2))
