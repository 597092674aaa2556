"""Event cards, which act as soon as they lie face up, and never sooner."""

from haulage.talathen.books import Books, market_name
from haulage.talathen.changes.subjects import at_market
from haulage.talathen.effects import resolve
from haulage.talathen.keys import LOCAL
from haulage.talathen.sight import face_up_at
from haulage.talathen.state import ASSETS, RESOLVED, Happened, State, market
from haulage.talathen.terms import begin


def turn_up_events(books: Books) -> None:
    """Play the events in sight: the local supply's, and then the worlds' in their order."""
    for key in (LOCAL, *books.state.pack.world):
        while card := _first_event(books.state, key):
            _happen(books, card, key)


def _first_event(state: State, key: str) -> str | None:
    """An event that lies open at a market. They go by name, since a stack's order is secret."""
    return min(state.pack.events.intersection(face_up_at(state, key)), default=None)


def _happen(books: Books, key: str, at: str) -> None:
    state, card = books.state, books.state.pack.card[key]
    text = f"{card.name} turns up at {market_name(state.pack, at)}."
    books.move({key: 1}, market(at), ASSETS if card.lasts else RESOLVED, text)
    books.set_now(
        face_up={
            world: top for world, top in state.now.face_up.items() if (world, top) != (at, key)
        },
        events=(*state.now.events, Happened(key, at)),
    )
    if card.lasts:
        begin(books, card, state.round, at_market(state, at))
    else:
        resolve(books, card.effect, card.name, at_market(state, at))
