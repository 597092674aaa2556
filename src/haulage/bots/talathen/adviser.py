"""`adviser`: makes each choice by what it is expected to add in the rounds that are left."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache, partial
from random import Random

from haulage.bots.talathen import options
from haulage.bots.talathen.chances import OddsCache
from haulage.bots.talathen.objective import Objective
from haulage.bots.talathen.options import Crew, Offer
from haulage.bots.talathen.rate import Bargains
from haulage.bots.talathen.returns import expected_return
from haulage.bots.talathen.valuation import Situation, Valuation
from haulage.dice.pool import Pool
from haulage.talathen.briefing import Briefing
from haulage.talathen.cards import Deck, Kind
from haulage.talathen.effects import asked
from haulage.talathen.orders import Buy, Decline, Fulfil, Order, Pay, Send
from haulage.talathen.pack import Pack
from haulage.talathen.phases.commanders import price_of, raisable
from haulage.talathen.pools import lent_to_runs
from haulage.talathen.state import Action, Deed, Items
from haulage.talathen.worlds import Fate

PATIENCE = 0.97  # a saved credit may not find as good a bargain
CACHED = 2000  # valuations


class Adviser:
    def __init__(self, pack: Pack, objective: Objective) -> None:
        self._pack, self._objective = pack, objective
        self._odds, self._bargains = OddsCache(pack), Bargains(pack)
        self._valuations = lru_cache(CACHED)(partial(Valuation, pack, objective, self._odds))

    def valuation(self, brief: Briefing) -> Valuation:
        free = {key: each for key, each in brief.characters.items() if not each.captured}
        officers = [key for key in brief.posts.values() if key in free]
        pilots = [each.smuggling for key, each in free.items() if key not in officers or each.ship]
        ships = sum(not ship.held for ship in brief.ships.values())
        situation = Situation(
            brief.round,
            self._bargains.rate(brief, self._objective.last - brief.round),
            tuple(free[key].mental for key in officers),
            tuple(sorted(pilots, key=options.skill, reverse=True)[: ships + 1]),
            ships,
            sum(each.fighters for each in brief.squadrons.values() if each.free),
        )
        return self._valuations(situation)

    def returns(self, brief: Briefing, action: Action, skill: Pool) -> float:
        return expected_return(brief, self.valuation(brief), self._odds, action, skill)

    def action(self, brief: Briefing, officer: str, rng: Random) -> Action | None:
        valuation, skill = self.valuation(brief), brief.characters[officer].mental
        returns = {
            action: expected_return(brief, valuation, self._odds, action, skill)
            for action in brief.actions[officer]
        }
        best = max(returns, key=returns.__getitem__)
        return best if returns[best] > 0 else None

    def settle(self, brief: Briefing, offer: Deed, rng: Random) -> Order:
        valuation, resources = self.valuation(brief), raisable(brief, offer.action)
        if offer.action is Action.OVERTIME:
            wanted = self._wanted(brief, valuation)
            resources.sort(
                key=lambda key: (wanted[key] <= brief.manufacturing[key], -valuation.margin(key))
            )
            return options.overtime(brief, offer, resources)
        gains: dict[str | None, float] = {None: valuation.income}
        if offer.action is Action.IMPROVE:
            gains = {key: valuation.margin(key) * valuation.later for key in resources}
        profits = {
            key: gain - price * valuation.credit
            for key, gain in gains.items()
            if (price := price_of(brief, offer.roll, key).credits) <= brief.treasury
        }
        if not profits or max(profits.values()) <= 0:
            return Decline(offer.officer)
        return Pay(offer.officer, max(profits, key=profits.__getitem__))

    def sends(self, brief: Briefing, rng: Random) -> Sequence[Send]:
        """The runs to fly: the best pairing of a crew and a world first, while any pays."""
        valuation, crews = self.valuation(brief), options.crews(brief)
        escort = len(options.spare_fighters(brief)) // max(len(crews), 1)
        lent = lent_to_runs(brief.support, brief.edges, brief.round)
        pairings = [
            (self._run(brief, valuation, crew, world, escort, lent), rng.random(), crew, world)
            for crew in crews
            for world in options.open_worlds(brief)
        ]
        plans: dict[Crew, str] = {}
        for value, _, crew, world in sorted(pairings, reverse=True):
            if value > 0 and crew not in plans and world not in plans.values():
                plans[crew] = world
        risk = {key: self._pack.rules.risk.of(self._pack.world[key].risk) for key in plans.values()}
        return options.escorted(brief, sorted(plans.items(), key=lambda plan: -risk[plan[1]]))

    def rerolls(self, brief: Briefing, smuggler: str, rng: Random) -> bool:
        valuation, run = self.valuation(brief), brief.runs[smuggler]
        values = self._fates(brief, valuation, Crew(smuggler, run.ship), run.world)
        chances = self._odds.fates(sum(run.escort.values()) - 1)
        again = sum(chances[fate] * values[fate] for fate in Fate) - valuation.fighter
        return again > values[options.fate_shown(brief, smuggler)]

    def purchases(self, brief: Briefing, rng: Random) -> Sequence[Buy | Fulfil]:
        valuation = self.valuation(brief)
        for order in options.fulfillable(brief):
            card = self._pack.card[order.card]
            if valuation.effect(card.effect) > valuation.asking(asked(card)):
                return [order]
        wanted = self._wanted(brief, valuation) - Counter(brief.stockpile)
        offers = [
            offer
            for offer in options.offers(brief)
            if (
                valuation.card(offer.key) > PATIENCE * valuation.saved_credit * offer.card.cost
                and self._can_meet(brief, offer)
            )
            or offer.key in wanted
        ]
        rng.shuffle(offers)
        offers = self._worth_their_room(brief, valuation, offers)
        offers.sort(
            key=lambda o: (o.key not in wanted, -valuation.card(o.key) / (o.card.cost or 0.1))
        )
        return options.basket(brief, offers)

    def kept(self, brief: Briefing) -> Items:
        valuation = self.valuation(brief)
        return self._wanted(brief, valuation, delay=1) if brief.contracts else {}

    def _wanted(self, brief: Briefing, valuation: Valuation, delay: int = 0) -> Counter[str]:
        """The cards that running contracts ask for, where they still repay them."""
        wanted = Counter[str]()
        for key, bought, _ in brief.contracts:
            card = self._pack.card[key]
            running = card.term is None or bought + card.term >= brief.round + delay
            if not (card.asks and running):
                continue
            if valuation.effect(card.effect, delay) > valuation.asking(asked(card)):
                wanted.update(card.asks.cards)
        return wanted

    def _can_meet(self, brief: Briefing, offer: Offer) -> bool:
        """Whether what a contract asks for is at hand, or is a basic resource."""
        asks = offer.card.asks.cards if offer.card.asks else {}
        return all(
            self._pack.card[key].deck is Deck.BASIC or brief.stockpile.get(key, 0) >= count
            for key, count in asks.items()
        )

    def _worth_their_room(
        self, brief: Briefing, valuation: Valuation, offers: list[Offer]
    ) -> list[Offer]:
        room, chosen = {key: on_sale.room for key, on_sale in brief.markets.items()}, []
        for offer in sorted(offers, key=lambda offer: -valuation.surplus(offer.key)):
            left = room[offer.market] if offer.card.kind is Kind.GOODS else None
            if left != 0:
                chosen.append(offer)
            if left:
                room[offer.market] = left - 1
        return chosen

    def _run(
        self, brief: Briefing, valuation: Valuation, crew: Crew, world: str, escort: int, lent: Pool
    ) -> float:
        skill = brief.characters[crew.smuggler].smuggling
        passes, credits = self._odds.run(skill, self._pack.world[world].risk, lent)
        values, chances = self._fates(brief, valuation, crew, world), self._odds.fates(escort)
        failing = sum(chances[fate] * values[fate] for fate in Fate)
        if escort:
            failing -= self._odds.fates(0)[Fate.CAPTURED] * valuation.fighter
        return credits * valuation.credit + passes * values[Fate.VICTORY] + (1 - passes) * failing

    def _fates(
        self, brief: Briefing, valuation: Valuation, crew: Crew, world: str
    ) -> dict[Fate, float]:
        """The worth of each fate. A capture also loses an officer's action or a rich credit."""
        credits = (crew.smuggler in brief.posts.values()) + brief.characters[crew.smuggler].rich
        values = {fate: valuation.fate(fate, credits * valuation.credit) for fate in Fate}
        haul = valuation.haul(world, brief.face_up.get(world), brief.ships[crew.ship].hold)
        return values | {Fate.VICTORY: haul}
