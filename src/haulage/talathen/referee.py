"""The pure rules: a state and a complete order give a new state and the events that explain it."""

from typing import assert_never

from haulage.core.event import Event
from haulage.core.refusal import Refusal
from haulage.talathen import orders
from haulage.talathen.adjustments import adjust
from haulage.talathen.books import Books
from haulage.talathen.phases import commanders, end, purchases, replenish, smugglers, staff
from haulage.talathen.state import Phase, State

RULES_REVISION = 1


def apply(state: State, order: orders.Order) -> tuple[State, tuple[Event, ...]]:
    books = Books(state)
    _carry_out(books, order)
    return books.state, tuple(books.events)


def settle(state: State, order: orders.Order) -> State:
    """The same rules and refusals, for those who need no events."""
    books = Books(state, narrated=False)
    _carry_out(books, order)
    return books.state


def _carry_out(books: Books, order: orders.Order) -> None:
    if isinstance(order, orders.Deal):
        replenish.replenish(books, order)
    elif isinstance(order, orders.Next):
        _next_phase(books)
    elif isinstance(order, orders.CommanderOrder):
        commanders.command(books, order)
    elif isinstance(order, orders.SmugglerOrder):
        smugglers.smuggle(books, order)
    elif isinstance(order, orders.PurchaseOrder):
        purchases.purchase(books, order)
    elif isinstance(order, orders.StaffOrder):
        staff.supply(books, order)
    else:
        adjust(books, order)


def _next_phase(books: Books) -> None:
    match books.state.phase:
        case Phase.REPLENISH:
            raise Refusal('A round begins with "deal".', "T6")
        case Phase.COMMANDERS:
            commanders.require_all_chosen(books.state)
            _enter(books, Phase.SMUGGLERS)
        case Phase.SMUGGLERS:
            smugglers.require_all_settled(books.state)
            _enter(books, Phase.PURCHASES)
            purchases.open_markets(books)
        case Phase.PURCHASES:
            _enter(books, Phase.STAFF)
        case Phase.STAFF:
            staff.empty_hands(books)
            _enter(books, Phase.END)
        case Phase.END:
            end.end_round(books)
            books.set(phase=Phase.REPLENISH)
        case _:
            assert_never(books.state.phase)


def _enter(books: Books, phase: Phase) -> None:
    books.set(phase=phase)
    books.say(phase.cue)
