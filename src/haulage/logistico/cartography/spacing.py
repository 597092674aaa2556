"""Points at any scale, made into points that leave each place room for its name and pieces."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import shapely

from haulage.logistico.cartography.springs import Floats
from haulage.logistico.chart import Point

CLOSEST, WIDEST = 140, 175  # what the usual distance between neighbouring areas should be
LONGEST_SIDE_PER_PLACE = 300  # A far-off point must not make the board as large as it likes.
ELBOW_ROOM, ACROSS_A_STRAIT = 118, 190
LAND_MARGIN, SEA_MARGIN = 142, 68
SHOVES = 60

Islands = Mapping[str, str]  # each area's island; any other place is a sea space


class Spread(NamedTuple):
    """The given points less `origin`, times `scale`, and then moved apart if they had to be."""

    origin: Point
    scale: float
    size: Point
    at: dict[str, Point]


def comfortable_scale(at: Mapping[str, Point], island_of: Islands) -> float:
    areas = np.array([shapely.Point(at[area]) for area in island_of], dtype=object)
    _, gaps = shapely.STRtree(areas).query_nearest(
        areas, return_distance=True, exclusive=True, all_matches=False
    )
    usual = float(np.median(gaps)) if len(gaps) else CLOSEST
    extent = float(np.ptp(list(at.values()), axis=0).max())
    scale = min(max(usual, CLOSEST), WIDEST) / max(usual, 1e-3)
    return min(scale, LONGEST_SIDE_PER_PLACE * len(at) / max(extent, 1e-3))


def spread(at: Mapping[str, Point], island_of: Islands) -> Spread:
    scale = comfortable_scale(at, island_of)
    number = {island: number for number, island in enumerate(dict.fromkeys(island_of.values()), 1)}
    islands = np.array([number[island_of[place]] if place in island_of else 0 for place in at])
    points = _shoved_apart(np.array(list(at.values()), dtype=float) * scale, islands)
    margins = np.where(islands, LAND_MARGIN, SEA_MARGIN)[:, None]
    corner = (points - margins).min(0)
    width, height = np.ceil((points + margins).max(0) - corner).tolist()
    left, top = (corner / scale).tolist()
    moved = zip(at, (points - corner).round(1).tolist(), strict=True)
    return Spread((left, top), scale, (width, height), {place: (x, y) for place, (x, y) in moved})


def _shoved_apart(points: Floats, islands: np.ndarray) -> Floats:
    """The points, moved apart. `islands` numbers each one's island, with 0 for the sea."""
    for shove in range(SHOVES):
        spots = np.asarray(shapely.points(points))
        pairs = shapely.STRtree(spots).query(spots, "dwithin", ACROSS_A_STRAIT)
        one, other = pairs[:, pairs[0] != pairs[1]]
        abroad = (islands[one] != islands[other]) & (islands[one] * islands[other] > 0)
        gaps = points[one] - points[other]
        distances = np.hypot(*gaps.T)
        lacking = np.maximum(np.where(abroad, ACROSS_A_STRAIT, ELBOW_ROOM) - distances, 0)
        if lacking.max(initial=0) < 1:
            break
        if not shove and distances.min() < 1:
            points = points + _sunflower(len(points))
            continue
        pushes = gaps * (lacking / np.maximum(distances, 1e-6) / 2)[:, None]
        crowd = np.maximum(np.bincount(one, lacking > 0, len(points)) / 3, 1)[:, None]
        sums = [np.bincount(one, axis, len(points)) for axis in pushes.T]
        points = points + np.column_stack(sums) / crowd
    return points


def _sunflower(count: int) -> Floats:
    """A different step for every point, to part those that lie on one spot."""
    turns = np.arange(count)
    steps: Floats = np.column_stack([np.cos(2.4 * turns), np.sin(2.4 * turns)])
    return steps * np.sqrt(turns)[:, None] * ELBOW_ROOM / 8
