"""What a sweep has to say of a variation of a Talathen pack, beside its figures."""

from haulage.bots.talathen.prospects import UNVALUED
from haulage.core.words import listed, some_of
from haulage.lab.dials import Dial, dials_of
from haulage.lab.talathen.findings.remedies import MOST_NAMED, setting
from haulage.talathen.cards import Card, Deck, Kind
from haulage.talathen.checks import boxes_of
from haulage.talathen.pack import Pack


def held_worths(given: Pack, varied: Pack) -> list[str]:
    """The settings that state the worths which the lab holds, where a cost is changed."""
    return [setting(card, "worth", card.cost) for card in _repriced(given, varied)]


def worth_remark(given: Pack, baseline: Pack, varied: Pack, *, own_pack: bool) -> str:
    """How a variation bears on what goods count for. It may have a pack of its own."""
    if repriced := _repriced(baseline, varied):
        names, several = _names(repriced), len(repriced) > 1
        if own_pack:
            counts = "in each pack as its cost there, and a dearer card counts for more"
        else:
            cost = "" if several else f" of {given.card[repriced[0].key].cost}"
            counts = f"throughout as its cost{cost} in the pack as given"
        subject = "state no worth, so each" if several else "states no worth, so it"
        return f"{names} {subject} counts {counts}."
    goods = (card for key, card in varied.goods.items() if key in baseline.goods)
    if revalued := [card for card in goods if card.worth != baseline.card[card.key].worth]:
        return f"The worth supplied is itself counted by the new worth of {_names(revalued)}."
    return ""


def why_alike(baseline: Pack, other: Pack) -> str:
    """Why another pack may play alike, if it differs only in the costs of goods with no worth."""
    repriced = {card.key: card for card in _repriced(baseline, other)}
    cards = tuple(
        card.model_copy(update={"cost": repriced[key].cost}) if key in repriced else card
        for key, card in other.card.items()
    )
    if repriced and cards == baseline.cards:
        return "where goods state no worth, their worth follows their cost"
    return ""


def why_unseen(baseline: Pack, varied: Pack) -> str:
    """Why the lab cannot see a variation's settings, if that is so of them all."""
    before = {dial.route: dial.value for dial in dials_of(baseline.written())}
    changed = [dial for dial in dials_of(varied.written()) if dial.value != before.get(dial.route)]
    reasons = list(dict.fromkeys(_why_unseen(baseline, varied, dial) for dial in changed))
    return some_of(reasons, MOST_NAMED) if reasons and all(reasons) else ""


def _why_unseen(baseline: Pack, varied: Pack, dial: Dial) -> str:
    match dial.route:
        case ("rules", "clout_per_credit") | ("start", "players", _, "clout"):
            return "the lab puts no worth on clout"
        case ("cards", int(place), *path):
            old, new = baseline.cards[place], varied.cards[place]
            if not (_can_appear(baseline, old) or _can_appear(varied, new)):
                return f"{new.name} is never dealt"
            return _of_a_card(old, new, path)
    return ""


def _of_a_card(old: Card, new: Card, path: list[str | int]) -> str:
    match path:
        case ["worth"] if new.kind is not Kind.GOODS:
            return "only goods count for their worth"
        case ["copies"] if new.deck is Deck.BASIC:
            return "a resource never runs out"
        case ["cost"] if new.kind is Kind.EVENT:
            return "an event is never bought"
        case [str(part), "does", int(place)]:
            turned = [UNVALUED.get(card.effects[part].does[place].dial, "") for card in (old, new)]
            if all(turned):
                return f"the lab puts no worth on {listed(dict.fromkeys(turned), 'or')}"
    return ""


def _can_appear(pack: Pack, card: Card) -> bool:
    return card.deck is Deck.BASIC or bool(card.copies and boxes_of(pack, card.deck))


def _repriced(old: Pack, new: Pack) -> list[Card]:
    """The old goods that have another cost in the new pack, and state no worth in it."""
    unstated = (card for key, card in new.goods.items() if key in old.goods and card.worth is None)
    return [old.card[card.key] for card in unstated if card.cost != old.card[card.key].cost]


def _names(cards: list[Card]) -> str:
    return some_of([card.name for card in cards], MOST_NAMED)
