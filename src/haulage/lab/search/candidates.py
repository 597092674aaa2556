"""The changes that a search tries next, given what it has tried, and how large a change is."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, islice, pairwise
from math import ceil, inf
from typing import Protocol

from haulage.lab.search.trials import NO_CHANGE, Change

FOR_MOVING = Fraction(1, 4)  # of a range: what it adds to a change that one more number moves
LEADERS = 3
MOST_TOGETHER = 3
DOWN, UP = 0, -1  # the places of a range's ends

Move = tuple[str, int]  # a number's key, and its value or one of its ends


class Number(Protocol):
    @property
    def value(self) -> int: ...

    @property
    def values(self) -> range:
        """All that it may be: its own value, and at least one other."""


def size(change: Change, numbers: Mapping[str, Number]) -> Fraction:
    """A change's size: for each number, a fixed amount and the part of its range crossed."""
    parts = (
        Fraction(abs(value - numbers[key].value), len(numbers[key].values) - 1)
        for key, value in change
    )
    return sum(parts, FOR_MOVING * len(change))


@dataclass(frozen=True)
class Candidates:
    """The changes worth trying, the likeliest first. Some come twice, or have been tried."""

    numbers: Mapping[str, Number]
    tried: Mapping[Change, Sequence[int]]  # with their `Trial.sides`, the nearest to the goal first
    smaller_than: Fraction | None = None  # the size of a change that reaches the goal

    def __iter__(self) -> Iterator[Change]:
        bound = inf if self.smaller_than is None else self.smaller_than
        return (change for change in self._all() if size(change, self.numbers) < bound)

    def at_ends(self, start: Change = NO_CHANGE, count: int = 1) -> Iterator[Change]:
        """So many numbers at once as far as they can go, where an effect is easiest to see."""
        places = {change: place for place, change in enumerate(self.tried)}
        alone = {
            (key, end): self._pushed(start, (key, end))
            for key in self.numbers
            for end in (DOWN, UP)
        }
        moves = [move for move, change in alone.items() if change != start]
        moves.sort(key=lambda move: places.get(alone[move], inf))
        for chosen in combinations(moves, count):
            if len(dict(chosen)) == count:
                yield self._pushed(start, *chosen)

    def _all(self) -> Iterator[Change]:
        nearest = list(self.tried)
        if self.smaller_than is None:
            yield from self.at_ends()
        yield from self._crossings()
        if self.smaller_than is None and nearest:
            yield from self._compromises(nearest[0])
        for start in nearest[:LEADERS]:
            yield from (self._without(start, key) for key, _ in sorted(start))
            if self.smaller_than is None:
                yield from self.at_ends(start)
            yield from self._halfway(start)
            yield from self._back_together(start)
        for count in range(1, MOST_TOGETHER + 1):
            for start in (*nearest[:1], NO_CHANGE):
                yield from self.at_ends(start, count)
        if self.smaller_than is None:
            for start in nearest[LEADERS:]:
                yield from self._halfway(start)

    def _pushed(self, start: Change, *ends: Move) -> Change:
        """The numbers at these ends, or as near as they can go in a change that is small enough."""
        rest, part = self._without(start, *dict(ends)), Fraction(2)
        if self.smaller_than is not None:
            part = (self.smaller_than - size(rest, self.numbers)) / len(ends) - FOR_MOVING
        moves = []
        for key, end in ends:
            own, values = self.numbers[key].value, self.numbers[key].values
            steps = max(0, ceil(part * (len(values) - 1)) - 1)
            moves.append((key, min(max(values[end], own - steps), own + steps)))
        return self._with(rest, *moves)

    def _crossings(self) -> Iterator[Change]:
        """Each number alone, halfway between two values on different sides of the goal."""
        for key in self.numbers:
            line = self._line(NO_CHANGE, key)
            for low, high in pairwise(sorted(line)):
                if line[low] != line[high]:
                    yield self._with(NO_CHANGE, (key, (low + high) // 2))

    def _compromises(self, start: Change) -> Iterator[Change]:
        """Halfway from a change to the nearest ones that miss only in other ways."""

        def misses(change: Change) -> set[tuple[int, int]]:
            return {(figure, side) for figure, side in enumerate(self.tried[change]) if side}

        others = (change for change in self.tried if not misses(change) & misses(start))
        for other in islice(others, LEADERS):
            pairs = ((k, self._value(start, k), self._value(other, k)) for k in self.numbers)
            # It is rounded away from the start, so that every number that differs moves.
            yield self._with(start, *((k, (a + b + (b > a)) // 2) for k, a, b in pairs))

    def _line(self, start: Change, key: str) -> dict[int, Sequence[int]]:
        """A number's values that were tried with the others as in a change, and their sides."""
        rest = self._without(start, key)
        return {
            self._value(change, key): sides
            for change, sides in self.tried.items()
            if self._without(change, key) == rest
        }

    def _halfway(self, start: Change) -> Iterator[Change]:
        """Each number halfway to the next value that was tried with the others as they are.

        Once the goal is reached, only the numbers that have moved can make the change smaller.
        """
        for key, number in self.numbers.items():
            own = self._value(start, key)
            if self.smaller_than is not None and own == number.value:
                continue
            marks = {number.value, number.values[DOWN], number.values[UP], *self._line(start, key)}
            below = max((mark for mark in marks if mark < own), default=own)
            above = min((mark for mark in marks if mark > own), default=own)
            yield from (self._with(start, (key, (own + mark) // 2)) for mark in (below, above))

    def _back_together(self, start: Change) -> Iterator[Change]:
        """All of a change's numbers halfway back, and one step back: they may offset each other."""
        moved = [(key, value, self.numbers[key].value) for key, value in start]
        yield self._with(start, *((key, (value + own) // 2) for key, value, own in moved))
        yield self._with(start, *((key, n - 1 if n > own else n + 1) for key, n, own in moved))

    def _value(self, change: Change, key: str) -> int:
        return dict(change).get(key, self.numbers[key].value)

    def _with(self, change: Change, *moves: Move) -> Change:
        values = dict(change) | dict(moves)
        return frozenset((key, n) for key, n in values.items() if n != self.numbers[key].value)

    def _without(self, change: Change, *keys: str) -> Change:
        return frozenset(move for move in change if move[0] not in keys)
