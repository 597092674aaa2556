"""What a change makes of a value, and bent values that keep their terms."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from haulage.core.refusal import Refusal
from haulage.core.words import spoken, with_minus
from haulage.dice.pool import MOST_DICE, NO_DICE, Pool, several
from haulage.talathen.changes.change import POOLS, Change, Proportion, write_difference
from haulage.talathen.dials import Dial
from haulage.talathen.dice_changes import DiceChange, changed
from haulage.talathen.keys import NOBODY
from haulage.talathen.rules import Risk

RISKS = tuple(Risk)


class Bend(NamedTuple):
    """A lasting change, with the name of the asset or talent that makes it."""

    change: Change
    source: str


@dataclass(frozen=True, slots=True)
class Bent:
    """A value with its lasting changes, so that the sum shown and the one used cannot differ."""

    dial: Dial
    base: Any
    bends: tuple[Bend, ...]  # in the order of `stacking_rank`, and then the oldest first

    @property
    def value(self) -> Any:
        return _limited(self.dial, self._sum)

    @property
    def _sum(self) -> Any:
        return self._totals[-1]

    @property
    def _totals(self) -> list[Any]:
        """The base, and the total after each bend."""
        totals = [_as_number(self.base)]
        for change, _ in self.bends:
            totals.append(_unlimited(self.dial, totals[-1], change))
        return totals

    def __str__(self) -> str:
        """`4 − 1 for Friendly Quartermaster = 3`."""
        terms = [
            f"{_term(self.dial, before, change)} for {source}"
            for (change, source), before in zip(self.bends, self._totals, strict=False)
        ]
        words, total = " ".join([value_words(self.base), *terms]), self._sum
        if total != _as_number(self.value):
            limit = "minimum" if total < self.dial.least else "maximum"
            raw = "" if self.dial.value == "risk" else with_minus(f" = {total}")
            return f"{words}{raw}, so the {limit}: {self.value}"
        summed = any(change.difference is not None for change, _ in self.bends)
        return f"{words} = {value_words(self.value)}" if summed else words


def stacking_rank(change: Change) -> int:
    """Where a lasting change counts: "to" first, then "by", and proportions last."""
    if change.difference is None:
        return 0
    return 2 if isinstance(change.difference, Proportion) else 1


def turned(dial: Dial, before: Any, change: Change) -> Any:
    """The value after a card's change, which goes as far as the dial does."""
    return _limited(dial, _unlimited(dial, _as_number(before), change))


def turned_exactly(dial: Dial, before: Any, change: Change) -> Any:
    """The value after the GM's change, which is refused if the dial does not go so far."""
    after = turned(dial, before, change)
    if isinstance(change.difference, tuple):
        if after != changed(before, change.difference):
            raise Refusal(f"A pool has 1 to {MOST_DICE} dice.")
    elif (total := _unlimited(dial, _as_number(before), change)) != _as_number(after):
        if dial.value == "risk":
            beyond = "below" if total < dial.least else "above"
            raise Refusal(f"That would take the risk {beyond} {after}, where the scale ends.")
        raise Refusal(
            f"{dial.label} would go from {before} to {total}, outside {dial.least} to {dial.most}."
        )
    return after


def value_words(value: object) -> str:
    return NOBODY if value in (None, NO_DICE) else spoken(value)


def _as_number(value: Any) -> Any:
    return RISKS.index(value) if isinstance(value, Risk) else value


def _unlimited(dial: Dial, before: Any, change: Change) -> Any:
    if isinstance(change.difference, int):
        return before + change.difference
    if isinstance(change.difference, Proportion):
        return before + _share(dial, before, change.difference)
    if change.difference is not None:
        return _with_dice(dial, before, change.difference)
    if change.value == NOBODY and dial.value != "name":
        return NO_DICE if dial.value in POOLS else None
    return _as_number(change.value)


def _share(dial: Dial, total: int, proportion: Proportion) -> int:
    """A share is of the value within its limits, so that a total below 0 has none."""
    return proportion.of(_limited(dial, total))


def _limited(dial: Dial, total: Any) -> Any:
    if dial.value not in ("count", "risk"):
        return total
    number = min(max(total, dial.least), dial.most)
    return RISKS[number] if dial.value == "risk" else number


def _with_dice(dial: Dial, pool: Pool, changes: tuple[DiceChange, ...]) -> Pool:
    """A pool with as many of the changes as it can take. A character keeps at least one die."""
    for sign, dice, _ in changes:
        for die in dice.dice:
            with suppress(Refusal):
                after = changed(pool, [DiceChange(sign, several(die, 1))])
                if len(after.dice) <= max(MOST_DICE, len(pool.dice)) and (
                    after.dice or dial.value == "some_pool"
                ):
                    pool = after
    return pool


def _term(dial: Dial, before: Any, change: Change) -> str:
    if change.difference is None:
        return f"→ {value_words(_limited(dial, _unlimited(dial, None, change)))}"
    written = with_minus(write_difference(change.difference))
    if isinstance(change.difference, Proportion):
        return f"{written[0]} {abs(_share(dial, before, change.difference))} ({written[1:]})"
    return f"{written[0]} {written[1:]}"
