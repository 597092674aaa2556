"""Points for a map that has only links: linked places end up next to each other.

Each place minds its distance to its nearest few and to a few landmarks, and not to every other
place, so that the work grows in step with the map (sparse stress majorisation).
"""

from collections.abc import Iterator
from itertools import islice
from math import isqrt

import numpy as np
from numpy.typing import NDArray

from haulage.core.paths import cheapest_first
from haulage.logistico.chart import Point
from haulage.logistico.map import Map

Floats = NDArray[np.float64]
Lengths = list[dict[int, float]]  # from each place to those that it is linked to

OVERLAND, SHORE, LANE, BRIDGE, APART = 145, 165, 235, 250, 300
LANDMARKS, NEAREST = 64, 24
RELAXATIONS = 150


def points_from_links(map: Map) -> dict[str, Point]:
    places = map.areas + map.seas
    lengths = _lengths(map, {place: number for number, place in enumerate(places)})
    _join_the_pieces(lengths)
    landmarks = _landmarks(lengths)
    points = _relaxed(_projected(np.array(list(landmarks.values()))), lengths, landmarks)
    return {place: (x, y) for place, (x, y) in zip(places, points.tolist(), strict=True)}


def _lengths(map: Map, number: dict[str, int]) -> Lengths:
    lengths: Lengths = [{} for _ in number]
    for pairs, usual in (
        (map.roads + map.highways, OVERLAND),
        (map.shores, SHORE),
        (map.lanes, LANE),
    ):
        for one, other in pairs:
            abroad = usual == OVERLAND and map.island_of[one] != map.island_of[other]
            a, b = number[one], number[other]
            lengths[a][b] = lengths[b][a] = BRIDGE if abroad else usual
    return lengths


def _walk(lengths: Lengths, start: int) -> Iterator[tuple[int, float]]:
    """Each place that the links lead to, nearest first, and how far it is."""
    return cheapest_first(
        start, 0.0, lambda place, far: [(to, far + more) for to, more in lengths[place].items()]
    )


def _join_the_pieces(lengths: Lengths) -> None:
    """Link the parts of a map that nothing joins, so that they lie side by side in rows."""
    pieces: list[list[int]] = []
    seen: set[int] = set()
    for start in range(len(lengths)):
        if start not in seen:
            pieces.append([place for place, _ in _walk(lengths, start)])
            seen.update(pieces[-1])
    across = isqrt(len(pieces))
    for number, (first, *_) in enumerate(pieces):
        for neighbour in number - 1 if number % across else -1, number - across:
            if neighbour >= 0:
                last = pieces[neighbour][-1]
                lengths[first][last] = lengths[last][first] = APART


def _landmarks(lengths: Lengths) -> dict[int, list[float]]:
    """Places far from each other, with the distance from each to every place."""
    found: dict[int, list[float]] = {}
    remoteness = np.full(len(lengths), np.inf)
    for _ in range(min(LANDMARKS, len(lengths))):
        landmark = int(remoteness.argmax())
        found[landmark] = [distance for _, distance in sorted(_walk(lengths, landmark))]
        remoteness = np.minimum(remoteness, found[landmark])
    return found


def _projected(distances: Floats) -> Floats:
    """Classical scaling: the two directions that explain most of the distances, widest first."""
    squares = distances**2
    centred = squares - squares.mean(0) - squares.mean(1)[:, None] + squares.mean()
    _, sizes, directions = np.linalg.svd(centred, full_matrices=False)
    widest = [0, min(1, len(sizes) - 1)]
    points: Floats = directions[widest].T * np.sqrt(sizes[widest])
    # A direction's sign is arbitrary, and must not differ between machines.
    points *= np.where(points[0] > 0, -1, 1)
    return points * float(distances.max() / max(np.ptp(points), 1))


def _relaxed(points: Floats, lengths: Lengths, landmarks: dict[int, list[float]]) -> Floats:
    targets = {
        (place, landmark): distance
        for landmark, distances in landmarks.items()
        for place, distance in enumerate(distances)
    }
    for place in range(len(lengths)):
        targets |= {(place, near): far for near, far in islice(_walk(lengths, place), NEAREST)}
    movers, anchors = np.array(list(targets)).T
    wanted = np.array(list(targets.values()))
    weights = 1 / np.maximum(wanted, OVERLAND) ** 2
    # Places with the same links start on one spot, and would never part.
    points = points + np.sin(np.arange(points.size).reshape(-1, 2) * 2.4)
    for _ in range(RELAXATIONS):
        gaps = points[movers] - points[anchors]
        goals = points[anchors] + gaps * (wanted / np.maximum(np.hypot(*gaps.T), 1e-6))[:, None]
        pulls = np.column_stack([np.bincount(movers, weights * axis) for axis in goals.T])
        points = pulls / np.bincount(movers, weights)[:, None]
    return points
