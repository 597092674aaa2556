"""The goods that the command could still buy, and how many of them its credits would pay for."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate

from haulage.bots.talathen.objective import worth
from haulage.talathen.briefing import PublicMarket
from haulage.talathen.pack import Pack


def costs_left(pack: Pack, markets: Iterable[PublicMarket]) -> list[int]:
    """The costs of the goods of any worth, from the least, as far as the holds have room."""
    left: list[int] = []
    for market in markets:
        costs: list[int] = []
        for key, count in market.cards.items():
            if worth(card := pack.card[key]):
                costs += [card.cost] * count
        left += sorted(costs)[: market.room]
    return sorted(left)


def payable(costs: Sequence[int], credits: int) -> int:
    """How many of these costs, taken in turn, the credits cover."""
    return bisect_right(list(accumulate(costs)), credits)
