"""An automatic layout: linked places end up near each other, each in a cell of its own."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Cell = tuple[int, int]

RELAXATIONS = 60
CELLS_PER_LINK = 1.25


def place_on_grid(places: Sequence[str], links: Iterable[tuple[str, str]]) -> dict[str, Cell]:
    index = {place: number for number, place in enumerate(places)}
    hops = _hops(len(places), [(index[one], index[other]) for one, other in links])
    cells = _snap(_relax(_project(hops), hops) * CELLS_PER_LINK)
    left, top = min(x for x, _ in cells), min(y for _, y in cells)
    return {place: (x - left, y - top) for place, (x, y) in zip(places, cells, strict=True)}


def _hops(count: int, links: list[tuple[int, int]]) -> Floats:
    """Links between each two places (Floyd-Warshall). Unconnected ones count as just far."""
    hops = np.full((count, count), np.inf)
    for one, other in links:
        hops[one, other] = hops[other, one] = 1
    np.fill_diagonal(hops, 0)
    for via in range(count):
        np.minimum(hops, hops[:, via, None] + hops[via], out=hops)
    hops[np.isinf(hops)] = hops[np.isfinite(hops)].max() + 1
    return hops


def _project(hops: Floats) -> Floats:
    """Classical scaling: the two directions that explain most of the distances."""
    squares = hops**2
    centred = squares - squares.mean(0) - squares.mean(1)[:, None] + squares.mean()
    values, vectors = np.linalg.eigh(-centred / 2)
    widest = [-1, -min(2, len(hops))]
    points: Floats = vectors[:, widest] * np.sqrt(np.abs(values[widest]))
    return points


def _relax(points: Floats, hops: Floats) -> Floats:
    """Stress majorisation, which cares most that near places are the right distance apart."""
    weights = np.divide(1, hops**2, out=np.eye(len(hops)), where=hops > 0)
    for _ in range(RELAXATIONS):
        gaps = np.hypot(*(axis[:, None] - axis for axis in points.T))
        push = weights * hops / np.maximum(gaps, 1e-6)
        wanted = weights @ points + push.sum(1)[:, None] * points - push @ points
        points = wanted / weights.sum(1)[:, None]
    return points


def _snap(points: Floats) -> list[Cell]:
    """Give each point the nearest free cell."""
    reach = int(np.abs(points).max() + np.sqrt(len(points))) + 1
    grid = np.mgrid[-reach : reach + 1, -reach : reach + 1].reshape(2, -1).T
    taken = np.zeros(len(grid))
    cells = []
    for point in points:
        nearest = int(np.argmin(((grid - point) ** 2).sum(1) + taken))
        taken[nearest] = np.inf
        cells.append((int(grid[nearest, 0]), int(grid[nearest, 1])))
    return cells
