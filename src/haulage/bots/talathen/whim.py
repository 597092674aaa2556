"""`random`: any choice that the rules allow. It is the floor that the others are measured from."""

from collections.abc import Sequence
from random import Random

from haulage.bots.talathen import means
from haulage.talathen.briefing import Briefing
from haulage.talathen.orders import Buy, Decline, Fulfil, Order, Pay, Send
from haulage.talathen.phases.commanders import price_of, raisable
from haulage.talathen.state import Action, Deed, Items


class Whim:
    def action(self, brief: Briefing, officer: str, whim: Random) -> Action | None:
        return whim.choice(brief.actions[officer])

    def settle(self, brief: Briefing, offer: Deed, whim: Random) -> Order:
        resources = raisable(brief, offer.action)
        whim.shuffle(resources)
        if offer.action is Action.OVERTIME:
            return means.overtime(brief, offer, resources)
        for resource in [None] if offer.action is Action.INVEST else resources[:1]:
            if (
                price_of(brief, offer.roll, resource).credits <= brief.treasury
                and whim.random() < 0.5
            ):
                return Pay(offer.officer, resource)
        return Decline(offer.officer)

    def sends(self, brief: Briefing, whim: Random) -> Sequence[Send]:
        worlds = means.open_worlds(brief)
        whim.shuffle(worlds)
        return means.escorted(brief, list(zip(means.crews(brief), worlds, strict=False)))

    def rerolls(self, brief: Briefing, smuggler: str, whim: Random) -> bool:
        return whim.random() < 0.5

    def purchases(self, brief: Briefing, whim: Random) -> Sequence[Buy | Fulfil]:
        offers = means.offers(brief)
        whim.shuffle(offers)
        return means.fulfillable(brief)[:1] or means.basket(brief, offers)

    def kept(self, brief: Briefing) -> Items:
        return {}
