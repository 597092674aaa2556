"""A row of the editor: one change, or one of an effect's other parts, as the values of its menus.

A form is flat. The row numbered 2 of the list `effect` has the fields `effect.2.what`,
`effect.2.subject` and so on.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from haulage.core.faults import Path
from haulage.core.refusal import Refusal
from haulage.core.schema import plain_name
from haulage.talathen.cards import Asks, Effect
from haulage.talathen.changes.change import (
    READERS,
    Change,
    Proportion,
    parse_difference,
    write_difference,
)
from haulage.talathen.dials import DIALS, NOUNS
from haulage.talathen.values import whole_number

Fields = dict[str, str]

UP, DOWN, BY, TO = "up", "down", "by", "to"  # `BY` is for dice
UP_PERCENT, DOWN_PERCENT = "up-percent", "down-percent"
PART = "part:"  # before the key of an effect's part, since a dial may have the same name
PARTS = {
    f"{PART}credits": "Credits",
    f"{PART}cards": "Cards of goods",
    f"{PART}dice": "Dice for the coming rolls",
    f"{PART}ship": "A new ship",
    f"{PART}character": "A new character",
    f"{PART}income": "Income",
    f"{PART}manufacturing": "Manufacturing",
    f"{PART}fighters": "Fighters",
    f"{PART}asset": "The asset",
}


class Row(NamedTuple):
    what: str  # one of `DIALS` or `PARTS`
    subject: str = ""
    how: str = ""
    value: str = ""
    model: str = ""  # of a ship
    smuggling: str = ""  # of a character, whose `value` is the mental pool


def row_names(fields: Mapping[str, str], list_name: str) -> list[str]:
    """The rows of a list in their order, such as `effect.2`. One that has no `what` is removed."""
    named = re.compile(rf"{list_name}\.([0-9]{{1,6}})\.what")
    numbers = (
        found[1]
        for name, what in fields.items()
        if (found := named.fullmatch(name)) and (what in DIALS or what in PARTS)
    )
    return [f"{list_name}.{number}" for number in sorted(numbers, key=int)]


def next_row_name(fields: Mapping[str, str], list_name: str) -> str:
    numbers = (int(name.rpartition(".")[2]) for name in row_names(fields, list_name))
    return f"{list_name}.{max(numbers, default=-1) + 1}"


def row_at(fields: Mapping[str, str], name: str) -> Row:
    return Row(*(fields.get(f"{name}.{slot}", "") for slot in Row._fields))


def row_fields(list_name: str, rows: Iterable[Row]) -> Fields:
    return {
        f"{list_name}.{number}.{slot}": text
        for number, row in enumerate(rows)
        for slot, text in row._asdict().items()
        if text
    }


def change_row(change: Change) -> Row:
    dial, subject, difference = change.dial, change.subject, change.difference
    if isinstance(difference, int):
        return _signed_row(dial, subject, difference)
    if isinstance(difference, Proportion):
        how = UP_PERCENT if change.raises else DOWN_PERCENT
        return Row(dial, subject, how, str(abs(difference.percent)))
    if difference is not None:
        return Row(dial, subject, BY, write_difference(difference))
    if isinstance(change.value, bool):
        return Row(dial, subject, TO, "yes" if change.value else "no")
    return Row(dial, subject, TO, str(change.value))


def effect_rows(effect: Effect) -> Iterator[Row]:
    yield from goods_rows(effect)
    if effect.income:
        yield _signed_row(f"{PART}income", "", effect.income)
    for key, step in effect.manufacturing.items():
        yield _signed_row(f"{PART}manufacturing", key, step)
    for kind, dice in effect.dice.items():
        yield Row(f"{PART}dice", kind.value, value=str(dice))
    if ship := effect.ship:
        yield Row(f"{PART}ship", ship.name, value=str(ship.hold), model=ship.model)
    if new := effect.character:
        yield Row(f"{PART}character", new.name, value=str(new.mental), smuggling=str(new.smuggling))
    if effect.fighters:
        yield _signed_row(f"{PART}fighters", effect.fighters.squadron, effect.fighters.count)
    yield from map(change_row, effect.does)


def goods_rows(owner: Effect | Asks) -> Iterator[Row]:
    if owner.credits:
        yield _signed_row(f"{PART}credits", "", owner.credits)
    for key, count in owner.cards.items():
        yield Row(f"{PART}cards", key, value=str(count))


def asset_rows(keys: Iterable[str]) -> Iterator[Row]:
    return (Row(f"{PART}asset", key) for key in keys)


def row_change(row: Row) -> Change:
    dial = DIALS[row.what]
    if dial.subject and not row.subject.strip():
        raise Refusal(f"Name the {NOUNS[dial.subject]}.")
    subject = plain_name(row.subject) if dial.subject else ""
    if row.how == TO:
        return Change(row.what, subject, READERS.get(dial.value, plain_name)(row.value))
    unit = "%" if row.how in (UP_PERCENT, DOWN_PERCENT) else ""
    difference = parse_difference(dial, row.value if row.how == BY else f"{_signed(row)}{unit}")
    return Change(row.what, subject, difference=difference)


def row_part(row: Row) -> tuple[Path, object]:
    """The place in an effect of a row that is no change, and the data that stands there."""
    match part := row.what.removeprefix(PART):
        case "cards" | "manufacturing":
            return (part, row.subject), _signed(row)
        case "dice":
            return (part, row.subject), row.value
        case "ship":
            hold = {"hold": whole_number(row.value, 0)} if row.value else {}
            return (part,), {"name": row.subject, "model": row.model} | hold
        case "character":
            return (part,), {"name": row.subject, "mental": row.value, "smuggling": row.smuggling}
        case "fighters":
            return (part,), {"squadron": row.subject, "count": _signed(row)}
    return (part,), _signed(row)


def _signed_row(what: str, subject: str, number: int) -> Row:
    return Row(what, subject, DOWN if number < 0 else UP, str(abs(number)))


def _signed(row: Row) -> int:
    return whole_number(row.value, 0) * (-1 if row.how in (DOWN, DOWN_PERCENT) else 1)
