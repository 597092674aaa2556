"""The pure rules: a state and a complete order give a new state and the events that explain it."""

from collections.abc import Callable
from typing import Any, assert_never, get_args

from haulage.core.event import Event
from haulage.core.refusal import Refusal
from haulage.talathen import orders, requests
from haulage.talathen.adjustments import adjust
from haulage.talathen.books import Books
from haulage.talathen.changes.lasting import may_bend_otherwise, rebent
from haulage.talathen.crew import stand_down
from haulage.talathen.events import turn_up_events
from haulage.talathen.fighter_command import end_vacant_office, offer
from haulage.talathen.phases import commanders, end, purchases, replenish, smugglers, staff
from haulage.talathen.revealing import reveal, worlds_to_reveal
from haulage.talathen.state import Phase, State
from haulage.talathen.terms import end_terms

RULES_REVISION = 1
TURNING = (Phase.COMMANDERS, Phase.PURCHASES)  # They begin with cards dealt, or worlds revealed.


def apply(state: State, order: orders.Order) -> tuple[State, tuple[Event, ...]]:
    books = Books(state)
    _play(books, order)
    return books.state, tuple(books.events)


def next_state(state: State, order: orders.Order) -> State:
    """The state that `apply` gives, without the time that its events take."""
    books = Books(state, narrated=False)
    _play(books, order)
    return books.state


def _play(books: Books, order: orders.Order) -> None:
    """Carry out an order, and then all that follows from it by itself."""
    before, rule = books.state, RULES[type(order)]
    rule(books, order)
    if rule is adjust or _may_have_consequences(before, books.state):
        _draw_consequences(books, before, adjusted=rule is adjust)
    if books.state.requests:
        requests.set_aside(books, before, order)


def _may_have_consequences(before: State, after: State) -> bool:
    """Whether anything has changed that `_draw_consequences` looks at. Mostly nothing has."""
    return (
        after.phase is not before.phase
        or after.round != before.round
        or after.pack is not before.pack
        or after.now.exposed is not before.now.exposed
        or after.fighter_commander != before.fighter_commander
        or may_bend_otherwise(before, after)
    )


def _draw_consequences(books: Books, before: State, *, adjusted: bool) -> None:
    turned = books.state.phase is not before.phase and books.state.phase in TURNING
    _follow_up(books, before, adjusted=adjusted, turned=turned)
    while worlds := worlds_to_reveal(books.state):  # An event there may reveal another.
        hidden = books.state
        reveal(books, worlds)
        _follow_up(books, hidden, adjusted=False, turned=True)
    if adjusted or _bent_otherwise(before, books.state):
        stand_down(books)
    if books.state.fighter_commander != before.fighter_commander:
        end_vacant_office(books)


def _follow_up(books: Books, before: State, *, adjusted: bool, turned: bool) -> None:
    """Play the events that have come to light, end the terms that are over, and bend anew."""
    if (adjusted or turned) and books.state.pack.events:
        turn_up_events(books)
    if adjusted or books.state.round != before.round:
        end_terms(books)
    if may_bend_otherwise(before, books.state):
        books.state = rebent(books.state)


def _bent_otherwise(before: State, after: State) -> bool:
    return after.bends != before.bends or after.pack is not before.pack


def _next_phase(books: Books, _: orders.Next) -> None:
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


RULES: dict[type, Callable[[Books, Any], None]] = {
    orders.Deal: replenish.replenish,
    orders.Next: _next_phase,
    **dict.fromkeys(get_args(orders.CommanderOrder), commanders.command),
    **dict.fromkeys(get_args(orders.SmugglerOrder), smugglers.smuggle),
    **dict.fromkeys(get_args(orders.PurchaseOrder), purchases.purchase),
    **dict.fromkeys(get_args(orders.StaffOrder), staff.supply),
    orders.Offer: offer,
    **dict.fromkeys(get_args(orders.RequestOrder), requests.handle),
    **dict.fromkeys(get_args(orders.Adjustment), adjust),
}
