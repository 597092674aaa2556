"""Boxes, lines and curves in board units."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import ceil, dist
from typing import NamedTuple

from haulage.core.svg import points
from haulage.logistico.chart import Point

CURVE_PIECES = 12


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def overlaps(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom


def around(centre: Point, width: float, height: float) -> Box:
    x, y = centre
    return Box(x - width / 2, y - height / 2, x + width / 2, y + height / 2)


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def curve(start: Point, end: Point, bow: float) -> list[Point]:
    """A line bent to its left, or to its right if `bow` is negative."""
    if not bow:
        return [start, end]
    x, y = between(start, end, 0.5)
    pull = x + bow * (end[1] - start[1]), y - bow * (end[0] - start[0])
    shares = (piece / CURVE_PIECES for piece in range(1, CURVE_PIECES))
    bend = (between(between(start, pull, t), between(pull, end, t), t) for t in shares)
    return [start, *bend, end]


def length(line: Sequence[Point]) -> float:
    return sum(dist(start, end) for start, end in pairwise(line))


def along(line: Sequence[Point], step: float) -> Iterator[Point]:
    """Points of a line, at most `step` apart."""
    for start, end in pairwise(line):
        pieces = ceil(dist(start, end) / step)
        yield from (between(start, end, piece / pieces) for piece in range(pieces))
    yield line[-1]


def circles(centres: Iterable[Point], radius: float) -> str:
    """Many circles as the data of one path."""
    half = f"a{radius} {radius} 0 0 0"
    ring = f"m{-radius} 0{half} {2 * radius} 0{half} {-2 * radius} 0z"
    return "".join(f"M{points([centre])}{ring}" for centre in centres)


def path(lines: Iterable[Sequence[Point]], closed: bool = False) -> str:
    """Many lines as the data of one path, which a browser paints faster than many."""
    return "".join(f"M{points(line)}{'z' if closed else ''}" for line in lines)
