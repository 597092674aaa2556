"""What the editor offers on a card. It knows no rule: it tries samples, and keeps what passes."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from haulage.core.refusal import Refusal
from haulage.dice.faces import Die
from haulage.table.talathen.pack_editor.rows import (
    BY,
    DOWN,
    DOWN_PERCENT,
    PART,
    PARTS,
    TO,
    UP,
    UP_PERCENT,
    Row,
    row_change,
)
from haulage.talathen.cards import Card, Kind
from haulage.talathen.changes.faults import TALENT, Use, change_faults
from haulage.talathen.dials import DIALS, GROUPS

Menu = Mapping[str, str]  # labels, by value
Groups = Mapping[str, Menu]  # by heading

ANY_NAME = "Somebody"
CARD_SAMPLES = {
    "term": 1,
    "asks": {},
    "upkeep": {},
    "requires": [ANY_NAME],
    "signing": {},
    "otherwise": {},
}
# An effect's other parts are dials as well, and a menu has each only once.
EFFECT_SAMPLES = {
    "dice": {"mental": "b"},
    "ship": {"name": ANY_NAME, "hold": 1},
    "character": {"name": ANY_NAME, "mental": "g", "smuggling": "g"},
}
VALUE_SAMPLES = {"yes_no": "yes", "risk": "low", "pool": "g", "some_pool": "g"}
LABELS = {name: dial.label for name, dial in DIALS.items()}
LABELS["treasury"] = "Credits in the treasury"
HOWS = {
    UP: "goes up by",
    DOWN: "goes down by",
    BY: "changes",
    TO: "is set to",
    UP_PERCENT: "goes up by %",
    DOWN_PERCENT: "goes down by %",
}
DICE = [f"{sign}{die * count}" for sign in "+^-" for die in Die for count in (1, 2, 3)]


class Offer(NamedTuple):
    """What a list's rows may be."""

    whats: Groups
    use: Use | None  # None for what a card asks, takes or requires, which is no change


ASKS = Offer({"": {what: PARTS[what] for what in (f"{PART}credits", f"{PART}cards")}}, None)
REQUIRES = Offer({"": {f"{PART}asset": PARTS[f"{PART}asset"]}}, None)


@cache
def card_parts(kind: Kind) -> frozenset[str]:
    """Those of `CARD_SAMPLES` that a card of this kind can have."""
    needed = {"term": 1} if kind is Kind.CONTRACT else {}
    return frozenset(
        part for part, sample in CARD_SAMPLES.items() if _is_card(kind, {**needed, part: sample})
    )


@cache
def on_card(kind: Kind, *, timed: bool) -> Offer:
    term = 1 if timed or kind is Kind.CONTRACT else None
    use = Card.model_construct(kind=kind, term=term).use
    parts = {
        PART + part: PARTS[PART + part]
        for part, sample in EFFECT_SAMPLES.items()
        if _is_card(kind, {"term": term, "effect": {part: sample}})
    }
    return Offer({"It gives": parts, **_dials(use)}, use)


@cache
def on_talent() -> Offer:
    return Offer(_dials(TALENT), TALENT)


def hows(dial: str, use: Use) -> Menu:
    to = VALUE_SAMPLES.get(DIALS[dial].value, "1")
    samples = {UP: "1", DOWN: "1", BY: "+b", TO: to, UP_PERCENT: "1", DOWN_PERCENT: "1"}
    return {h: HOWS[h] for h, value in samples.items() if works(Row(dial, ANY_NAME, h, value), use)}


def takes_subject(dial: str, subject: str, use: Use) -> bool:
    return works(Row(dial, subject, TO, VALUE_SAMPLES.get(DIALS[dial].value, "1")), use)


def takes_value(dial: str, value: str, use: Use) -> bool:
    return works(Row(dial, ANY_NAME, TO, value), use)


@cache
def dice_changes(dial: str, use: Use) -> tuple[str, ...]:
    return tuple(dice for dice in DICE if works(Row(dial, ANY_NAME, BY, dice), use))


def works(row: Row, use: Use) -> bool:
    try:
        return not any(change_faults([row_change(row)], use, ()))
    except Refusal:
        return False


def _dials(use: Use) -> Groups:
    return {
        heading: {name: LABELS[name] for name in group if hows(name, use)}
        for heading, group in GROUPS.items()
    }


def _is_card(kind: Kind, parts: Mapping[str, object]) -> bool:
    try:
        Card.read({"name": ANY_NAME, "deck": "common", "cost": 1, "kind": kind, **parts})
    except Refusal:
        return False
    return True
