"""Dividing ground among points, and finding which of the parts border each other."""

from collections.abc import Callable, Iterable, Mapping

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from haulage.logistico.chart import Outline, Point

GRAIN = 0.1  # Corners are rounded to this, so that neighbours share theirs exactly.
TOUCH = 0.3
SHORTEST_BORDER = 12  # Places that only meet at a corner are not neighbours.

Regions = dict[str, Polygon]
Pair = tuple[str, str]


def polygons(shape: BaseGeometry) -> list[Polygon]:
    return [part for part in shapely.get_parts(shape) if isinstance(part, Polygon) and part.area]


def outline(ring: shapely.LinearRing) -> Outline:
    return tuple((x, y) for x, y in shapely.get_coordinates(ring)[:-1].round(1).tolist())


def cells(at: Mapping[str, Point], frame: BaseGeometry) -> Regions:
    """For each place, the part of a frame's box that is nearer to it than to any other."""
    box = shapely.box(*frame.bounds)
    if len(at) < 2:
        return dict.fromkeys(at, box)
    # A hair's breadth parts places on one spot, and those on one circle.
    points = np.array(list(at.values())) + np.sin(np.arange(2 * len(at))).reshape(-1, 2) / 1000
    found = shapely.voronoi_polygons(shapely.multipoints(points), extend_to=box, ordered=True)
    return dict(zip(at, shapely.intersection(shapely.get_parts(found), box), strict=True))


def divide(
    ground: BaseGeometry,
    at: Mapping[str, Point],
    bend: Callable[[BaseGeometry], BaseGeometry] = lambda cell: cell,
) -> Regions:
    """The ground nearest to each place, in one piece: what is cut off joins a neighbour."""
    regions: Regions = {}
    strays: list[Polygon] = []
    for place, cell in cells(at, shapely.box(*ground.bounds).buffer(100)).items():
        spot, share = shapely.Point(at[place]), bend(cell)
        nearby = shapely.make_valid(shapely.clip_by_rect(ground, *share.buffer(5).bounds))
        pieces = [
            piece
            for part in polygons(nearby)
            for piece in polygons(shapely.intersection(part, share, grid_size=GRAIN))
        ]
        regions[place], *rest = sorted(pieces, key=spot.distance) or [spot.buffer(20)]
        strays += rest
    places, index = list(regions), shapely.STRtree(list(regions.values()))
    for stray in strays:
        rim = stray.buffer(TOUCH, quad_segs=1)
        touching = [places[number] for number in sorted(index.query(rim, "intersects"))]
        if touching:
            heir = max(touching, key=lambda place: (rim & regions[place]).area)
            joined = shapely.union(regions[heir], rim, grid_size=GRAIN)
            regions[heir] = max(polygons(joined), key=lambda part: part.area)
    return regions


def borders(regions: Regions) -> dict[Pair, float]:
    """The length of each border. A pair is in the order of `regions`."""
    places, shapes = list(regions), np.array(list(regions.values()), dtype=object)
    rims = shapely.buffer(shapes, TOUCH, quad_segs=1)
    pairs = shapely.STRtree(shapes).query(rims, "intersects")
    ones, others = pairs[:, pairs[0] < pairs[1]]
    lengths = shapely.length(shapely.intersection(shapely.boundary(shapes[ones]), rims[others]))
    found = sorted(zip(ones.tolist(), others.tolist(), lengths.tolist(), strict=True))
    return {(places[one], places[other]): length for one, other, length in found}


def neighbours(regions: Regions) -> list[Pair]:
    return [pair for pair, length in borders(regions).items() if length > SHORTEST_BORDER]


def near_pairs(at: Mapping[str, Point]) -> Iterable[Pair]:
    """Places with no other between them, found without trying every pair."""
    if len(at) < 2:
        return []
    frame = shapely.multipoints(list(at.values())).envelope.buffer(100)
    return borders(cells(at, frame))
