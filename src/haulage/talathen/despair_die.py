"""The numbered die that stands for a pack's despair die, when it is rolled by hand (T21)."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

COMMON_SIDES = (4, 6, 8, 10, 12, 20, 100)
NEVER = "never"  # in place of the numbers of a face whose weight is 0


class NumberedDie(NamedTuple):
    sides: int
    rolls: list[str]  # the numbers that mean each face
    again: str  # the numbers that mean none, if there are any


def numbered_die(weights: Sequence[int]) -> NumberedDie:
    """The smallest common die that gives faces of these weights their exact chances."""
    total = sum(weights)
    sides = next((sides for sides in COMMON_SIDES if sides >= total), total)
    bounds = list(accumulate((weight * (sides // total) for weight in weights), initial=0))
    rolls = [_span(below + 1, last) for below, last in pairwise(bounds)]
    return NumberedDie(sides, rolls, _span(bounds[-1] + 1, sides) if bounds[-1] < sides else "")


def _span(first: int, last: int) -> str:
    if last < first:
        return NEVER
    return f"{first}–{last}" if last > first else str(last)
