"""Sea spaces of about one size, whose borders leave no doubt what lies next to what."""

from collections.abc import Mapping, Sequence
from itertools import compress
from random import Random

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from haulage.logistico.cartography import coasts
from haulage.logistico.cartography.coasts import Land
from haulage.logistico.cartography.regions import TOUCH, Regions, cells
from haulage.logistico.cartography.spacing import Islands
from haulage.logistico.chart import Point

SAMPLE_STEP, OFFSHORE = 20, 22
RELAXATIONS = 12
DOUBTFUL = (3, 22)  # A border of this length is neither a corner nor plainly a side.
NUDGE, AREA_NUDGE, NUDGES_PER_SEA = 34, 8, 2


def plain_coasts(at: dict[str, Point], island_of: Islands, size: Point, chance: Random) -> Land:
    """Nudge the areas in `at` that barely touch the sea, until they plainly do or do not."""
    while True:
        land = coasts.raise_land(at, island_of, size)
        doubtful = list(compress(land.areas, _doubtful(shapely.length(_beaches(land)))))
        if not doubtful:
            return land
        for area in doubtful:
            x, y = (part + chance.randint(-AREA_NUDGE, AREA_NUDGE) for part in at[area])
            at[area] = x, y


def _beaches(land: Land) -> np.ndarray:
    """Each area's stretch of coast."""
    shoreline = land.whole.boundary.buffer(TOUCH, quad_segs=1)
    beaches = shapely.intersection(shapely.boundary(list(land.areas.values())), shoreline)
    return shapely.simplify(shapely.line_merge(beaches), 1)


def chart_waters(land: Land, size: Point, seas: Sequence[str], chance: Random) -> Regions | None:
    """The sea spaces, nudged about until none has a doubtful border, if that can be."""
    beaches = _beaches(land)
    water = (shapely.box(0, 0, *size) - land.whole).simplify(1)
    centres = dict(zip(seas, _even_points(land, size, len(seas), chance), strict=True))
    doubts = _doubts(centres, water, beaches)
    for _ in range(NUDGES_PER_SEA * len(seas)):
        if not doubts:
            return coasts.flood(land, centres, size)
        sea = chance.choice(doubts)
        x, y = (part + chance.uniform(-NUDGE, NUDGE) for part in centres[sea])
        if len(left := _doubts(centres | {sea: (x, y)}, water, beaches)) <= len(doubts):
            centres[sea], doubts = (x, y), left
    return None


def _doubtful(lengths: np.ndarray) -> np.ndarray:
    return (lengths > DOUBTFUL[0]) & (lengths < DOUBTFUL[1])


def _doubts(centres: Mapping[str, Point], water: BaseGeometry, beaches: np.ndarray) -> list[str]:
    """Each sea space, once for each of its doubtful borders."""
    seas, shares = list(centres), np.array(list(cells(centres, water).values()))
    index = shapely.STRtree(shares)
    coasted, shored = index.query(beaches, "intersects")
    pairs = index.query(shares, "touches")
    ones, others = pairs[:, pairs[0] < pairs[1]]
    lanes = shapely.intersection(shapely.intersection(shares[ones], shares[others]), water)
    shores = shapely.intersection(beaches[coasted], shares[shored])
    doubtful = _doubtful(shapely.length(np.concatenate([shores, lanes, lanes])))
    return [seas[number] for number in np.concatenate([shored, ones, others])[doubtful]]


def _even_points(land: Land, size: Point, count: int, chance: Random) -> list[Point]:
    """Lloyd's method on samples of the open water, from a start that is already spread."""
    half = SAMPLE_STEP / 2
    grid = np.mgrid[half : size[0] : SAMPLE_STEP, half : size[1] : SAMPLE_STEP].reshape(2, -1).T
    samples = grid[~shapely.contains_xy(land.whole.buffer(OFFSHORE), *grid.T)]

    def distances(point: np.ndarray) -> np.ndarray:
        found: np.ndarray = np.hypot(*(samples - point).T)
        return found

    centres = [samples[chance.randrange(len(samples))]]
    remoteness = distances(centres[0])
    while len(centres) < count:
        centres.append(samples[remoteness.argmax()])
        remoteness = np.minimum(remoteness, distances(centres[-1]))
    for _ in range(RELAXATIONS):
        nearest = np.argmin([distances(centre) for centre in centres], axis=0)
        shares = (samples[nearest == number] for number in range(count))
        # The middle of a share may be dry, so a centre is the sample nearest to it.
        centres = [share[np.hypot(*(share - share.mean(0)).T).argmin()] for share in shares]
    return [
        (x + chance.uniform(-2, 2), y + chance.uniform(-2, 2))
        for x, y in np.array(centres).tolist()
    ]
