"""What might get a card bought, for each cause of its not being."""

from collections.abc import Sequence
from functools import partial
from math import ceil, floor

from haulage.bots.talathen.objective import worth
from haulage.core.words import counted
from haulage.lab.report import Remedies, Remedy
from haulage.lab.talathen.findings.remedies import (
    distinct,
    leaving_out,
    local_boxes,
    new_numbers,
    setting,
    together,
)
from haulage.lab.talathen.findings.sales import RARELY, Sales, least_bought, rate, reached
from haulage.lab.talathen.findings.unbought import Cause
from haulage.talathen.cards import Card, Kind

STEPS = (1, 2 / 3, 1 / 3)  # of the price at which a card should just sell
HOPELESS = (Cause.NO_TARGET, Cause.ASKS, Cause.USELESS)  # No number mends these.
BY_REACH = (*HOPELESS, Cause.LOCKED, Cause.WAITING)  # They are measured by `reached`.


def remedies(sales: Sales, cause: Cause, cards: Sequence[Card]) -> Remedies:
    measure = partial(reached if cause in BY_REACH else least_bought, cards)
    if cause in HOPELESS:
        return Remedies([leaving_out(cards)], measure, lambda share: not share.value)
    options = distinct(_option(sales, cause, cards, step) for step in STEPS)
    return Remedies(options, measure, lambda share: share.low > RARELY)


def _option(sales: Sales, cause: Cause, cards: Sequence[Card], step: float) -> Remedy:
    written = sales.evidence.written
    match cause:
        case Cause.LOCKED:
            assets = {asset.key: asset for card in cards for asset in sales.missing(card)}
            return together(*(_on_sale(sales, asset, step) for asset in assets.values()))
        case Cause.NO_ROOM | Cause.HOLDS:  # A hold cannot be set on a running campaign.
            return together(
                *(local_boxes(deck, 1) for deck in dict.fromkeys(c.deck for c in cards))
            )
        case Cause.UPKEEP:
            return together(*(_less_upkeep(card, step) for card in cards))
        case Cause.WORTHLESS | Cause.NO_WORTH:
            usual = rate(sales.bargains[0]) if sales.bargains else 1
            worths = {card.key: max(1, ceil(card.cost * usual / step)) for card in cards}
            return new_numbers(written, "worth", worths)
        case _:
            return new_numbers(written, "cost", {c.key: _price(sales, c, step) for c in cards})


def _price(sales: Sales, card: Card, step: float) -> int:
    """A lower cost: a part of the most that the command would pay, and could."""
    most: float = ceil(sales.value(card)) - 1
    if card.kind is Kind.GOODS and sales.bargains:
        most = min(sales.value(card), worth(card) / rate(sales.bargains[0]))
    least = min(1, card.cost - 1) if step == 1 else 0  # A card is given away only as a last resort.
    return max(0, least, floor(step * min(most, sales.means, card.cost - 1)))


def _on_sale(sales: Sales, asset: Card, step: float) -> Remedy:
    cost = asset.cost if step == 1 else _price(sales, asset, step)
    settings = setting(asset, "cost", cost), setting(asset, "copies", asset.copies or 1)
    sale = Remedy(f"{asset.name} on sale at a cost of {cost}", settings)
    return sale if asset.deck in sales.decks_reached else together(sale, local_boxes(asset.deck, 1))


def _less_upkeep(card: Card, step: float) -> Remedy:
    credits = floor((step - STEPS[-1]) * (card.upkeep.credits if card.upkeep else 0))
    words = f"an upkeep of {counted(credits, 'credit')} for {card.name}"
    return Remedy(words, (setting(card, "upkeep.credits", credits),))
