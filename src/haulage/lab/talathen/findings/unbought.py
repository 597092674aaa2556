"""Why the adviser does not buy a card."""

from enum import Enum
from typing import NamedTuple

from haulage.bots.talathen.folding import folded
from haulage.bots.talathen.objective import worth
from haulage.bots.talathen.prospects import UNVALUED
from haulage.bots.talathen.targets import candidates
from haulage.core.words import counted, listed
from haulage.lab.talathen.findings.sales import Sales, rate
from haulage.talathen.cards import Card, Deck, Effect, Kind
from haulage.talathen.dials import NOUNS
from haulage.talathen.pack import Pack
from haulage.talathen.phases.purchases import picks_to_buy

CARD_KINDS = ("card", "goods", "priced")  # of target. The markets bring more of these.


class Cause(Enum):
    """A cause, in the words for several cards."""

    LOCKED = "each requires an asset that is never for sale"
    WAITING = "each requires an asset that the command never buys"
    NO_TARGET = "each needs something to act on that the campaign starts without"
    ASKS = "each asks for goods that are never for sale"
    NO_ROOM = "they are sold only on worlds, and no ship starts with any room in its hold"
    TREASURY = "in most campaigns the command never has as much as they cost"
    WORTHLESS = "they are worth 0"
    NO_WORTH = "they state no worth, so each counts only its cost, while other goods count more"
    DEAR = "none is worth more than it costs"
    CROWDED = "better bargains take the credits first"
    HOLDS = "they are sold only on worlds, where better bargains fill the holds"
    POOR = "what each brings does not repay its cost"
    UPKEEP = "their upkeep takes all that they bring"
    USELESS = "they would do the command no good, even for free"
    NO_NEED = "they would gain nothing at the start, and seldom enough later"
    TOO_LATE = "they need time to pay, and the playtest is shorter than a usual campaign"
    SPARE = "they give credits for goods, and the command has credits to spare"
    UNPLANNED = "they ask for goods other than resources, which the adviser does not plan to buy"
    UNKNOWN = "their costs seem fair, and the lab cannot say why"


NOTED = (  # These show no fault in the card.
    Cause.WAITING,
    Cause.NO_NEED,
    Cause.TOO_LATE,
    Cause.SPARE,
    Cause.UNPLANNED,
    Cause.UNKNOWN,
)


class Reason(NamedTuple):
    cause: Cause
    words: str  # for this card alone


def requirement(sales: Sales, card: Card) -> Reason | None:
    """What a card requires in vain, if anything."""
    missing = sales.missing(card)
    if absent := [asset.name for asset in missing if not sales.for_sale(asset)]:
        verb = "are" if absent[1:] else "is"
        return Reason(Cause.LOCKED, f"it requires {listed(absent)}, which {verb} never for sale")
    if missing:
        names = listed(asset.name for asset in missing)
        return Reason(Cause.WAITING, f"it requires {names}, which the command never buys")
    return None


def obstacle(sales: Sales, card: Card) -> Reason | None:
    """What keeps a card within reach from being bought, whatever it is worth."""
    brief, away = sales.evidence.opening, sales.only_on_worlds(card)
    for need in picks_to_buy(card, at_world=away):
        if need.kind not in CARD_KINDS and not candidates(brief, need):
            words = f"it needs a {NOUNS[need.kind]} to act on, and the campaign starts with none"
            return Reason(Cause.NO_TARGET, words)
    for goods in _goods_asked(sales.pack, card):
        if not sales.for_sale(goods):
            return Reason(Cause.ASKS, f"it asks for {goods.name}, which is never for sale")
    if card.kind is Kind.GOODS and away and not any(ship.hold for ship in brief.ships.values()):
        words = "it is sold only on worlds, and no ship starts with any room in its hold"
        return Reason(Cause.NO_ROOM, words)
    if card.cost > (most := sales.tally.most("most to spend")[0]):
        words = f"it costs {card.cost}, and the command never has more than {most:.0f} to spend"
        return Reason(Cause.TREASURY, words)
    return None


def unvalued(card: Card) -> str:
    """What the lab puts no worth on, in a card as written. A stated worth covers all of goods."""
    if card.kind is Kind.GOODS and card.worth:
        return ""
    effects = card.effects.values()
    parts = ["free text" for effect in effects if effect.gm]
    parts += filter(None, (UNVALUED.get(c.dial) for effect in effects for c in effect.does))
    return listed(dict.fromkeys(parts), "or") if parts else ""


