"""Each card's price beside its cost: whether it is a bargain or a dud, and what to bear in mind."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from math import floor

from haulage.bots.talathen.loans import debt
from haulage.core.json_files import Json
from haulage.core.schema import LARGEST_NUMBER
from haulage.core.words import listed
from haulage.lab.intervals import Estimate
from haulage.lab.report import FEWEST_GAMES
from haulage.lab.talathen.prices.break_even import BreakEven
from haulage.lab.talathen.prices.card_parts import lacks_worth, ordinary_goods, unvalued
from haulage.lab.talathen.prices.reruns import Span
from haulage.talathen.cards import Card, Deck
from haulage.talathen.pack import Pack

CLOSE = 0.5  # credits. A price that is nearer than this rounds to the cost.
NARROW = 2  # credits. An interval that is wider than this and the cost shows no cost to be fair.


class Judgement(StrEnum):
    """How a card's cost stands to its price, in the order in which cards are listed."""

    BARGAIN = "bargain"
    DUD = "dud"
    DEAR = "dear"  # on the whole, though perhaps not early or late in a campaign
    UNSURE = "unsure"
    UNJUDGED = "unjudged"  # in part beyond the lab, and no bargain without that part
    FAIR = "fair"
    ORDINARY = "ordinary"  # goods that are off their price only as the pack's others are
    NO_WORTH = "no-worth"
    UNPRICED = "unpriced"


MISPRICED = (Judgement.BARGAIN, Judgement.DUD, Judgement.DEAR)


@dataclass(frozen=True)
class Priced:
    card: Card  # as it is written
    fair: Estimate
    early: Estimate
    late: Estimate
    judgement: Judgement
    firm: bool  # whether the rules or enough reruns stand behind the price
    unvalued: Sequence[str]
    notes: Sequence[str]

    @property
    def new_cost(self) -> int | None:
        """The cost to try, if the present one is surely wrong."""
        cost = min(max(0, floor(self.fair.value + 0.5)), LARGEST_NUMBER)
        wrong = self.judgement in MISPRICED and not self.unvalued
        return cost if wrong and cost != self.card.cost else None

    @property
    def changes(self) -> bool:
        """Whether the early and the late price surely differ, by a credit or more."""
        lower, higher = sorted((self.early, self.late))
        apart = lower.high < higher.low and higher.value - lower.value >= 1
        return apart and self.firm and self.judgement is not Judgement.NO_WORTH

    def written(self) -> Json:
        return {
            "name": self.card.name,
            "cost": self.card.cost,
            "fair": self.fair.value,
            "interval": [self.fair.low, self.fair.high] if self.fair.games else [0, 0],
            "early": _value(self.early),
            "late": _value(self.late),
            "verdict": self.judgement.value,
            "new_cost": self.new_cost,
            "note": " ".join(self.notes),
        }


def price_list(found: BreakEven, written: Pack, cards: Sequence[Card]) -> list[Priced]:
    ordinary = ordinary_goods(written)
    return [_priced(found, written, card, len(cards), card.key in ordinary) for card in cards]


def times_to_buy(card: Card, early: Estimate, late: Estimate) -> list[Span]:
    """The parts of a campaign in which a card may repay its cost."""
    prices = {Span.EARLY: early, Span.LATE: late}
    return [span for span, price in prices.items() if price.games and price.high >= card.cost]


def _priced(found: BreakEven, written: Pack, card: Card, among: int, ordinary: bool) -> Priced:
    fair, early, late = (found.price(card, span) for span in Span)
    firm = fair.low == fair.high or (found.tally.games >= FEWEST_GAMES and not found.idle)
    left_out = unvalued(written, card)
    times = times_to_buy(card, early, late)
    judgement = _judgement(card, fair, found.price(card, among=among), times, firm)
    if left_out and judgement not in (Judgement.BARGAIN, Judgement.NO_WORTH, Judgement.UNPRICED):
        judgement = Judgement.UNJUDGED
    if ordinary and firm and judgement is not Judgement.FAIR:
        judgement = Judgement.ORDINARY
    notes = list(_notes(written, card, judgement, left_out))
    return Priced(card, fair, early, late, judgement, firm, left_out, notes)


def _judgement(
    card: Card, fair: Estimate, price: Estimate, times: Sequence[Span], firm: bool
) -> Judgement:
    """`price` is `fair` with an interval that allows for the number of cards."""
    if lacks_worth(card):
        return Judgement.NO_WORTH
    if not price.games:
        return Judgement.UNPRICED
    if firm and abs(price.value - card.cost) < CLOSE and _is_narrow(fair, card):
        return Judgement.FAIR
    if not (firm and price.excludes(card.cost)):
        return Judgement.UNSURE
    if price.value > card.cost:
        return Judgement.BARGAIN
    return Judgement.DEAR if times else Judgement.DUD


def _is_narrow(price: Estimate, card: Card) -> bool:
    return price.high - price.low <= max(card.cost, NARROW)


def _notes(
    written: Pack, card: Card, judgement: Judgement, left_out: Sequence[str]
) -> Iterator[str]:
    if judgement is Judgement.NO_WORTH:
        yield "It states no Worth, so its own cost stands in for one, and it has no price to find."
    if judgement is Judgement.UNPRICED:
        cause = " It may have lacked anything to choose." if card.needs else ""
        yield f"It could not be tried in these campaigns.{cause}"
    if left_out:
        yield f"The lab cannot value {listed(left_out, 'or')}."
    if card.requires:
        names = listed(written.card[key].name for key in card.requires)
        yield f"It requires {names}, which its price leaves aside."
    if debt(written, card, 0) > 0:
        yield "A debt that outlasts the campaign is counted as paid."
    if not card.copies and card.deck is not Deck.BASIC:
        yield "It has no copies, so it is never dealt."


def _value(price: Estimate) -> float | None:
    return price.value if price.games else None
