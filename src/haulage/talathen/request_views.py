"""The requests as everyone sees them: what each lacks, and where that lies face up for sale."""

from collections import Counter
from collections.abc import Iterator

from haulage.talathen.cards import Card, Kind
from haulage.talathen.keys import CREDITS, LOCAL, PRODUCTION, key_of
from haulage.talathen.requests import at_hand
from haulage.talathen.sight import face_up_at
from haulage.talathen.state import STOCKPILE, Items, State, purse
from haulage.talathen.view import Request, Source


def request_views(state: State) -> tuple[Request, ...]:
    if not state.requests:
        return ()
    views, stock = [], Counter(state.at(STOCKPILE))
    for player in state.players:  # Their cards go to the command in this round (T28).
        stock += Counter(state.cards_at(purse(player)))
    for number, each in state.requests.items():
        to_buy = dict(Counter(each.missing) - stock)
        stock -= Counter(each.missing)
        names = {
            key: CREDITS if key == CREDITS else state.pack.card[key].name for key in each.items
        }
        counts = each.items, each.missing, each.held, at_hand(state, each), to_buy
        sources = tuple(_sources(state, to_buy))
        views.append(Request(number, each.title, each.filed, names, *counts, sources))
    return tuple(views)


def _sources(state: State, wanted: Items) -> Iterator[Source]:
    worlds = (key for key, world in state.pack.world.items() if world.open)
    for market in (LOCAL, PRODUCTION, *worlds) if wanted else ():
        for key in sorted(face_up_at(state, market)):
            if brings := sorted(_brings(state.pack.card[key]).intersection(wanted)):
                yield Source(market, key, tuple(brings))


def _brings(card: Card) -> set[str]:
    """The goods that buying a card puts into the stockpile at once."""
    if card.kind is Kind.GOODS:
        return {card.key}
    effect = card.effect if card.kind is Kind.IMMEDIATE else card.signing
    if effect is None:
        return set()
    more = (c for c in effect.does if isinstance(c.difference, int) and c.difference > 0)
    return {*effect.cards, *(key_of(c.subject) for c in more if c.dial == "stockpile")}
