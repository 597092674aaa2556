"""Where the areas lie: islands are grown one area at a time, and jostle for room in a frame."""

from collections.abc import Sequence
from math import cos, dist, sin, sqrt, tau
from random import Random

import numpy as np

from haulage.logistico.cartography.springs import Floats
from haulage.logistico.chart import Point

STEP, JITTER = 143, 11  # between neighbouring areas
STEPS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))  # on a grid of hexagons
CHANNEL = 262  # between the areas of two islands
MARGIN = 154
ROOM_PER_AREA, WIDTH_TO_HEIGHT = 29_000, 1.5
SPOTS, JOSTLES, GROWTH = 8, 16, 1.004


def scatter_islands(sizes: Sequence[int], chance: Random) -> tuple[list[list[Point]], Point]:
    """The points of each island's areas, and the size of the board."""
    shapes = [_grow(size, chance) for size in sizes]
    island = np.repeat(np.arange(len(sizes)), sizes)
    height = sqrt(sum(sizes) * ROOM_PER_AREA / WIDTH_TO_HEIGHT)
    frame = np.array([height * WIDTH_TO_HEIGHT, height])
    # Starting afresh in a frame that grows slowly finds a snug fit, with no empty ocean.
    while not _jostle(points := _thrown(shapes, frame, chance), island, frame):
        frame *= GROWTH
    points = (points - points.min(0) + MARGIN).round()
    width, height = (points.max(0) + MARGIN).tolist()
    groups = (points[island == number].tolist() for number in range(len(sizes)))
    return [[(x, y) for x, y in group] for group in groups], (width, height)


def _thrown(shapes: Sequence[Floats], frame: Floats, chance: Random) -> Floats:
    """Each island turned at random, and dropped on the emptiest of a few spots."""
    centres: list[Point] = []
    for _ in shapes:
        spots = [(chance.uniform(0, frame[0]), chance.uniform(0, frame[1])) for _ in range(SPOTS)]
        centres.append(max(spots, key=lambda at: min((dist(at, c) for c in centres), default=0)))
    turns = (chance.uniform(0, tau) for _ in shapes)
    rotations = (np.array([[cos(turn), sin(turn)], [-sin(turn), cos(turn)]]) for turn in turns)
    placed = zip(shapes, rotations, centres, strict=True)
    return np.concatenate([shape @ rotation + centre for shape, rotation, centre in placed])


def _grow(size: int, chance: Random) -> Floats:
    cells = [(0, 0), (1, 0)]
    while len(cells) < size:
        beside = [(q + dq, r + dr) for q, r in cells for dq, dr in STEPS]
        free = [cell for cell in beside if cell not in cells]
        cells += chance.choices(free, [free.count(cell) ** 2 for cell in free])
    points = np.array([(q + r / 2, r * sqrt(3) / 2) for q, r in cells]) * STEP
    points += [[chance.uniform(-JITTER, JITTER) for _ in "xy"] for _ in cells]
    centred: Floats = points - points.mean(0)
    return centred


def _jostle(points: Floats, island: np.ndarray, frame: Floats) -> bool:
    """Move whole islands apart and into the frame. True once they all have room."""
    members = [island == number for number in np.unique(island)]
    for _ in range(JOSTLES):
        worst = 0.0
        for own in members:
            gaps = points[own][:, None] - points[~own]
            distances = np.hypot(gaps[..., 0], gaps[..., 1]) + 1e-6
            lacking = np.maximum(CHANNEL - distances, 0)
            push = (gaps * (lacking**2 / distances)[..., None]).sum((0, 1))
            points[own] += push / max(lacking.sum(), 1)
            points[own] -= np.minimum(points[own].min(0), 0)
            points[own] -= np.maximum(points[own].max(0) - frame, 0)
            worst = max(worst, lacking.max(initial=0))
        if worst < 4:
            return True
    return False
