"""The course of a round, which is the same whatever the policy. A policy makes the choices."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Protocol, assert_never

from haulage.bots.talathen.options import givers
from haulage.bots.talathen.requests import meetings
from haulage.bots.talathen.targets import Chosen, can_choose
from haulage.talathen import orders
from haulage.talathen.briefing import Briefing
from haulage.talathen.cards import Card, Kind
from haulage.talathen.keys import CREDITS
from haulage.talathen.orders import Order
from haulage.talathen.phases.staff import MOST_EFFECTS_AT_ONCE
from haulage.talathen.setup import Post
from haulage.talathen.state import Action, Deed, Items, Phase, Stage

DEAL, NEXT = orders.Deal(), orders.Next()
ACTING_ORDER = (Post.FINANCES, Post.DIRECTOR, Post.MANUFACTURING)


class Policy(Protocol):
    """A way to make a campaign's choices. It remembers nothing, so it can take over at any time."""

    def action(self, brief: Briefing, officer: str, rng: Random) -> Action | None:
        """One of the officer's open actions, or none."""

    def settle(self, brief: Briefing, offer: Deed, rng: Random) -> Order:
        """Pay, produce or decline."""

    def sends(self, brief: Briefing, rng: Random) -> Sequence[orders.Send]: ...

    def rerolls(self, brief: Briefing, smuggler: str, rng: Random) -> bool: ...

    def purchases(self, brief: Briefing, rng: Random) -> Sequence[orders.Buy | orders.Fulfil]:
        """What to buy or fulfil next. It is asked again until there is nothing."""

    def targets(self, brief: Briefing, card: Card, rng: Random) -> Chosen:
        """The choice for a card that the chief of staff spends."""

    def kept(self, brief: Briefing) -> Items:
        """The cards to hold back from the chief of staff."""


def next_orders(policy: Policy, brief: Briefing, rng: Random) -> Sequence[Order]:
    """The next orders: as many as can be given without seeing what comes of them."""
    match brief.phase:
        case Phase.REPLENISH:
            return list(_spending(policy, brief, rng, DEAL))
        case Phase.COMMANDERS:
            return [_command(policy, brief, rng)]
        case Phase.SMUGGLERS:
            return list(_smuggling(policy, brief, rng)) or [NEXT]
        case Phase.PURCHASES:
            return [NEXT] if brief.command_done else _buying(policy, brief, rng) or [NEXT]
        case Phase.STAFF:
            return _handing_over(policy, brief)
        case Phase.END:
            return list(_spending(policy, brief, rng, NEXT))
    assert_never(brief.phase)


def _command(policy: Policy, brief: Briefing, rng: Random) -> Order:
    for offer in brief.offers:
        return policy.settle(brief, offer, rng)
    for post in ACTING_ORDER:
        officer = brief.posts.get(post, "")
        if officer in brief.actions and (action := policy.action(brief, officer, rng)):
            return orders.Act(action, officer)
    return NEXT


def _smuggling(policy: Policy, brief: Briefing, rng: Random) -> Iterator[Order]:
    """The orders for the runs. Those already assigned are flown as they stand."""
    if brief.unoffered:
        yield orders.Offer(brief.unoffered)
    sends = policy.sends(brief, rng) if brief.assigning else ()
    yield from sends
    yield from (orders.Smuggle(send.smuggler) for send in sends)
    for smuggler, run in brief.runs.items():
        if run.stage is Stage.PLANNED:
            yield orders.Smuggle(smuggler)
        elif run.stage is Stage.FAILED:
            yield orders.Despair(smuggler)
        elif run.stage is Stage.DESPAIRING:
            again = (run.free_rerolls or run.escort) and policy.rerolls(brief, smuggler, rng)
            yield orders.Reroll(smuggler) if again else orders.Accept(smuggler)
        if run.stage in (Stage.FAILED, Stage.DESPAIRING) and _unsettling(brief):
            return


def _unsettling(brief: Briefing) -> bool:
    """Whether one run's despair result could change another run."""
    return any(f.effect and (f.effect.does or f.effect.fighters) for f in brief.pack.despair)


def _buying(policy: Policy, brief: Briefing, rng: Random) -> Sequence[Order]:
    """The orders to buy, once rich players have given the command all that they have."""
    gifts = [
        orders.Donate(held[CREDITS], player)
        for player, held in brief.purses.items()
        if held.get(CREDITS) and player in givers(brief)
    ]
    return gifts or policy.purchases(brief, rng)


def _handing_over(policy: Policy, brief: Briefing) -> Sequence[Order]:
    """The orders for the players' own goods, then for the requests, and then for the rest."""
    own = [
        orders.Hand(cards, player)
        for player, held in brief.purses.items()
        if (cards := _goods(brief, held, {}))
    ]
    if own:
        return own
    if brief.requests and (met := list(meetings(brief))):
        return met
    cards = _goods(brief, brief.stockpile, policy.kept(brief))
    return [orders.Hand(cards), NEXT] if cards else [NEXT]


def _goods(brief: Briefing, items: Items, kept: Items) -> Items:
    return {
        key: count - kept.get(key, 0)
        for key, count in items.items()
        if key != CREDITS and count > kept.get(key, 0) and brief.pack.card[key].kind is Kind.GOODS
    }


def _spending(policy: Policy, brief: Briefing, rng: Random, then: Order) -> Iterator[Order]:
    """The orders that use up the chief of staff's cards, so that none is counted twice.

    A card with changes is spent alone, since it may alter what he holds and what to choose next.
    """
    plain, held = {}, _goods(brief, brief.staff, {})
    for key in held:
        if (card := brief.pack.card[key]).effect and card.effect.does:
            chooses = card.needs and can_choose(brief, card.needs)
            chosen = policy.targets(brief, card, rng) if chooses else ()
            yield orders.Spend({key: 1}, "the war", chosen)
            return
    for key, count in held.items():
        if not brief.pack.card[key].effect:
            plain[key] = count
            continue
        for spent in range(0, count, MOST_EFFECTS_AT_ONCE):
            yield orders.Spend({key: min(count - spent, MOST_EFFECTS_AT_ONCE)}, "the war")
    if brief.requests and (asked := sum(r.held.get(CREDITS, 0) for r in brief.requests.values())):
        plain[CREDITS] = asked
    if plain:
        yield orders.Spend(plain, "the war")
    yield then
