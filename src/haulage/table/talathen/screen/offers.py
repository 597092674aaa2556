"""The cards on offer, in the order in which the shared screen finds room for them."""

from typing import NamedTuple

from haulage.talathen.cards import Kind
from haulage.talathen.view import Cards, Market, View


class Offer(NamedTuple):
    market: Market
    cards: list[Cards]
    needed: set[str]  # those of the cards that would bring what a request lacks


def offers(view: View) -> list[Offer]:
    """The worlds that a ship has reached, and then the markets at home."""
    reached = [key for key, market in view.markets.items() if market.room is not None]
    at_home = [key for key, market in view.markets.items() if not market.risk]
    return [_offer(view, key) for key in (*([] if view.command_done else reached), *at_home)]


def _offer(view: View, key: str) -> Offer:
    """What is needed comes first and then what can be bought, since the last may be left out."""
    sources = (source for request in view.requests for source in request.sources)
    market, needed = view.markets[key], {source.card for source in sources if source.market == key}
    cards = [card for card in market.cards if card.kind is not Kind.EVENT]
    cards.sort(key=lambda card: (card.key not in needed, not card.buyers))
    return Offer(market, cards, needed)
