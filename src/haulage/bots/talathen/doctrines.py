"""The fixed policies. Each follows one idea by rules of thumb, and works out no odds."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from random import Random

from haulage.bots.talathen import options
from haulage.bots.talathen.folding import folded
from haulage.bots.talathen.objective import Objective, worth, worth_of
from haulage.bots.talathen.targets import Chosen, by_lot
from haulage.talathen.briefing import Briefing
from haulage.talathen.cards import Asks, Card, Kind
from haulage.talathen.odds import REROLLED
from haulage.talathen.orders import Buy, Decline, Fulfil, Order, Pay, Send
from haulage.talathen.pack import Pack
from haulage.talathen.phases.commanders import price_of, raisable
from haulage.talathen.state import Action, Deed, Items

HARVEST = (Action.FINANCE, Action.OVERTIME)
FIRST = float("inf")


@dataclass(frozen=True)
class Doctrine:
    """A fixed policy's idea: what to build in the campaign's first third, and do after."""

    builds: tuple[Action, ...] = ()
    always: tuple[Action, ...] = HARVEST
    collects: tuple[str, ...] = ()  # the parts of an effect for which it buys a card, as it builds
    bold: bool = False  # flies to the most cards, and not to the least risk


INVESTOR = Doctrine(builds=(Action.INVEST,), collects=("income",))
INDUSTRIALIST = Doctrine(builds=(Action.IMPROVE,), collects=("manufacturing",))
SMUGGLER = Doctrine(always=(Action.SUPPORT, *HARVEST), collects=("ship", "fighters"), bold=True)
SPENDER = Doctrine()


class Fixed:
    def __init__(self, doctrine: Doctrine, pack: Pack, objective: Objective) -> None:
        self._doctrine, self._pack, self._objective = doctrine, pack, objective
        self._appeal = cache(self._weigh)

    def action(self, brief: Briefing, officer: str, rng: Random) -> Action | None:
        builds = self._doctrine.builds if self._building(brief.round) else ()
        open = brief.actions[officer]
        return next((each for each in (*builds, *self._doctrine.always) if each in open), None)

    def settle(self, brief: Briefing, offer: Deed, rng: Random) -> Order:
        """Pay, produce or decline. A point is worth a credit for each round that is left."""
        resources = raisable(brief, offer.action)
        resources.sort(key=lambda key: -_margin(brief.pack.card[key]))
        if offer.action is Action.OVERTIME:
            return options.overtime(brief, offer, resources)
        resources.sort(key=brief.manufacturing.__getitem__)
        points = brief.pack.rules.investment_yield if offer.action is Action.INVEST else 1
        most = min(brief.treasury, points * (self._objective.last - brief.round))
        for resource in [None] if offer.action is Action.INVEST else resources[:1]:
            if price_of(brief, offer.roll, resource).credits <= most:
                return Pay(offer.officer, resource)
        return Decline(offer.officer)

    def sends(self, brief: Briefing, rng: Random) -> Sequence[Send]:
        """The runs to fly. Officers stay home, unless they have a ship of their own."""
        worlds = options.open_worlds(brief)
        worlds.sort(key=lambda key: self._rank(brief.pack, key) + rng.random())
        crews = [
            crew
            for crew in options.crews(brief)
            if crew.smuggler not in brief.posts.values() or brief.characters[crew.smuggler].ship
        ]
        return options.escorted(brief, list(zip(crews, worlds, strict=False)))

    def rerolls(self, brief: Briefing, smuggler: str, rng: Random) -> bool:
        return options.fate_shown(brief, smuggler) in REROLLED

    def purchases(self, brief: Briefing, rng: Random) -> Sequence[Buy | Fulfil]:
        if fulfillable := options.fulfillable(brief):
            return fulfillable[:1]
        ranked = [
            (-appeal, rng.random(), offer)
            for offer in options.offers(brief)
            if (appeal := self._appeal(offer.key, offer.card.cost, brief.round))
        ]
        best_first = (offer for _, _, offer in sorted(ranked))
        return options.basket(brief, best_first, options.choose_by_lot(brief, rng))

    def targets(self, brief: Briefing, card: Card, rng: Random) -> Chosen:
        return by_lot(brief, card.needs, rng)

    def kept(self, brief: Briefing) -> Items:
        return {}

    def _building(self, round: int) -> bool:
        return 3 * (round - self._objective.first) < len(self._objective.rounds)

    def _rank(self, pack: Pack, world: str) -> int:
        if self._doctrine.bold:
            return -sum(pack.world_boxes[world].values())
        return pack.rules.risk.of(pack.world[world].risk)

    def _weigh(self, key: str, cost: int, round: int) -> float:
        """A card's appeal: first if it repays or suits the doctrine, else its worth a credit."""
        card = self._pack.card[key]
        supply, upkeep = worth(card), card.upkeep or Asks()
        if upkeep.cards:  # It hands all its goods over, and so could never pay.
            return 0
        if card.kind is not Kind.GOODS and not card.asks:
            effect, signing = folded(self._pack, card.effect), folded(self._pack, card.signing)
            times = options.times_acting(card, self._objective.last - round)
            suits = any(getattr(effect, part) for part in self._doctrine.collects)
            cost += upkeep.credits * options.deals_held(card, self._objective.last - round)
            if signing.credits + times * effect.credits > cost or (suits and self._building(round)):
                return FIRST
            supply = times * worth_of(self._pack, effect.cards)
        return supply / cost if cost else FIRST if supply else 0


def _margin(card: Card) -> int:
    return worth(card) - card.cost
