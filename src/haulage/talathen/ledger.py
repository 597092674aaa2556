"""Every credit and card that has changed place, for a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from haulage.core.words import as_text_cell
from haulage.talathen import orders
from haulage.talathen.books import Moved, place_name
from haulage.talathen.history import Step
from haulage.talathen.keys import CREDITS
from haulage.talathen.phases.commanders import TITLES
from haulage.talathen.state import (
    ASSETS,
    CONTRACTS,
    RESOLVED,
    STOCKPILE,
    SUPPLY,
    Action,
    Place,
    State,
)


class Line(NamedTuple):
    round: int
    step: int  # 0 for the opening books
    item: str
    amount: int
    source: str
    target: str
    treasury_change: int
    treasury: int
    why: str


def ledger(opening: State, steps: Iterable[Step], *, secrets: bool) -> Iterator[Line]:
    """The ledger's rows. Only with `secrets` are the trade worlds' deals and unsold cards in it."""
    brought = [
        Moved("The opening books.", items, SUPPLY, at) for at, items in opening.holdings.items()
    ]
    moves = [(opening, opening, tuple(brought), ""), *((*step[1:], _cause(step)) for step in steps)]
    treasury = 0
    for number, (before, after, events, cause) in enumerate(moves):
        told = [e for e in events if isinstance(e, Moved) and (secrets or not e.secret)]
        for event in told:
            sign = (event.target == STOCKPILE) - (event.source == STOCKPILE)
            why = event.text if cause in ("", event.text) else f"{cause} {event.text}".strip()
            for item, count in sorted(event.items.items()):
                change = count * sign if item == CREDITS else 0
                treasury += change
                what = _name(item, before, after), count
                way = _place(before, event.source, item), _place(after, event.target, item)
                if count:
                    yield Line(before.round, number, *what, *way, change, treasury, why)


def as_csv(lines: Iterable[Line]) -> bytes:
    """The ledger as CSV, with the byte-order mark by which spreadsheets know UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(field.replace("_", " ") for field in Line._fields)
    writer.writerows(map(_cell, line) for line in lines)
    return text.getvalue().encode("utf-8-sig")


def _cause(step: Step) -> str:
    """What a step's rows are for, where their own sentences lean on the log. It is public."""
    before = step.before
    match step.order:
        case orders.Act(action, officer):
            return f"{before.characters[officer].name}'s {TITLES[action]}."
        case orders.Pay(officer, resource):
            title = TITLES[before.now.offers[officer].action]
            of = f" of {before.pack.card[resource].name}" if resource else ""
            return f"{before.characters[officer].name}'s {title}{of}."
        case orders.Produce(_, officer):
            return f"{before.characters[officer].name}'s {TITLES[Action.OVERTIME]}."
        case (
            orders.Smuggle(who)
            | orders.Despair(who)
            | orders.Reroll(who)
            | orders.Accept(who)
            | orders.Refuse(who)
        ):
            world = before.pack.world[before.now.runs[who].world]
            return f"{before.characters[who].name}'s run to {world.name}."
        case (
            orders.Buy()
            | orders.Spend()
            | orders.Use()
            | orders.Adjust()
            | orders.Sign()
            | orders.Plant()
            | orders.Pull()
        ):
            return step.headline
    return ""


def _cell(value: object) -> object:
    return as_text_cell(value) if isinstance(value, str) else value


def _name(item: str, before: State, after: State) -> str:
    """An item's name, from the old pack if a change of pack has dropped the card."""
    return (
        "Credits" if item == CREDITS else (after.pack.card.get(item) or before.pack.card[item]).name
    )


def _place(state: State, place: Place, item: str) -> str:
    if item == CREDITS:
        names = {SUPPLY: "the bank", STOCKPILE: "the treasury"}
    else:
        names = {
            SUPPLY: "the decks",
            CONTRACTS: "running contracts",
            RESOLVED: "resolved cards",
            ASSETS: "assets",
        }
    return names.get(place) or place_name(state, place)
