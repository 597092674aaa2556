"""The changes that a search tries next, given what it has tried, and how large a change is."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from math import ceil, inf
from typing import Protocol

from haulage.lab.trials import NO_CHANGE, Change

FOR_MOVING = Fraction(1, 4)  # of a range: what it adds to a change that one more number moves
LEADERS = 3
MOST_TOGETHER = 3


class Number(Protocol):
    @property
    def value(self) -> int: ...

    @property
    def values(self) -> range:
        """All that it may be: its own value, and at least one other."""


def size(change: Change, numbers: Mapping[str, Number]) -> Fraction:
    """A change's size: for each number, a fixed amount and the part of its range that it crosses."""
    parts = (
        Fraction(abs(value - numbers[key].value), len(numbers[key].values) - 1)
        for key, value in change
    )
    return sum(parts, FOR_MOVING * len(change))


@dataclass(frozen=True)
class Candidates:
    """The changes worth trying, the likeliest first. Some come twice, or have been tried."""

    numbers: Mapping[str, Number]
    tried: Sequence[Change]  # the nearest to the goal first
    smaller_than: Fraction | None  # the size of a change that reaches the goal

    def __iter__(self) -> Iterator[Change]:
        bound = inf if self.smaller_than is None else self.smaller_than
        return (change for change in self._all() if size(change, self.numbers) < bound)

    def extremes(self, start: Change = NO_CHANGE) -> Iterator[Change]:
        """Each number alone at each end of its range, where its effect is easiest to see."""
        for key in self.numbers:
            for value in self._ends(start, key):
                yield self._with(start, (key, value))

    def _all(self) -> Iterator[Change]:
        yield from self.extremes()
        for start in self.tried[:LEADERS]:
            yield from (
                self._with(start, (key, self.numbers[key].value)) for key, _ in sorted(start)
            )
            yield from self.extremes(start)
            yield from self._halfway(start)
        for count in range(2, MOST_TOGETHER + 1):
            for start in (*self.tried[:1], NO_CHANGE):
                yield from self._together(start, count)
        if self.smaller_than is None:
            for start in self.tried[LEADERS:]:
                yield from self._halfway(start)

    def _ends(self, start: Change, key: str) -> tuple[int, int]:
        """How far down and up a number can go, while the change stays small enough."""
        number = self.numbers[key]
        steps = span = len(number.values) - 1
        if self.smaller_than is not None:
            rest = size(self._with(start, (key, number.value)), self.numbers)
            steps = max(0, ceil((self.smaller_than - rest - FOR_MOVING) * span) - 1)
        least, most = number.values[0], number.values[-1]
        return max(least, number.value - steps), min(most, number.value + steps)

    def _halfway(self, start: Change) -> Iterator[Change]:
        """Each number halfway to the next values that were tried, with the others as they are."""
        for key, number in self.numbers.items():
            own, rest = self._value(start, key), self._with(start, (key, number.value))
            in_line = (each for each in self.tried if self._with(each, (key, number.value)) == rest)
            marks = {number.value, *self._ends(start, key), *(self._value(c, key) for c in in_line)}
            below = max((mark for mark in marks if mark < own), default=own)
            above = min((mark for mark in marks if mark > own), default=own)
            yield from (self._with(start, (key, (own + mark) // 2)) for mark in (below, above))

    def _together(self, start: Change, count: int) -> Iterator[Change]:
        """So many numbers at their ends at once, for those that do nothing alone."""
        places = {change: place for place, change in enumerate(self.tried)}
        moves = [
            (key, value)
            for key, number in self.numbers.items()
            for value in (number.values[0], number.values[-1])
            if value != self._value(start, key)
        ]
        moves.sort(key=lambda move: places.get(self._with(start, move), inf))
        for chosen in combinations(moves, count):
            if len(dict(chosen)) == count:
                yield self._with(start, *chosen)

    def _value(self, change: Change, key: str) -> int:
        return dict(change).get(key, self.numbers[key].value)

    def _with(self, change: Change, *moves: tuple[str, int]) -> Change:
        values = dict(change) | dict(moves)
        return frozenset(move for move in values.items() if move[1] != self.numbers[move[0]].value)
