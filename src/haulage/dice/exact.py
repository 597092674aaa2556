"""Exact odds: integer weights, divided last."""

from fractions import Fraction
from math import prod
from typing import NamedTuple

from haulage.dice.faces import FACES
from haulage.dice.pool import Pool, as_pool
from haulage.dice.symbols import showing


class Outcome(NamedTuple):
    """A net result, as a `Roll` counts it."""

    successes: int
    advantages: int
    triumphs: int
    despairs: int


class Odds:
    """A pool's odds, made by `odds`. Each is of at least one such symbol after cancelling."""

    def __init__(self, pool: Pool) -> None:
        self.pool = pool
        self.ways = prod(len(FACES[die]) for die in pool.dice)

    @property
    def success(self) -> Fraction:
        return self._at_least_one("successes")

    @property
    def advantage(self) -> Fraction:
        return self._at_least_one("advantages")

    @property
    def triumph(self) -> Fraction:
        return self._at_least_one("triumphs")

    @property
    def despair(self) -> Fraction:
        return self._at_least_one("despairs")

    def success_with(self, successes: int) -> Fraction:
        """The chance of passing with so many successes added, or failures if negative."""
        return self._at_least_one("successes", successes)

    def table(self) -> dict[Outcome, int]:
        """The whole joint table: in how many of the `ways` each outcome comes up."""
        weights = self.weights(*Outcome._fields)
        return dict(zip(map(Outcome._make, weights), weights.values(), strict=True))

    def _at_least_one(self, quantity: str, added: int = 0) -> Fraction:
        weights = self.weights(quantity)
        enough = sum(ways for (total,), ways in weights.items() if total + added > 0)
        return Fraction(enough, self.ways)

    def weights(self, *quantities: str) -> dict[tuple[int, ...], int]:
        """The joint table of only some of an `Outcome`'s fields, which is much the quicker."""
        from haulage.dice.convolution import convolve  # NumPy is slow to import.

        rolls = [[showing([(die, face)]) for face in FACES[die]] for die in self.pool.dice]
        dice = [[tuple(getattr(side, q) for q in quantities) for side in die] for die in rolls]
        return convolve(dice, len(quantities))


def odds(pool: Pool | str) -> Odds:
    return Odds(as_pool(pool))