def is_money(pack: Pack, card: Card) -> bool:
    """Whether a card deals only in credits and income, so that no worth bears on it."""
    if card.kind is Kind.GOODS or card.key in pack.required_by or _taken(card):
        return False
    parts = Effect.model_fields.keys() - {"credits", "income"}
    return not any(getattr(folded(pack, e), part) for e in card.effects.values() for part in parts)


def judgement(sales: Sales, card: Card) -> Reason:
    """Why a card is passed over, when nothing stands in its way."""
    value = sales.value(card)
    if value >= card.cost > sales.means:
        words = f"it costs {card.cost}, and in most campaigns the command never has so much"
        return Reason(Cause.TREASURY, words)
    if card.kind is Kind.GOODS and (not card.effect or value >= sales.value_of_worth(card)):
        return _of_goods(sales, card)
    if value > card.cost:
        return _of_a_fair_card(sales, card)
    if sales.credits_to_spare and _sells_goods(sales.pack, card):
        return Reason(
            Cause.SPARE, "it gives credits for goods, and the command has credits to spare"
        )
    in_time, plain = sales.value_in_time(card), value > 0 and is_money(sales.pack, card)
    if in_time > (card.cost if plain else max(value, 0)):
        played = counted(len(sales.evidence.objective.rounds), "round")
        words = f"it needs time to pay, and the playtest has only {played}"
        return Reason(Cause.TOO_LATE, words)
    return _of_a_poor_card(sales, card)


def _of_goods(sales: Sales, card: Card) -> Reason:
    terms = f"it costs {card.cost} and is worth {worth(card)}"
    if not worth(card):
        return Reason(Cause.WORTHLESS, terms)
    if sales.only_on_worlds(card) and (gain := sales.value(card) - card.cost) > 0:
        carried = (other for other in sales.bargains if other.deck is not Deck.BASIC)
        if any(sales.value(other) - other.cost > gain for other in carried):
            words = "it is sold only on worlds, where better bargains fill the holds"
            return Reason(Cause.HOLDS, words)
    better = next((other for other in sales.bargains if rate(other) > rate(card)), None)
    if not better:
        return _of_a_fair_card(sales, card)
    rival = f"{better.name} costs {better.cost} and is worth {worth(better)}"
    if sales.evidence.written.card[card.key].worth is None:
        words = f"it costs {card.cost} and states no worth, so it counts only {worth(card)}"
        return Reason(Cause.NO_WORTH, f"{words}, while {rival}")
    if rate(card) <= 1 < rate(better):
        return Reason(Cause.DEAR, f"it costs {card.cost} and is worth only {worth(card)}")
    return Reason(Cause.CROWDED, f"{terms}, and better bargains take the credits first: {rival}")


def _of_a_fair_card(sales: Sales, card: Card) -> Reason:
    if asked := _goods_asked(sales.pack, card):
        names = listed(goods.name for goods in asked)
        words = f"it asks for {names}, which the adviser does not plan to buy"
        return Reason(Cause.UNPLANNED, words)
    return Reason(Cause.UNKNOWN, f"its cost of {card.cost} seems fair, and the lab cannot say why")


def _of_a_poor_card(sales: Sales, card: Card) -> Reason:
    value = sales.value(card)
    if value > 0:
        brings = f"about {counted(round(value), 'credit')}" if value >= 1 else "under 1 credit"
        after = " after its upkeep" if card.upkeep else ""
        words = f"it costs {card.cost}, and at the start what it brings{after} is worth {brings}"
        return Reason(Cause.POOR, words)
    if value + sales.upkeep(card) > card.cost:
        return Reason(Cause.UPKEEP, "its upkeep takes all that it brings")
    if not value and not is_money(sales.pack, card):
        words = f"it would gain nothing at the start, and seldom its cost of {card.cost} later"
        return Reason(Cause.NO_NEED, words)
    return Reason(Cause.USELESS, "it would do the command no good, even for free")


def _sells_goods(pack: Pack, card: Card) -> bool:
    """Whether a card takes goods, and gives credits or income."""
    effect = folded(pack, card.effect)
    return bool(_taken(card)) and max(effect.credits, effect.income) > 0


def _goods_asked(pack: Pack, card: Card) -> list[Card]:
    return [pack.card[key] for key in _taken(card) if key not in pack.resources]


def _taken(card: Card) -> list[str]:
    """The goods that a card asks for, or takes as upkeep."""
    return [key for due in filter(None, (card.asks, card.upkeep)) for key in due.cards]
