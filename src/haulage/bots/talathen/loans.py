"""Loans, and the debts that they leave when a campaign ends. The lab counts those as paid."""

from haulage.bots.talathen.folding import folded
from haulage.bots.talathen.options import deals_held
from haulage.talathen.cards import Asks, Card, Effect
from haulage.talathen.pack import Pack


def is_loan(pack: Pack, card: Card) -> bool:
    return folded(pack, card.signing).credits > 0


def debt(pack: Pack, card: Card, rounds_left: int) -> int:
    """The credits that a loan bought now would still owe when the campaign ends."""
    if not card.term or card.term < rounds_left or not is_loan(pack, card):
        return 0
    unpaid = deals_held(card, card.term) - deals_held(card, rounds_left)
    return unpaid * _instalment(pack, card) + _last_payment(pack, card)


def cost_of(pack: Pack, taken: Asks | None) -> int:
    """What a card asks or takes as upkeep, with cards at their cost."""
    if taken is None:
        return 0
    return taken.credits + sum(n * pack.card[key].cost for key, n in taken.cards.items())


def _instalment(pack: Pack, card: Card) -> int:
    """What a loan takes at each deal. An upkeep that buys something is no debt."""
    effect = folded(pack, None if card.asks else card.effect)
    if any(getattr(effect, part) for part in Effect.model_fields.keys() - {"credits", "gm"}):
        return 0
    return max(0, cost_of(pack, card.upkeep) - effect.credits)


def _last_payment(pack: Pack, card: Card) -> int:
    """What a loan takes when its term ends. With no penalty, nothing need be paid."""
    if card.asks and card.otherwise:
        return cost_of(pack, card.asks)
    return max(0, -folded(pack, card.otherwise).credits)
