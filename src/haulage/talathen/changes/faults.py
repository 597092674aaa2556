"""The changes that could never work where they stand, which a pack may not hold."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from haulage.core.faults import Fault, Path
from haulage.core.words import quoted
from haulage.dice.faces import Die
from haulage.dice.pool import NO_DICE, UPGRADES
from haulage.talathen.changes.arithmetic import turned
from haulage.talathen.changes.change import ALL, CHOSEN, PRONOUNS, THIS, Change, Proportion
from haulage.talathen.dials import DIALS
from haulage.talathen.dice_changes import DiceChange

OF_A_CHARACTER = frozenset({"character", "ship", "player"})
OF_A_RUN = OF_A_CHARACTER | {"world", "dealt"}
OPPOSING = {Die.CHALLENGE, Die.DIFFICULTY, Die.SETBACK}
NO_FACE = "The despair die needs a face whose weight is above 0."
NO_HIDING = "A stack that has been seen cannot be hidden again."


class Use(NamedTuple):
    """Where some changes stand."""

    noun: str
    lasting: bool = False
    chooses: bool = True
    this: frozenset[str] = OF_A_RUN  # the kinds of subject that "this" can mean


TALENT = Use("a talent", lasting=True, chooses=False, this=OF_A_CHARACTER)
DESPAIR = Use("a despair result", chooses=False)


def change_faults(changes: Iterable[Change], use: Use, path: Path) -> Iterator[Fault]:
    for index, change in enumerate(changes):
        reason = _dial_fault(change, use) or _subject_fault(change, use) or _value_fault(change)
        reason = reason or _support_fault(change, use)
        if reason:
            yield Fault((*path, index), f"{quoted(str(change))} cannot work. {reason}")


def instead_of_lasting(*, is_amount: bool) -> str:
    """Which card to use for what cannot last. Only an amount is worth giving every round."""
    contract = ", and a contract does it every round" if is_amount else ""
    return f"An immediate card does that{contract}."


def _dial_fault(change: Change, use: Use) -> str | None:
    dial = DIALS[change.dial]
    if dial.value == "name":
        return "A name changes nothing in play, so only the GM's Adjust changes one."
    if dial.value == "talents":
        return 'Write the talent itself on an asset, as in "smuggling of chosen by +b".'
    if use.lasting and not dial.lasts:
        return (
            f"The changes of {use.noun} last, and {quoted(change.dial)} can only be changed once. "
            + instead_of_lasting(is_amount=dial.is_amount)
        )
    return None


def _subject_fault(change: Change, use: Use) -> str | None:
    kind = DIALS[change.dial].subject
    if kind == "counter" and change.subject in PRONOUNS:
        return "Name the counter."
    if change.subject == ALL and kind in ("card", "post"):
        return f"Name the {kind}."
    if change.subject == CHOSEN and not use.chooses:
        return f"Nobody buys {use.noun}, so nobody is there to choose."
    if change.subject == THIS and kind not in use.this:
        instead = 'Give a name, or write "chosen".' if use.chooses else "Give a name."
        return f'On {use.noun}, "this" can mean nothing that has {quoted(change.dial)}. {instead}'
    return None


def _value_fault(change: Change) -> str | None:
    dial, difference = DIALS[change.dial], change.difference
    if difference in (0, Proportion(0)):
        return "It changes nothing."
    if change.dial == "revealed" and not change.value:
        return NO_HIDING
    emptied = change.value == 0 or difference == Proportion(-100)
    if change.dial == "weight" and change.subject == ALL and emptied:
        return NO_FACE
    if change.dial == "round" and not change.raises:
        return 'A campaign might never end. A card can only skip rounds, as in "round by +1".'
    if isinstance(difference, tuple):
        return next(filter(None, map(_dice_fault, difference)), None)
    if dial.value == "count" and difference is None and not dial.least <= change.value <= dial.most:
        return f"It goes from {dial.least} to {dial.most}."
    return None


def _support_fault(change: Change, use: Use) -> str | None:
    """Support is rolled for between the deal and the runs, when no card acts."""
    if change.dial != "support" or use.lasting or turned(DIALS["support"], NO_DICE, change).dice:
        return None
    return f"When {use.noun} acts, there is no support to take away. An asset can lessen it."


def _dice_fault(change: DiceChange) -> str | None:
    dice = set(change.dice.dice)
    if change.sign == "^" and not dice <= UPGRADES.keys():
        return "Only ability (g) and difficulty (p) dice can be upgraded."
    if change.sign == "-" and dice & OPPOSING:
        return 'The dice against a roll are not in this pool. Lower "risk" or a difficulty instead.'
    return None
