"""Any policy, with the standing requests served first. While there is none, it is that policy."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from haulage.bots.talathen import options, requests
from haulage.bots.talathen.folding import folded
from haulage.bots.talathen.objective import Objective
from haulage.bots.talathen.routine import Policy
from haulage.bots.talathen.targets import Chosen
from haulage.talathen.briefing import Briefing
from haulage.talathen.cards import Card, Kind
from haulage.talathen.orders import Buy, Fulfil, Order, Pay, Produce, Send
from haulage.talathen.pack import Pack
from haulage.talathen.phases.commanders import base_price, price_of, raisable
from haulage.talathen.state import Action, Deed, Items, less


class Serving:
    def __init__(self, policy: Policy, objective: Objective) -> None:
        self._policy, self._objective = policy, objective

    def action(self, brief: Briefing, officer: str, rng: Random) -> Action | None:
        """Make more of a resource that is short, unless credits are short too."""
        own, open = self._policy.action(brief, officer, rng), brief.actions[officer]
        if not (brief.requests and Action.OVERTIME in open and (short := _unmade(brief))):
            return own
        overtime = own if brief.raised.issuperset(short) else Action.OVERTIME
        if Action.INVEST not in open:  # The Head of Manufacturing can raise no credits.
            return overtime
        if (spare := _spare_credits(brief)) < 0:
            return own or overtime
        price = base_price(brief.pack.rules, Action.IMPROVE, brief.manufacturing[short[0]])
        return Action.IMPROVE if price <= spare and self._has_later(brief) else overtime

    def settle(self, brief: Briefing, offer: Deed, rng: Random) -> Order:
        own = self._policy.settle(brief, offer, rng)
        if not brief.requests or offer.action is Action.INVEST:
            return own
        allowed = raisable(brief, offer.action)
        if not (short := [key for key in _unmade(brief) if key in allowed]):
            return own
        if offer.action is Action.OVERTIME:
            usual = own.resources if isinstance(own, Produce) else ()
            return options.overtime(brief, offer, list(dict.fromkeys([*short, *usual])))
        most = _spare_credits(brief) if self._has_later(brief) else -1
        if isinstance(own, Pay):
            most = max(most, price_of(brief, offer.roll, own.resource).credits)
        afforded = (key for key in short if price_of(brief, offer.roll, key).credits <= most)
        return next((Pay(offer.officer, key) for key in afforded), own)

    def sends(self, brief: Briefing, rng: Random) -> Sequence[Send]:
        """The policy's runs, with the first ones turned to the worlds that show a wanted card."""
        own = self._policy.sends(brief, rng)
        if not (brief.requests and (wanted := _wanted_worlds(brief))):
            return own
        idle = (
            Send(smuggler, "", ship)
            for smuggler, ship in options.crews(brief)
            if all(smuggler != send.smuggler and ship != send.ship for send in own)
        )
        unvisited = [world for world in wanted if all(world != send.world for send in own)]
        sends = []
        for send in (*own, *idle):
            if unvisited and send.world not in wanted and brief.ships[send.ship or ""].hold:
                sends.append(replace(send, world=unvisited.pop(0)))
            elif send.world:
                sends.append(send)
        return sends

    def rerolls(self, brief: Briefing, smuggler: str, rng: Random) -> bool:
        return self._policy.rerolls(brief, smuggler, rng)

    def purchases(self, brief: Briefing, rng: Random) -> Sequence[Buy | Fulfil]:
        """First for the requests that can be met now, then what earns credits, then for the other
        requests. The policy has what is left."""
        if not brief.requests:
            return self._policy.purchases(brief, rng)
        buys, others = list[Buy](), []
        for missing in requests.unmet(brief).values():
            provision = requests.provide(brief, missing)
            if provision.lacking:
                others.append(missing)
            else:
                buys, brief = buys + provision.buys, provision.left
        if buys:
            return buys
        if others and (earning := self._earning(brief, rng)):
            return earning
        for missing in others:
            more, _, brief = requests.provide(brief, missing)
            buys += more
        return buys or self._policy.purchases(brief, rng)

    def targets(self, brief: Briefing, card: Card, rng: Random) -> Chosen:
        return self._policy.targets(brief, card, rng)

    def kept(self, brief: Briefing) -> Items:
        own = self._policy.kept(brief)
        if not (own and brief.requests):
            return own
        return Counter(own) & Counter(less(brief.stockpile, requests.all_lacking(brief)))

    def _has_later(self, brief: Briefing) -> bool:
        return brief.round < self._objective.last

    def _earning(self, brief: Briefing, rng: Random) -> Sequence[Buy | Fulfil]:
        """What the policy would do if only the cards that earn credits were on sale."""
        pack = brief.pack
        markets = {
            name: market._replace(
                cards={key: n for key, n in market.cards.items() if _earns(pack, pack.card[key])}
            )
            for name, market in brief.markets.items()
        }
        return self._policy.purchases(brief._replace(markets=markets), rng)


def _earns(pack: Pack, card: Card) -> bool:
    """Whether a card brings credits or income, and asks for nothing in return."""
    if card.kind is Kind.GOODS or card.asks:
        return False
    effects = folded(pack, card.effect), folded(pack, card.signing)
    return any(effect.credits > 0 or effect.income > 0 for effect in effects)


def _to_buy(brief: Briefing) -> Items:
    return less(requests.all_lacking(brief), brief.stockpile)


def _spare_credits(brief: Briefing) -> int:
    """What the treasury would hold after paying for all that the requests lack."""
    lacking = less(requests.all_lacking(brief), requests.cards_of(brief.stockpile))
    return brief.treasury - requests.price(brief.pack, lacking)


def _unmade(brief: Briefing) -> list[str]:
    """The resources of which the requests lack more than this round has made."""
    return [
        key
        for key, count in _to_buy(brief).items()
        if key in brief.manufacturing and count > brief.manufacturing[key] + (key in brief.raised)
    ]


def _wanted_worlds(brief: Briefing) -> list[str]:
    """The worlds, still open to a run, whose face-up card a request lacks. The safest is first."""
    pack, lacking, wanted = brief.pack, dict(_to_buy(brief)), []
    showing = [key for key in options.open_worlds(brief) if brief.face_up.get(key) in lacking]
    for world in sorted(showing, key=lambda key: pack.rules.risk.of(pack.world[key].risk)):
        if lacking[card := brief.face_up[world]]:
            lacking[card] -= 1
            wanted.append(world)
    return wanted
