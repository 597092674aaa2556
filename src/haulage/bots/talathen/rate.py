"""What a credit is worth: the worth that it buys once the better bargains are gone."""

from collections import defaultdict
from collections.abc import Mapping
from operator import mul
from typing import NamedTuple

from haulage.bots.talathen.objective import worth
from haulage.core.identity_cache import cached_by_identity
from haulage.talathen.briefing import Briefing
from haulage.talathen.cards import DEALT_DECKS
from haulage.talathen.pack import Pack
from haulage.talathen.setup import Character, Ship, Standing
from haulage.talathen.worlds import Boxes

REACHED = 0.7  # the share of runs that is taken to get through
SIDE_EARNINGS = 0.6  # credits a round, for each officer and each ship
IDLE = 0.15  # of the poorest bargain: what is left to a credit when all is expected to sell out


class _Trade(NamedTuple):
    # From the best rate: the credits' worth dealt within reach, and the resources with their costs.
    offers: list[tuple[float, float, list[tuple[str, int]]]]
    earnings: float  # beside the income and the officers'


class Bargains:
    """How many credits' worth of goods a round offers, at each rate of worth to cost."""

    def __init__(self, pack: Pack) -> None:
        self._per_box = defaultdict[float, list[float]](lambda: [0] * len(DEALT_DECKS))
        self._resources = defaultdict[float, list[tuple[str, int]]](list)
        copies = {deck: sum(cards.values()) for deck, cards in pack.copies.items()}
        for key, card in pack.goods.items():
            if not (card.cost and worth(card)):
                continue
            rate = worth(card) / card.cost
            if key in pack.resources:
                self._resources[rate].append((key, card.cost))
            elif card.copies:
                spent = card.cost * card.copies / copies[card.deck]
                self._per_box[rate][DEALT_DECKS.index(card.deck)] += spent
        self._rates = sorted({*self._per_box, *self._resources}, reverse=True)
        self._trade = cached_by_identity(16)(self._new_trade)

    def rate(self, brief: Briefing, rounds_left: int) -> float:
        """The rate at which a round's offers use up a round's credits."""
        trade = self._trade(brief.pack, brief.ships, brief.diplomacy, brief.characters)
        budget = brief.income + trade.earnings + SIDE_EARNINGS * len(brief.posts)
        budget += max(0, brief.treasury - budget) / (rounds_left + 1)
        made, poorest = brief.manufacturing, 1.0
        for rate, credits, resources in trade.offers:
            for key, cost in resources:
                credits += made[key] * cost
            budget, poorest = budget - credits, rate
            if budget <= 0:
                return rate
        return IDLE * poorest

    def _new_trade(
        self,
        pack: Pack,
        ships: Mapping[str, Ship],
        diplomacy: Mapping[str, Standing],
        characters: Mapping[str, Character],
    ) -> _Trade:
        holds = [ship.hold for ship in ships.values() if not ship.held]
        gifts = pack.rules.rich_credits * sum([each.rich for each in characters.values()])
        home = home_boxes(pack, diplomacy)
        away = [boxes for key, boxes in pack.world_boxes.items() if pack.world[key].open]
        dealt = sum(map(sum, map(dict.values, away)))
        carried = min(len(holds) / max(len(away), 1), sum(holds) / max(dealt, 1), 1)
        boxes = [
            sum([near.of(deck) for near in home]) + REACHED * carried * sum([f[deck] for f in away])
            for deck in DEALT_DECKS
        ]
        offers = [
            (rate, sum(map(mul, boxes, self._per_box[rate])), self._resources[rate])
            for rate in self._rates
        ]
        return _Trade(offers, gifts + SIDE_EARNINGS * len(holds))


def home_boxes(pack: Pack, diplomacy: Mapping[str, Standing]) -> list[Boxes]:
    """The boxes of the local supply, and of each allied world."""
    worlds = pack.diplomatic_world.items()
    return [pack.local, *(world.boxes for key, world in worlds if diplomacy[key].supplies)]
