"""A goal's conditions, and how near the games of one change come to them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

from haulage.lab.report import Figure
from haulage.lab.tally import Key, Ratio, Row, Tally

Change = frozenset[tuple[str, int]]  # the numbers that move, each with its new value
NO_CHANGE: Change = frozenset()


def as_share(tally: Tally, key: Key) -> Figure:
    return Figure(tally.share(key), share=True)


def as_amount(tally: Tally, key: Key) -> Figure:
    return Figure(tally.amount(key))


def as_mean(tally: Tally, key: Key) -> Figure:
    return Figure(tally.mean(key))


def as_rate(tally: Tally, key: Key) -> Figure:
    """A percentage that is no share: it may be below 0, or above 100."""
    return Figure(tally.mean(key), share=True)


class Condition(NamedTuple):
    """A figure that has to lie between two bounds, each of which is above 0 or endless."""

    label: str  # "Requests met"
    clause: str  # about some campaigns, with a place for the figure: "{} of requests were met"
    of: Callable[[Row], float | Ratio]
    written: Callable[[Tally, Key], Figure]
    low: float = -inf
    high: float = inf
    # How far off a game was, from 0 to 1. It leads the search where `of` only ever says no.
    distance: Callable[[Row], float] = lambda _: 0

    def miss(self, value: float) -> float:
        """How far a value is beyond a bound, as a part of that bound."""
        if value < self.low:
            return 1 - value / self.low
        return value / self.high - 1 if value > self.high else 0


@dataclass
class Trial:
    """The games that were played with one change."""

    change: Change
    conditions: Sequence[Condition]
    _tally: Tally = field(default_factory=Tally)

    def add(self, row: Row) -> None:
        figures: dict[Key, float | Ratio] = {}
        for each in self.conditions:
            figures[each.label], figures["distance", each.label] = each.of(row), each.distance(row)
        self._tally.add(figures)

    @property
    def games(self) -> int:
        return self._tally.games

    @property
    def figures(self) -> list[tuple[Condition, Figure]]:
        return [(each, each.written(self._tally, each.label)) for each in self.conditions]

    @property
    def miss(self) -> float:
        """How far its figures are from the goal. At 0, they meet it."""
        mean = self._tally.mean
        return sum(
            each.miss(mean(each.label).value) * (1 + mean(("distance", each.label)).value)
            for each in self.conditions
        )

    @property
    def sides(self) -> list[int]:
        """For each figure, whether it is too low (−1), right (0) or too high (1)."""
        values = ((each, self._tally.mean(each.label).value) for each in self.conditions)
        return [(value > each.high) - (value < each.low) for each, value in values]

    def meets(self, margin: float) -> bool:
        """Whether each figure meets the goal, and so does all this part of its interval."""
        return all(each.low <= low and high <= each.high for each, low, high in self._spans(margin))

    def may_meet(self, margin: float) -> bool:
        """Whether each figure meets the goal somewhere in this part of its interval."""
        return all(each.low <= high and low <= each.high for each, low, high in self._spans(margin))

    def _spans(self, part: float) -> Iterator[tuple[Condition, float, float]]:
        for each, figure in self.figures:
            value, low, high, _ = figure.estimate
            yield each, value - part * (value - low), value + part * (high - value)
