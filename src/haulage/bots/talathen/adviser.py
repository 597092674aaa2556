"""`adviser`: makes each choice by what it is expected to add in the rounds that are left."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from haulage.bots.talathen import options
from haulage.bots.talathen.appraisal import Appraisal
from haulage.bots.talathen.objective import Objective
from haulage.bots.talathen.options import Crew, Offer
from haulage.bots.talathen.returns import expected_return
from haulage.bots.talathen.targets import Chosen
from haulage.bots.talathen.valuation import Valuation
from haulage.bots.talathen.valuations import Valuations
from haulage.dice.pool import Pool
from haulage.talathen.briefing import Briefing
from haulage.talathen.cards import Card, Deck, Kind
from haulage.talathen.orders import Buy, Decline, Fulfil, Order, Pay, Send
from haulage.talathen.pack import Pack
from haulage.talathen.phases.commanders import price_of, raisable
from haulage.talathen.pools import lent_to_runs
from haulage.talathen.state import Action, Deed, Held, Items
from haulage.talathen.worlds import Fate

PATIENCE = 0.97  # a saved credit may not find as good a bargain


class Adviser:
    def __init__(self, pack: Pack, objective: Objective) -> None:
        self._valuations = Valuations(pack, objective)

    def valuation(self, brief: Briefing) -> Valuation:
        return self._valuations.of(brief)

    def returns(self, brief: Briefing, action: Action, skill: Pool) -> float:
        return expected_return(brief, self.valuation(brief), action, skill)

    def action(self, brief: Briefing, officer: str, rng: Random) -> Action | None:
        valuation, skill = self.valuation(brief), brief.characters[officer].mental
        returns = {
            action: expected_return(brief, valuation, action, skill)
            for action in brief.actions[officer]
        }
        best = max(returns, key=returns.__getitem__)
        return best if returns[best] > 0 else None

    def settle(self, brief: Briefing, offer: Deed, rng: Random) -> Order:
        valuation, resources = self.valuation(brief), raisable(brief, offer.action)
        if offer.action is Action.OVERTIME:
            wanted = self._wanted(brief, Appraisal(brief, self._valuations))
            resources.sort(
                key=lambda key: (wanted[key] <= brief.manufacturing[key], -valuation.margin(key))
            )
            return options.overtime(brief, offer, resources)
        gains: dict[str | None, float] = {None: valuation.investment}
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
        pack = brief.pack
        risk = {key: pack.rules.risk.of(pack.world[key].risk) for key in plans.values()}
        return options.escorted(brief, sorted(plans.items(), key=lambda plan: -risk[plan[1]]))

    def rerolls(self, brief: Briefing, smuggler: str, rng: Random) -> bool:
        valuation, run = self.valuation(brief), brief.runs[smuggler]
        values = self._fates(brief, valuation, Crew(smuggler, run.ship), run.world)
        chances = valuation.odds.fates(run.free_rerolls + sum(run.escort.values()) - 1)
        price = 0 if run.free_rerolls else valuation.fighter
        again = sum(chances[fate] * values[fate] for fate in Fate) - price
        return again > values[options.fate_shown(brief, smuggler)]

    def purchases(self, brief: Briefing, rng: Random) -> Sequence[Buy | Fulfil]:
        appraisal = Appraisal(brief, self._valuations)
        for order in options.fulfillable(brief):
            held = next(held for held in brief.contracts if held.card == order.card)
            if appraisal.fulfilling(held) > 0 or self._repays_now(brief, appraisal, held):
                return [order]
        wanted = self._wanted(brief, appraisal) - Counter(brief.stockpile)
        brief = brief._replace(treasury=max(0, brief.treasury - self._set_aside(brief, appraisal)))
        if not (offers := options.offers(brief)):
            return []
        valuation = appraisal.valuation
        worths = {offer[:2]: appraisal.offer(offer.key, offer.market).worth for offer in offers}
        offers = [
            offer
            for offer in offers
            if (
                worths[offer[:2]] > PATIENCE * valuation.saved_credit * offer.card.cost
                and self._can_meet(brief, offer)
            )
            or offer.key in wanted
        ]
        rng.shuffle(offers)
        offers.sort(key=lambda o: -max(0, worths[o[:2]] - valuation.credit * o.card.cost))
        offers = self._with_room(brief, offers)
        offers.sort(
            key=lambda o: (
                not _cheapens(o.card),
                o.key not in wanted,
                -worths[o[:2]] / (o.card.cost or 0.1),
            )
        )
        return options.basket(brief, offers, lambda o: appraisal.offer(o.key, o.market).chosen)

    def targets(self, brief: Briefing, card: Card, rng: Random) -> Chosen:
        return Appraisal(brief, self._valuations).spending(card)

    def kept(self, brief: Briefing) -> Items:
        return self._wanted(brief, Appraisal(brief, self._valuations), delay=1)

    def _wanted(self, brief: Briefing, appraisal: Appraisal, delay: int = 0) -> Counter[str]:
        """The cards for the next upkeep, and those that contracts ask for and still repay."""
        wanted = Counter[str]()
        for held in (*brief.assets, *brief.contracts):
            card = brief.pack.card[held.card]
            if card.upkeep and _sees_next_deal(brief, held) and appraisal.valuation.left:
                wanted.update(card.upkeep.cards)
        for held in brief.contracts:
            card = brief.pack.card[held.card]
            running = card.term is None or held.bought + card.term >= brief.round + delay
            if not (card.asks and card.asks.cards and running):
                continue
            if appraisal.fulfilling(held, delay) > appraisal.lapsing(held):
                wanted.update(card.asks.cards)
        return wanted

    def _repays_now(self, brief: Briefing, appraisal: Appraisal, held: Held) -> bool:
        """Whether to fulfil a contract to escape its penalty. That waits for its last round."""
        due = held.bought + (brief.pack.card[held.card].term or 0) <= brief.round
        return due and appraisal.fulfilling(held) > appraisal.lapsing(held)

    def _set_aside(self, brief: Briefing, appraisal: Appraisal) -> int:
        """The credits to save for the debts that it means to repay, beyond the income to come."""
        credits = 0
        for held in brief.contracts:
            card = brief.pack.card[held.card]
            if not (card.asks and card.otherwise and card.term):
                continue
            deals = held.bought + card.term - brief.round
            if deals > 0 and appraisal.fulfilling(held) > appraisal.lapsing(held) < 0:
                credits += max(0, card.asks.credits - deals * brief.income)
        return credits

    def _can_meet(self, brief: Briefing, offer: Offer) -> bool:
        """Whether what a contract asks for is at hand or basic, and any upkeep is basic."""
        asks = offer.card.asks.cards if offer.card.asks else {}
        upkeep = offer.card.upkeep.cards if offer.card.upkeep else {}
        return upkeep.keys() <= brief.pack.resources.keys() and all(
            brief.pack.card[key].deck is Deck.BASIC or brief.stockpile.get(key, 0) >= count
            for key, count in asks.items()
        )

    def _with_room(self, brief: Briefing, best_first: list[Offer]) -> list[Offer]:
        room, chosen = {key: on_sale.room for key, on_sale in brief.markets.items()}, []
        for offer in best_first:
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
        passes, credits = valuation.odds.run(skill, brief.pack.world[world].risk, lent)
        values, free = self._fates(brief, valuation, crew, world), brief.pack.rules.free_rerolls
        chances = valuation.odds.fates(free + escort)
        failing = sum(chances[fate] * values[fate] for fate in Fate)
        if escort:
            failing -= valuation.odds.fates(free)[Fate.CAPTURED] * valuation.fighter
        return credits * valuation.credit + passes * values[Fate.VICTORY] + (1 - passes) * failing

    def _fates(
        self, brief: Briefing, valuation: Valuation, crew: Crew, world: str
    ) -> dict[Fate, float]:
        """The worth of each fate. A capture also loses an officer's action or a rich credit."""
        credits = (crew.smuggler in brief.posts.values()) + brief.characters[crew.smuggler].rich
        values = {fate: valuation.fate(fate, credits * valuation.credit) for fate in Fate}
        haul = valuation.haul(world, brief.face_up.get(world), brief.ships[crew.ship].hold)
        return values | {Fate.VICTORY: haul}


def _sees_next_deal(brief: Briefing, held: Held) -> bool:
    card = brief.pack.card[held.card]
    return card.term is None or held.bought + card.term - card.lasts > brief.round


def _cheapens(card: Card) -> bool:
    """Whether buying a card may lower a cost at once, so that it is bought before the others."""
    effect = card.signing if card.kind is Kind.CONTRACT else card.effect
    return card.kind is not Kind.GOODS and any(
        change.dial == "cost" and not change.raises for change in (effect.does if effect else ())
    )
