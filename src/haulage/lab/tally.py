"""Rows of measures, added up in memory that does not grow with the number of games."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from math import inf, sqrt
from typing import NamedTuple

from haulage.lab.intervals import UNKNOWN, Estimate, amount_estimate, mean_estimate, wilson_interval

EXACT_BELOW = 1000  # Other values are kept to three figures, so that there are only so many.


class Ratio(NamedTuple):
    """A total and what it is per: a game's 14 credits from 5 actions."""

    total: float
    per: float


Key = str | tuple[str | int, ...]  # "worth", or ("treasury", 3). It starts with a word of ours.
Row = Mapping[Key, float | Ratio]  # A game leaves out what does not apply to it.


@dataclass(slots=True)
class _Sums:
    """Sums of x and y, where a `Ratio` is x per y and a plain number is x per 1."""

    games: int = 0
    x: float = 0
    y: float = 0
    xx: float = 0
    xy: float = 0
    yy: float = 0
    values: Counter[float] = field(default_factory=Counter)
    least: tuple[float, int] = (inf, 0)  # and the game that had it
    most: tuple[float, int] = (-inf, 0)

    def add(self, value: float | Ratio, game: int) -> None:
        x, y = value if isinstance(value, Ratio) else (value, 1)
        self.games += 1
        self.x += x
        self.y += y
        self.xx += x * x
        self.xy += x * y
        self.yy += y * y
        if not isinstance(value, Ratio):
            exact = isinstance(x, int) and abs(x) < EXACT_BELOW
            self.values[x if exact else float(f"{x:.3g}")] += 1
            if x < self.least[0]:
                self.least = x, game
            if x > self.most[0]:
                self.most = x, game


class Tally:
    """The sums of all rows, added in the games' order so that even the rounding repeats."""

    def __init__(self, rows: Iterable[Row] = ()) -> None:
        self.games = 0
        self._sums: dict[Key, _Sums] = defaultdict(_Sums)
        for row in rows:
            self.add(row)

    def add(self, row: Row) -> None:
        for key, value in row.items():
            self._sums[key].add(value, self.games)
        self.games += 1

    def __iter__(self) -> Iterator[Key]:
        return iter(self._sums)

    def __contains__(self, key: Key) -> bool:
        return key in self._sums

    def total(self, key: Key) -> float:
        return self._of(key).x

    def occasions(self, key: Key) -> float:
        """All that a ratio is per; for a plain number, the games that had it."""
        return self._of(key).y

    def mean(self, key: Key, among: int = 1) -> Estimate:
        """A measure's mean. Its error is taken between games, not within them."""
        sums = self._of(key)
        if not sums.y:
            return UNKNOWN
        mean = sums.x / sums.y
        scatter = max(0, sums.xx - 2 * mean * sums.xy + mean**2 * sums.yy)
        error = sqrt(scatter * sums.games / max(sums.games - 1, 1)) / abs(sums.y)
        return mean_estimate(mean, error, sums.games, among)

    def amount(self, key: Key, among: int = 1) -> Estimate:
        """The mean of what cannot be negative. Nor is its interval, and "none" gets one too."""
        return amount_estimate(self.mean(key, among), among)

    def share(self, key: Key, among: int = 1) -> Estimate:
        """The mean of what lies between 0 and 1. "Never" and "always" get an interval too."""
        sums, mean = self._of(key), self.mean(key, among)
        if not sums.y:
            return Estimate(0, 0, 1, 0)
        if not sums.values and 0 < mean.low < mean.high < 1:
            return mean
        return Estimate(mean.value, *wilson_interval(mean.value, sums.games, among), sums.games)

    def counts(self, key: Key) -> dict[float, int]:
        """How many games had each value of a plain number, from the least."""
        return dict(sorted(self._of(key).values.items()))

    def quantile(self, key: Key, part: float) -> float:
        """The least value that this part of the games did not exceed."""
        left = part * self._of(key).games
        for value, games in self.counts(key).items():
            if (left := left - games) <= 0:
                return value
        return 0

    def least(self, key: Key) -> tuple[float, int]:
        """The value, and the number of the first game that had it."""
        return self._of(key).least

    def most(self, key: Key) -> tuple[float, int]:
        return self._of(key).most

    def _of(self, key: Key) -> _Sums:
        return self._sums.get(key) or _Sums()
