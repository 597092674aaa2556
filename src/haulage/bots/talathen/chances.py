"""The exact odds that the adviser weighs, as floats, and worked out once for each pool."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from haulage.dice.pool import Pool
from haulage.talathen import odds
from haulage.talathen.gain import halved
from haulage.talathen.pools import run_dice
from haulage.talathen.rules import Risk, Rules, Rulings
from haulage.talathen.worlds import DespairFace, Fate

Chances = tuple[tuple[int, float], ...]  # each number that can come up, with its chance


class Mental(NamedTuple):
    discount: Chances  # gain less loss
    half_gain: Chances
    support: Chances
    mean_half_gain: float


class OddsCache:
    def __init__(self, rules: Rules, rulings: Rulings, despair: tuple[DespairFace, ...]) -> None:
        self._rules, self._rulings, self._despair = rules, rulings, despair
        self.mental = lru_cache(maxsize=None)(self._mental)
        self.run = lru_cache(maxsize=None)(self._run)
        self.runs = lru_cache(maxsize=None)(self._runs)
        self.fates = lru_cache(maxsize=None)(self._fates)

    def _mental(self, pool: Pool) -> Mental:
        rules, rulings = self._rules, self._rulings
        worths = odds.worths(_weighable(pool), (), rules, rulings)
        tables, ways = [defaultdict[int, float](float) for _ in range(3)], worths.total()
        for (gain, loss, support), count in worths.items():
            numbers = (gain - loss, halved(gain, rulings), support)
            for table, number in zip(tables, numbers, strict=True):
                table[number] += count / ways
        discount, half_gain, dice = (tuple(sorted(table.items())) for table in tables)
        return Mental(discount, half_gain, dice, sum(n * chance for n, chance in half_gain))

    def _run(self, skill: Pool, risk: Risk, lent: Pool) -> tuple[float, float]:
        """The chance of passing, and the credits that the run is expected to earn."""
        pool = _weighable(run_dice(self._rules, skill, risk, lent))
        passes, credits = odds.takings(pool, self._rules, self._rulings)
        return float(passes), float(credits)

    def _runs(self, skill: Pool, lent: Pool) -> dict[Risk, tuple[float, float]]:
        return {risk: self.run(skill, risk, lent) for risk in Risk}

    def _fates(self, rerolls: int) -> dict[Fate, float]:
        chances = odds.fate_odds(self._despair, rerolls)
        return dict(zip(Fate, map(float, chances), strict=True))


def _weighable(pool: Pool) -> Pool:
    """The pool, or an even sample of its dice if it is vast."""
    return Pool(pool.dice[:: -(-len(pool.dice) // odds.MOST_WEIGHED)])
