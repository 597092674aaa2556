"""How far a measured figure may be from the true one.

An interval is at 95%. With `among`, it is one of that many that all hold together at 95%, so that
a search through many figures raises a false alarm in at most one report of twenty (Bonferroni).
"""

from functools import lru_cache
from math import cos, inf, pi, sin, sqrt, tan
from statistics import NormalDist
from typing import NamedTuple

FALSE_ALARMS = 0.05
MOST_FREEDOM = 400  # Beyond this, Student's t falls by less than 1 part in 300.


class Estimate(NamedTuple):
    value: float
    low: float
    high: float
    games: int  # that it rests on

    def excludes(self, value: float) -> bool:
        return not self.low <= value <= self.high

    def within(self, least: float, most: float) -> "Estimate":
        """The estimate of what cannot leave this range."""
        return self._replace(low=max(self.low, least), high=min(self.high, most))


UNKNOWN = Estimate(0, -inf, inf, 0)


def mean_estimate(value: float, error: float, games: int, among: int = 1) -> Estimate:
    """A mean with its interval, which is endless after only one game."""
    reach = error * student(_freedom(games), among) if games > 1 else inf
    return Estimate(value, value - reach, value + reach, games)


def amount_estimate(mean: Estimate, among: int = 1) -> Estimate:
    """A mean of what cannot be negative, with a score interval, as Wilson's is for a share.

    The variance is taken to grow with the mean. Where nothing was seen it is a Poisson count's.
    """
    value, _, high, games = mean
    if high == inf:
        return mean._replace(low=0)
    pull = (high - value) ** 2 / value if value else student(_freedom(games), among) ** 2 / games
    high = value + pull / 2 + sqrt(pull * value + pull**2 / 4)
    return Estimate(value, min(value, value**2 / high), high, games)


def wilson_interval(share: float, trials: int, among: int = 1) -> tuple[float, float]:
    """Wilson's interval for a share, which has some width even at 0 or 1."""
    pull = NormalDist().inv_cdf(1 - FALSE_ALARMS / among / 2) ** 2 / trials
    middle = (share + pull / 2) / (1 + pull)
    spread = sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return max(0.0, min(share, middle - spread)), min(1.0, max(share, middle + spread))


@lru_cache(maxsize=4096)
def student(freedom: int, among: int = 1) -> float:
    """How many standard errors an interval reaches to each side."""
    low, high = 0.0, pi / 2
    for _ in range(40):
        angle = (low + high) / 2
        if _within(angle, freedom) < 1 - FALSE_ALARMS / among:
            low = angle
        else:
            high = angle
    return sqrt(freedom) * tan(high)


def _freedom(games: int) -> int:
    return min(games - 1, MOST_FREEDOM)


def _within(angle: float, freedom: int) -> float:
    """The chance that Student's |t| is below √freedom × tan(angle), by its finite series."""
    odd, squared = freedom % 2, cos(angle) ** 2
    term, total = cos(angle) if odd else 1.0, 0.0
    for power in range(odd, freedom - 1, 2):
        total += term
        term *= squared * (power + 1) / (power + 2)
    return (angle + sin(angle) * total) * 2 / pi if odd else sin(angle) * total
