"""The parts of a card: those whose value the rules fix, and those that the lab cannot value."""

from collections.abc import Iterator
from statistics import median_low

from haulage.bots.talathen.folding import folded
from haulage.bots.talathen.objective import worth, worth_of
from haulage.bots.talathen.prospects import UNVALUED
from haulage.core.words import some_of
from haulage.talathen.cards import Card, Effect, Kind
from haulage.talathen.pack import Pack

MOST_NAMED = 3
ALIKE = 4 / 3  # the factor by which ordinary goods may differ from the middle
FEWEST_ALIKE = 5


def credits_at_once(pack: Pack, card: Card) -> int:
    return _at_once(pack, card).credits


def worth_at_once(pack: Pack, card: Card) -> int:
    """The worth of the card as goods, or of the goods that come with it."""
    return worth(card) + worth_of(pack, _at_once(pack, card).cards)


def is_plain(pack: Pack, card: Card) -> bool:
    """Whether a card brings nothing that can be valued but credits and plain goods, at once."""
    if card.upkeep or card.key in pack.required_by:
        return False
    if card.kind is not Kind.IMMEDIATE:
        return not any(map(_parts, card.effects.values()))
    effect = folded(pack, card.effect)
    return _parts(effect) <= {"credits", "cards"} and all(
        is_plain(pack, pack.card[key]) for key in effect.cards
    )


def is_fixed(pack: Pack, card: Card) -> bool:
    """Whether the rules alone fix a card's price, as the credits that it brings at once."""
    return is_plain(pack, card) and not worth_at_once(pack, card)


def is_steady(pack: Pack, card: Card) -> bool:
    """Whether a card only gives or takes set amounts, which the adviser judges well."""
    parts = (_parts(folded(pack, effect)) for effect in card.effects.values())
    return not (card.asks or card.key in pack.required_by) and all(
        each <= {"credits", "cards", "income", "manufacturing"} for each in parts
    )


def lacks_worth(card: Card) -> bool:
    return card.kind is Kind.GOODS and card.worth is None


def ordinary_goods(written: Pack) -> set[str]:
    """The plain goods whose Worth for each credit is near the middle one of all such goods."""
    rates = {
        key: card.worth / card.cost
        for key, card in written.goods.items()
        if card.worth and card.cost and is_plain(written, card)
    }
    middle = median_low(rates.values() or [0])
    alike = {key for key, rate in rates.items() if middle / ALIKE <= rate <= middle * ALIKE}
    return alike if len(alike) >= FEWEST_ALIKE else set()


def unvalued(written: Pack, card: Card) -> list[str]:
    """What a card's price leaves out or only guesses, as words to follow "cannot value"."""
    return list(dict.fromkeys(_unvalued(written, card)))


def _unvalued(written: Pack, card: Card) -> Iterator[str]:
    effects = [folded(written, effect) for effect in card.effects.values()]
    for effect in effects:
        if effect.gm:
            yield "its free text"
        yield from filter(None, (UNVALUED.get(change.dial) for change in effect.does))
    named = [key for effect in effects for key in (*effect.cards, *effect.manufacturing)]
    named += [key for taken in (card.asks, card.upkeep) if taken for key in taken.cards]
    goods = (written.card[key] for key in dict.fromkeys(named))
    if names := [each.name for each in goods if lacks_worth(each)]:
        yield f"{some_of(names, MOST_NAMED)}, for want of a Worth"
    elif any(_parts(effect) - {"credits", "income"} for effect in effects) and all(
        map(lacks_worth, written.goods.values())
    ):
        yield "the goods that it may lead to, for want of a Worth"


def _at_once(pack: Pack, card: Card) -> Effect:
    return folded(pack, card.effect if card.kind is Kind.IMMEDIATE else card.signing)


def _parts(effect: Effect) -> set[str]:
    return {part for part in Effect.model_fields if part != "gm" and getattr(effect, part)}
