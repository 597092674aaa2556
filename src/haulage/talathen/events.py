"""Event cards, which act as soon as they lie face up, and never sooner."""

from haulage.talathen.books import Books, market_name
from haulage.talathen.changes.subjects import at_market
from haulage.talathen.effects import resolve
from haulage.talathen.keys import LOCAL
from haulage.talathen.sight import face_up_at
from haulage.talathen.state import ASSETS, RESOLVED, Happened, Items, Place, State, market
from haulage.talathen.terms import begin, no_room_for

MOST_EVENTS = 200  # in a round


def turn_up_events(books: Books) -> None:
    """Play the events in sight: the local supply's, and then the worlds' in their order."""
    for key in (LOCAL, *books.state.pack.world):
        while card := _first_event(books.state, key):
            if excess := _excess(books.state, card):
                _pass_over(books, card, key, excess)
            else:
                _happen(books, card, key)


def _first_event(state: State, key: str) -> str | None:
    """An event that lies open at a market. They go by name, since a stack's order is secret."""
    events = state.pack.events.intersection(face_up_at(state, key))
    return min(events) if events else None


def _excess(state: State, key: str) -> str | None:
    """Why no more of this event can act, if that is so."""
    if len(state.now.events) >= MOST_EVENTS:
        return f"At most {MOST_EVENTS} events act in a round."
    return no_room_for(state, state.pack.card[key])


def _pass_over(books: Books, key: str, at: str, why: str) -> None:
    copies, where = {key: face_up_at(books.state, at)[key]}, market_name(books.state.pack, at)
    text = f"Nothing comes of {books.words(copies)} at {where}. {why}"
    _take_up(books, copies, at, RESOLVED, text)


def _take_up(books: Books, copies: Items, at: str, target: Place, text: str) -> None:
    """Take events from a market. The card beneath one that lay on top stays face down."""
    books.move(copies, market(at), target, text)
    if (face_up := books.state.now.face_up).get(at) in copies:
        books.set_now(face_up={world: top for world, top in face_up.items() if world != at})


def _happen(books: Books, key: str, at: str) -> None:
    state, card = books.state, books.state.pack.card[key]
    text = f"{card.name} turns up at {market_name(state.pack, at)}."
    _take_up(books, {key: 1}, at, ASSETS if card.lasts else RESOLVED, text)
    here = at_market(state, at)
    books.set_now(events=(*state.now.events, Happened(key, at, here)))
    if card.lasts:
        begin(books, card, state.round, here)
    else:
        resolve(books, card.effect, card.name, here)
