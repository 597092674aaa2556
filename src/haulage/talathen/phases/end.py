"""Phase 6: clearing the board (T30)."""

from haulage.talathen.books import AT_HOME, Books, market_name
from haulage.talathen.keys import LOCAL, PRODUCTION
from haulage.talathen.state import RESOLVED, SUPPLY, ThisRound, market


def end_round(books: Books) -> None:
    state, pack = books.state, books.state.pack
    books.say(f"Round {state.round} is over, and the unsold cards return to their decks.")
    for key in (LOCAL, PRODUCTION, *pack.world):
        unsold = state.at(market(key))
        text = (
            f"Unsold at {market_name(pack, key)}: {books.words(unsold)}." if books.narrated else ""
        )
        books.move(unsold, market(key), SUPPLY, text, secret=key not in AT_HOME)
    resolved = state.at(RESOLVED)
    books.move(resolved, RESOLVED, SUPPLY, f"Resolved this round: {books.words(resolved)}.")
    edges = tuple(edge for edge in state.edges if edge.round > state.round)
    books.set(round=state.round + 1, now=ThisRound(), edges=edges)
