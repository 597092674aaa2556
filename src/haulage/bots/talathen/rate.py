"""What a credit is worth: the worth that it buys once the better bargains are gone."""

from collections import defaultdict

from haulage.bots.talathen.objective import worth
from haulage.talathen.briefing import Briefing
from haulage.talathen.cards import DEALT_DECKS, Kind
from haulage.talathen.pack import Pack
from haulage.talathen.worlds import Boxes

REACHED = 0.7  # the share of runs that is taken to get through
SIDE_EARNINGS = 0.6  # credits a round, for each officer and each ship
IDLE = 0.15  # of the poorest bargain: what is left to a credit when all is expected to sell out


class Bargains:
    """How many credits' worth of goods a round offers, at each rate of worth to cost."""

    def __init__(self, pack: Pack) -> None:
        self._per_box = {deck: defaultdict[float, float](float) for deck in DEALT_DECKS}
        for deck, cards in pack.copies.items():
            copies = sum(cards.values())
            for card in map(pack.card.__getitem__, cards):
                if card.kind is Kind.GOODS and card.cost and worth(card):
                    spent = card.cost * card.copies / copies
                    self._per_box[deck][worth(card) / card.cost] += spent

    def rate(self, brief: Briefing, rounds_left: int) -> float:
        """The rate at which a round's offers use up a round's credits."""
        pack = brief.pack
        holds = [ship.hold for ship in brief.ships.values() if not ship.held]
        gifts = pack.rules.rich_credits * sum(c.rich for c in brief.characters.values())
        budget = brief.income + gifts + SIDE_EARNINGS * (len(holds) + len(brief.posts))
        budget += max(0, brief.treasury - budget) / (rounds_left + 1)
        offered = self._offered(brief, holds)
        for rate in sorted(offered, reverse=True):
            budget -= offered[rate]
            if budget <= 0:
                return rate
        return IDLE * min(offered, default=1)

    def _offered(self, brief: Briefing, holds: list[int]) -> dict[float, float]:
        pack, offered = brief.pack, defaultdict[float, float](float)
        for key, value in brief.manufacturing.items():
            card = pack.card[key]
            if card.cost and worth(card):
                offered[worth(card) / card.cost] += value * card.cost
        home = home_boxes(brief)
        away = [boxes for key, boxes in pack.world_boxes.items() if pack.world[key].open]
        dealt = sum(map(sum, map(dict.values, away)))
        carried = min(len(holds) / max(len(away), 1), sum(holds) / max(dealt, 1), 1)
        for deck, per_box in self._per_box.items():
            near, far = sum([each.of(deck) for each in home]), sum([each[deck] for each in away])
            boxes = near + REACHED * carried * far
            for rate, credits in per_box.items():
                offered[rate] += boxes * credits
        return offered


def home_boxes(brief: Briefing) -> list[Boxes]:
    """The boxes of the local supply, and of each allied world."""
    worlds = brief.pack.diplomatic_world.items()
    return [brief.pack.local, *(w.boxes for key, w in worlds if brief.diplomacy[key].supplies)]
