"""`random`: any choice that the rules allow. It is the floor that the others are measured from."""

from collections.abc import Sequence
from random import Random

from haulage.bots.talathen import options
from haulage.bots.talathen.targets import Chosen, by_lot
from haulage.talathen.briefing import Briefing
from haulage.talathen.cards import Card
from haulage.talathen.orders import Buy, Decline, Fulfil, Order, Pay, Send
from haulage.talathen.phases.commanders import price_of, raisable
from haulage.talathen.state import Action, Deed, Items


class RandomPlay:
    def action(self, brief: Briefing, officer: str, rng: Random) -> Action | None:
        return rng.choice(brief.actions[officer])

    def settle(self, brief: Briefing, offer: Deed, rng: Random) -> Order:
        resources = raisable(brief, offer.action)
        rng.shuffle(resources)
        if offer.action is Action.OVERTIME:
            return options.overtime(brief, offer, resources)
        for resource in [None] if offer.action is Action.INVEST else resources[:1]:
            if (
                price_of(brief, offer.roll, resource).credits <= brief.treasury
                and rng.random() < 0.5
            ):
                return Pay(offer.officer, resource)
        return Decline(offer.officer)

    def sends(self, brief: Briefing, rng: Random) -> Sequence[Send]:
        worlds = options.open_worlds(brief)
        rng.shuffle(worlds)
        return options.escorted(brief, list(zip(options.crews(brief), worlds, strict=False)))

    def rerolls(self, brief: Briefing, smuggler: str, rng: Random) -> bool:
        return rng.random() < 0.5

    def purchases(self, brief: Briefing, rng: Random) -> Sequence[Buy | Fulfil]:
        offers = options.offers(brief)
        rng.shuffle(offers)
        choose = options.choose_by_lot(brief, rng)
        return options.fulfillable(brief)[:1] or options.basket(brief, offers, choose)

    def targets(self, brief: Briefing, card: Card, rng: Random) -> Chosen:
        return by_lot(brief, card.needs, rng)

    def kept(self, brief: Briefing) -> Items:
        return {}
