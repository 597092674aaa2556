"""A turn's value, in parts that add up."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from math import floor

from haulage.bots.logistico.threats import Threat

CLEAR = 2  # standard errors, beyond which a gap is stated


class Kind(StrEnum):
    PROFIT = "profit"
    STORAGE = "storage"
    SETUP = "setup"
    RIVALS = "rivals"


@dataclass(frozen=True, slots=True)
class Part:
    """One part of a value, in Logi of lead over the average rival."""

    kind: Kind
    amount: int
    text: str  # such as "otherwise Bo's boat can take the white at Northlight to Gull Rock"
    seat: int | None = None  # the rival, if it is about only one
    threat: Threat | None = None  # averted if the amount is positive, and else allowed


@dataclass(frozen=True, slots=True)
class Value:
    """By how many Logi one turn is expected to raise a lead more than another, or than none."""

    parts: tuple[Part, ...] = ()

    @property
    def total(self) -> int:
        return sum(part.amount for part in self.parts)

    def amount(self, kind: Kind) -> int:
        return sum(part.amount for part in self.parts if part.kind is kind)


@dataclass(frozen=True, slots=True)
class Comparison:
    """One turn against another, on the same guesses."""

    difference: Value
    error: float  # the standard error of its total

    @property
    def clear(self) -> bool:
        """Whether the gap, either way, is too large to be the playouts' luck."""
        return abs(self.difference.total) > CLEAR * self.error


def rounded(amounts: Sequence[float]) -> list[int]:
    """Whole numbers, each less than 1 from its amount, that add up to the rounded total."""
    whole = [floor(amount) for amount in amounts]
    by_remainder = sorted(range(len(whole)), key=lambda index: whole[index] - amounts[index])
    for index in by_remainder[: round(sum(amounts)) - sum(whole)]:
        whole[index] += 1
    return whole
