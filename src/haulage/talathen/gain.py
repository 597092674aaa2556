"""What a roll is worth (T4, T5), and prices that keep their terms."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from haulage.core.words import with_minus
from haulage.dice.faces import DESPAIR, TRIUMPH
from haulage.dice.symbols import Roll, symbol_prose
from haulage.talathen.pack import Pack
from haulage.talathen.rules import Rules, Rulings

Three = tuple[int, int, int]


class Term(NamedTuple):
    amount: int
    reason: str


@dataclass(frozen=True, slots=True)
class Price:
    """A price with its terms, so that the sum shown and the sum charged cannot differ."""

    base: int
    gain: tuple[Term, ...]
    loss: tuple[Term, ...]
    lowest: int

    @property
    def credits(self) -> int:
        return floored(self._sum, self.lowest)

    @property
    def _sum(self) -> int:
        return self.base - total(self.gain) + total(self.loss)

    def __str__(self) -> str:
        """`9 − 4 for two successes + 1 for a threat = 6`."""
        terms = [f"− {amount} for {reason}" for amount, reason in self.gain]
        terms += [f"+ {amount} for {reason}" for amount, reason in self.loss]
        result = [with_minus(f"= {self._sum}")] if terms else []
        floor = f", so the minimum: {self.lowest}" if self._sum < self.lowest else ""
        return " ".join([str(self.base), *terms, *result]) + floor


def floored(price: int, lowest: int) -> int:
    """What is charged for a price that is summed up: the minimum is applied last (T16)."""
    return price if price > lowest else lowest


def counted_successes(roll: Roll, rulings: Rulings) -> int:
    """Net successes as T4, T13 and T19 count them; negative for failures."""
    return (
        roll.successes - roll.triumphs + roll.despairs if rulings.plain_symbols else roll.successes
    )


def gain(roll: Roll, pack: Pack) -> tuple[Term, ...]:
    counts = roll.triumphs, counted_successes(roll, pack.rulings), roll.advantages
    return _terms((TRIUMPH, "S", "A"), counts, _values(pack.rules))


def loss(roll: Roll, pack: Pack) -> tuple[Term, ...]:
    counts = roll.despairs, -counted_successes(roll, pack.rulings), -roll.advantages
    return _terms((DESPAIR, "F", "T"), counts, _values(pack.rules))


def half_gain(roll: Roll, pack: Pack) -> int:
    return halved(total(gain(roll, pack)), pack.rulings)


def halved(gain: int, rulings: Rulings) -> int:
    """Half of a gain, rounded as the rulings say (T5)."""
    return (gain + rulings.round_up) // 2


def half_gain_words(roll: Roll, pack: Pack) -> str:
    """`(4 for two successes + 1 for an advantage) ÷ 2 = 2, rounded down`."""
    terms = gain(roll, pack)
    added = " + ".join(f"{amount} for {reason}" for amount, reason in terms)
    rounded = f", rounded {'up' if pack.rulings.round_up else 'down'}" if total(terms) % 2 else ""
    return f"({added}) ÷ 2 = {half_gain(roll, pack)}{rounded}"


def total(terms: tuple[Term, ...]) -> int:
    return sum([term.amount for term in terms])


def _values(rules: Rules) -> Three:
    return rules.triumph, rules.success, rules.advantage


@lru_cache(maxsize=1024)
def _terms(symbols: tuple[str, ...], counts: Three, values: Three) -> tuple[Term, ...]:
    return tuple(
        Term(value * count, symbol_prose(symbol, count))
        for symbol, count, value in zip(symbols, counts, values, strict=True)
        if count > 0
    )
