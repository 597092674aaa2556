"""The goods that the command could still buy, and how many of them its credits would pay for."""

from bisect import bisect_right
from collections.abc import Container, Iterable, Sequence
from itertools import accumulate
from statistics import median_low

from haulage.bots.talathen.objective import worth
from haulage.core.identity_cache import cached_by_identity
from haulage.talathen.briefing import PublicMarket
from haulage.talathen.cards import Deck
from haulage.talathen.pack import Pack

OUTLANDISH = 10  # times the usual cost


@cached_by_identity(8)
def usual_goods(pack: Pack) -> frozenset[str]:
    """The goods of any worth, but for those so dear that one would hide the cost of all others."""
    dealt = [card.cost for card in pack.goods.values() if card.deck is not Deck.BASIC]
    most = OUTLANDISH * max(median_low(dealt), 1) if dealt else 0
    return frozenset(
        key
        for key, card in pack.goods.items()
        if worth(card) and (card.cost <= most or card.deck is Deck.BASIC)
    )


def costs_left(pack: Pack, goods: Container[str], markets: Iterable[PublicMarket]) -> list[int]:
    """The costs of these goods in the markets, from the least, as far as the holds have room."""
    left: list[int] = []
    for market in markets:
        costs: list[int] = []
        for key, count in market.cards.items():
            if key in goods:
                costs += [pack.card[key].cost] * count
        left += sorted(costs)[: market.room]
    return sorted(left)


def payable(costs: Sequence[int], credits: int) -> int:
    """How many of these costs, taken in turn, the credits cover."""
    return bisect_right(list(accumulate(costs)), credits)
