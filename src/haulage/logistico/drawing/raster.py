"""The board as a grid of small squares, each known to belong to one place or to none.

It answers "is there room here?" for outlines of any shape, in work that a pack cannot inflate.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from copy import copy
from functools import lru_cache
from itertools import groupby, pairwise
from math import ceil, floor, sqrt

from haulage.logistico.chart import Outline, Point
from haulage.logistico.drawing.geometry import Box
from haulage.logistico.drawing.layout import Layout

FINEST_STEP = 3
MOST_SQUARES = 1_000_000
MOST_SQUARES_ACROSS = 20_000
MOST_CORNERS = 60_000

Span = tuple[float, float]  # from left to right


class Raster:
    def __init__(self, size: Point) -> None:
        coarse = sqrt(size[0] * size[1] / MOST_SQUARES), max(size) / MOST_SQUARES_ACROSS
        self.step = max(FINEST_STEP, *coarse)
        self._across, down = (ceil(side / self.step) for side in size)
        self._rows: list[list[str | None]] = [[None] * self._across for _ in range(down)]

    def copy(self) -> "Raster":
        twin = copy(self)
        twin._rows = [row.copy() for row in self._rows]
        return twin

    def claim(self, outline: Outline, place: str) -> None:
        """Give the place each square whose centre lies inside the outline."""
        crossings = defaultdict(list)
        for (x1, y1), (x2, y2) in pairwise((*outline, outline[0])):
            first, last = sorted(round(y / self.step) for y in (y1, y2))
            for row in range(max(first, 0), min(last, len(self._rows))):
                x = x1 + (x2 - x1) * ((row + 0.5) * self.step - y1) / (y2 - y1)
                crossings[row].append(min(max(round(x / self.step), 0), self._across))
        for row, columns in crossings.items():
            columns.sort()
            for left, right in zip(columns[::2], columns[1::2], strict=True):
                self._rows[row][left:right] = [place] * (right - left)

    def reserve(self, box: Box) -> None:
        """Take a box away from whichever places it touches."""
        columns = self._slice(box.left, box.right)
        for row in self._rows[self._slice(box.top, box.bottom)]:
            row[columns] = [None] * len(row[columns])

    def owner(self, point: Point) -> str | None:
        column, row = floor(point[0] / self.step), floor(point[1] / self.step)
        inside = 0 <= column < self._across and 0 <= row < len(self._rows)
        return self._rows[row][column] if inside else None

    def within(self, box: Box, places: Set[str]) -> bool:
        """Whether these places own all of the box."""
        if not (self.owner((box.left, box.top)) and self.owner((box.right, box.bottom))):
            return False
        columns = self._slice(box.left, box.right)
        rows = self._rows[self._slice(box.top, box.bottom)]
        return all(set(row[columns]) <= places for row in rows)

    def spans(self, box: Box, place: str) -> Iterator[Span]:
        """The place's widest stretch of each row of squares in the box."""
        columns = self._slice(box.left, box.right)
        for row in self._rows[self._slice(box.top, box.bottom)]:
            left, widest = columns.start, (0, 0)
            for owner, run in groupby(row[columns]):
                right = left + len(list(run))
                if owner == place and right - left > widest[1] - widest[0]:
                    widest = left, right
                left = right
            yield widest[0] * self.step, widest[1] * self.step

    def borders(self) -> dict[frozenset[str], list[Point]]:
        """The borders between places, each as a point for every square along it."""
        found = defaultdict(list)
        for row, owners in enumerate(self._rows):
            for column, pair in _changes(owners):
                found[pair].append((column * self.step, (row + 0.5) * self.step))
        for column, down in enumerate(zip(*self._rows, strict=True)):
            for row, pair in _changes(down):
                found[pair].append(((column + 0.5) * self.step, row * self.step))
        return found

    def _slice(self, low: float, high: float) -> slice:
        return slice(max(floor(low / self.step), 0), max(ceil(high / self.step), 0))


def _changes(owners: Iterable[str | None]) -> Iterator[tuple[int, frozenset[str]]]:
    """Where one place gives way to another, with at most a square of no one's between them."""
    last, end, position = None, 0, 0
    for owner, run in groupby(owners):
        start, position = position, position + len(list(run))
        if owner:
            if last and last != owner and start - end <= 1:
                yield start, frozenset((last, owner))
            last, end = owner, position


@lru_cache(maxsize=8)
def raster_of(layout: Layout) -> Raster:
    """The shared raster: copy it before reserving. Land comes last, over any sea's outline."""
    shapes = {place: layout.outlines[place] for place in (*layout.seas, *layout.pack.map.areas)}
    fair_share = MOST_CORNERS / len(shapes)
    raster = Raster(layout.size)
    for place, shape in shapes.items():
        raster.claim(shape[:: ceil(len(shape) / fair_share)], place)
    return raster
