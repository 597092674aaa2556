"""`adviser`: makes each choice by what it is expected to add in the rounds that are left."""

from collections import Counter
from collections.abc import Sequence
from operator import attrgetter
from random import Random
from typing import NamedTuple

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
from haulage.talathen.phases.commanders import price_of, raisable
from haulage.talathen.pools import lent_to_runs
from haulage.talathen.state import Action, Deed, Held, Items, less
from haulage.talathen.worlds import Fate

PATIENCE = 0.97  # a saved credit may not find as good a bargain


class _Ranked(NamedTuple):
    """An offer. These sort by their claim to room in a hold, and `urgency` by that to credits."""

    forgone: float
    lot: float
    urgency: tuple[bool, bool, float]
    offer: Offer


class Adviser:
    def __init__(self, objective: Objective) -> None:
        self._valuations = Valuations(objective)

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
        values, resources = self.valuation(brief).values, raisable(brief, offer.action)
        if offer.action is Action.OVERTIME:
            wanted = self._wanted(brief, Appraisal(brief, self._valuations))
            resources.sort(
                key=lambda key: (wanted[key] <= brief.manufacturing[key], -values.margins[key])
            )
            return options.overtime(brief, offer, resources)
        gains: dict[str | None, float] = {None: values.investment}
        if offer.action is Action.IMPROVE:
            gains = {key: values.margins[key] * values.later for key in resources}
        profits = {
            key: gain - price * values.credit
            for key, gain in gains.items()
            if (price := price_of(brief, offer.roll, key).credits) <= brief.treasury
        }
        if not profits or max(profits.values()) <= 0:
            return Decline(offer.officer)
        return Pay(offer.officer, max(profits, key=profits.__getitem__))

    def sends(self, brief: Briefing, rng: Random) -> Sequence[Send]:
        """The runs to fly: the best pairing of a crew and a world first, while any pays."""
        valuation, crews, pack = self.valuation(brief), options.crews(brief), brief.pack
        escort = len(options.spare_fighters(brief)) // max(len(crews), 1)
        lent = lent_to_runs(brief.support, brief.edges, brief.round)
        # With an escort, a capture on the die costs a fighter.
        chance = valuation.values.odds.fates(pack.rules.free_rerolls)[Fate.CAPTURED]
        shot_down = chance * valuation.fighter if escort else 0
        worlds = [(w, pack.world[w].risk, brief.face_up.get(w)) for w in options.open_worlds(brief)]
        pairings = []
        for crew in crews:
            saved, loss = valuation.failure(escort, _duties(brief, valuation, crew.smuggler))
            skill, hold = brief.characters[crew.smuggler].smuggling, brief.ships[crew.ship].hold
            terms = valuation.run_terms(skill, lent, saved, loss - shot_down)
            for world, risk, face_up in worlds:
                own, through = terms[risk]
                if (value := own + through * valuation.haul(world, face_up, hold)) > 0:
                    pairings.append((value, rng.random(), crew, world))
        plans: dict[Crew, str] = {}
        for _, _, crew, world in sorted(pairings, reverse=True):
            if crew not in plans and world not in plans.values():
                plans[crew] = world
        risks = {key: pack.rules.risk.of(pack.world[key].risk) for key in plans.values()}
        return options.escorted(brief, sorted(plans.items(), key=lambda plan: -risks[plan[1]]))

    def rerolls(self, brief: Briefing, smuggler: str, rng: Random) -> bool:
        valuation, run = self.valuation(brief), brief.runs[smuggler]
        duties, hold = _duties(brief, valuation, smuggler), brief.ships[run.ship].hold
        values = {fate: valuation.fate(fate, duties) for fate in Fate}
        values[Fate.VICTORY] = valuation.haul(run.world, brief.face_up.get(run.world), hold)
        chances = valuation.values.odds.fates(run.free_rerolls + sum(run.escort.values()) - 1)
        price = 0 if run.free_rerolls else valuation.fighter
        again = sum([chances[fate] * value for fate, value in values.items()]) - price
        return again > values[options.fate_shown(brief, smuggler)]

    def purchases(self, brief: Briefing, rng: Random) -> Sequence[Buy | Fulfil]:
        appraisal = Appraisal(brief, self._valuations)
        for order in options.fulfillable(brief):
            held = next(held for held in brief.contracts if held.card == order.card)
            if appraisal.fulfilling(held) > 0 or self._repays_now(brief, appraisal, held):
                return [order]
        if saved := self._set_aside(brief, appraisal):
            brief = brief._replace(treasury=max(0, brief.treasury - saved))
        if not (offers := options.offers(brief)):
            return []
        kept, values = self._wanted(brief, appraisal), appraisal.valuation.values
        wanted = less(kept, brief.stockpile)
        worthwhile = []
        for offer in offers:
            market, key, card = offer
            worth = appraisal.worth(key, market)
            pays = worth > PATIENCE * values.saved_credit * card.cost
            if key in wanted or (pays and self._can_meet(brief, offer)):
                surplus = max(0, worth - values.credit * card.cost)
                urgency = not _cheapens(card), key not in wanted, -worth / (card.cost or 0.1)
                worthwhile.append(_Ranked(-surplus, rng.random(), urgency, offer))
        best_first = sorted(self._with_room(brief, sorted(worthwhile)), key=attrgetter("urgency"))
        chosen = [each.offer for each in best_first]
        return options.basket(brief, chosen, lambda o: appraisal.offer(o.key, o.market).chosen)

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
        if not (offer.card.asks or offer.card.upkeep):
            return True
        asks = offer.card.asks.cards if offer.card.asks else {}
        upkeep = offer.card.upkeep.cards if offer.card.upkeep else {}
        return upkeep.keys() <= brief.pack.resources.keys() and all(
            brief.pack.card[key].deck is Deck.BASIC or brief.stockpile.get(key, 0) >= count
            for key, count in asks.items()
        )

    def _with_room(self, brief: Briefing, best_first: list[_Ranked]) -> list[_Ranked]:
        room, chosen = {key: on_sale.room for key, on_sale in brief.markets.items()}, []
        for ranked in best_first:
            market, _, card = ranked.offer
            left = room[market] if card.kind is Kind.GOODS else None
            if left != 0:
                chosen.append(ranked)
            if left:
                room[market] = left - 1
        return chosen


def _duties(brief: Briefing, valuation: Valuation, smuggler: str) -> float:
    """What a capture also loses in each round: an officer's action, or a rich player's credit."""
    return ((smuggler in brief.posts.values()) + brief.characters[smuggler].rich) * valuation.credit


def _sees_next_deal(brief: Briefing, held: Held) -> bool:
    card = brief.pack.card[held.card]
    return card.term is None or held.bought + card.term - card.lasts > brief.round


def _cheapens(card: Card) -> bool:
    """Whether buying a card may lower a cost at once, so that it is bought before the others."""
    effect = card.signing if card.kind is Kind.CONTRACT else card.effect
    return card.kind is not Kind.GOODS and any(
        change.dial == "cost" and not change.raises for change in (effect.does if effect else ())
    )
