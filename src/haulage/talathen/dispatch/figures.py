"""The books in a dispatch: the figures from a round's start to its end, and what is then held."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from haulage.core.words import some_of
from haulage.talathen.books import Moved, credit_words
from haulage.talathen.history import Step
from haulage.talathen.keys import CREDITS
from haulage.talathen.report import card_names, copies
from haulage.talathen.state import STOCKPILE
from haulage.talathen.view import Cards, View

MOST_NAMED = 6  # in one sentence


class Figure(NamedTuple):
    name: str
    start: int
    end: int


def figures(opening: View, closing: View) -> Iterator[Figure]:
    views = opening, closing
    yield Figure("Treasury", opening.treasury, closing.treasury)
    yield Figure("Income", opening.income, closing.income)
    yield Figure("Manufacturing", *(sum(view.manufacturing.values()) for view in views))
    if opening.squadrons or closing.squadrons:
        yield Figure("Fighters", *(sum(s.fighters for s in v.squadrons.values()) for v in views))
    for name in {**opening.counters, **closing.counters}:
        yield Figure(name, *(view.counters.get(name, 0) for view in views))


def turnover(steps: Iterable[Step]) -> Iterator[str]:
    """What went through the treasury, which may well end a busy round as it began it."""
    moves = [event for step in steps for event in step.events if isinstance(event, Moved)]
    taken = sum(move.items.get(CREDITS, 0) for move in moves if move.target == STOCKPILE)
    paid = sum(move.items.get(CREDITS, 0) for move in moves if move.source == STOCKPILE)
    if taken and paid:
        yield f"The treasury took in {credit_words(taken)} and paid out {paid}."


def holdings(view: View) -> Iterator[str]:
    lists = {
        "In the stockpile": card_names(view.stockpile),
        "In force": _counted(each.card for each in view.assets),
        "Running contracts": _counted(each.card for each in view.contracts),
        "In Imperial hands": [
            *(each.name for each in view.characters.values() if each.captured),
            *(f"the ship {each.name}" for each in view.ships.values() if each.held),
        ],
    }
    return (f"{title}: {some_of(names, MOST_NAMED)}." for title, names in lists.items() if names)


def _counted(cards: Iterable[Cards]) -> list[str]:
    return [copies(name, count) for name, count in Counter(card.name for card in cards).items()]
