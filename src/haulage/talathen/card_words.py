"""What a card or an effect does, in words that are made from its data."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from haulage.core.words import counted, listed, signed
from haulage.dice.pool import dice_words
from haulage.talathen.books import item_words
from haulage.talathen.cards import Card, Effect, Kind, Need
from haulage.talathen.changes.change import CHOSEN, THIS, Change
from haulage.talathen.changes.words import change_words
from haulage.talathen.dials import DIALS, NOUNS
from haulage.talathen.effects import asked, pools_words, upkeep_of
from haulage.talathen.pack import Pack
from haulage.talathen.setup import Character

Known = Mapping[Need, str] | None  # the names of a card's open subjects, once it is in play
# An asset can bend these, but they come and go in play, so nobody takes a turn of one to be final.
PASSING = ("counter", "clout", "rebels", "empire", "support", "held")


@dataclass(frozen=True)
class Passage:
    """One occasion on which a card acts."""

    when: str
    live: str  # what the table does
    manual: str  # free text, which is the GM's to apply

    @property
    def manual_heading(self) -> str:
        """What stands before the free text. It includes the occasion if nothing lies between."""
        if self.when and not self.live:
            return f"{self.when.removesuffix(':')} (for the GM to apply):"
        return "For the GM to apply:"

    def __str__(self) -> str:
        when = self.when if self.live or not self.manual else ""
        manual = self.manual and f"{self.manual_heading} {self.manual}"
        return " ".join(filter(None, [when, self.live, manual]))


def card_words(pack: Pack, card: Card, names: Known = None) -> str:
    return " ".join(map(str, card_passages(pack, card, names)))


def card_passages(pack: Pack, card: Card, names: Known = None) -> tuple[Passage, ...]:
    if card.kind is Kind.GOODS and not (card.effect or card.requires):  # as most cards are
        return ()
    if names is not None and card.kind is Kind.EVENT and (missed := _missed(card, names)):
        return _passages_without(pack, card, names, missed)
    if card.lasts and card.effect:
        main = Passage(
            _when(pack, card), changes_words(pack, card.effect.lasting, names), card.effect.gm
        )
    else:
        main = effect_passage(pack, card.effect, _when(pack, card), names)
    if card.asks and not (main.live or main.manual):
        reward = "" if card.otherwise else " to get: nothing"
        main = Passage(f"{_asking(pack, card)}{reward}.", "", "")
    ending = "Otherwise:" if card.asks else f"After {counted(card.term or 0, 'round')}:"
    passages = (
        Passage("", _requirement(pack, card), ""),
        effect_passage(pack, card.signing, "On signing:", names),
        main,
        Passage("", _upkeep(pack, card), ""),
        effect_passage(pack, card.otherwise, ending, names),
        Passage("", _choosing(card, names), ""),
    )
    return tuple(p for p in passages if p.live or p.manual or (p is main and card.asks))


def effect_words(pack: Pack, effect: Effect | None) -> str:
    return str(effect_passage(pack, effect))


def effect_passage(
    pack: Pack, effect: Effect | None, when: str = "", names: Known = None
) -> Passage:
    if effect is None:
        return Passage(when, "", "")
    return Passage(when, _sentence(_parts(pack, effect, names)), effect.gm)


def changes_words(pack: Pack, changes: Iterable[Change], names: Known = None) -> str:
    return _sentence(change_words(pack, change, names) for change in changes)


def talent_words(pack: Pack, character: Character) -> str:
    """The talents of one of a pack's crew, before a campaign has begun."""
    name = character.name
    names = {"character": name, "ship": f"{name}'s ship", "player": f"{name}'s player"}
    return changes_words(pack, character.talents, {Need(THIS, k): n for k, n in names.items()})


def is_for_good(dial: str) -> bool:
    """Whether a card that turns this dial once could be mistaken for one that wears off."""
    return DIALS[dial].lasts and dial not in PASSING


def _missed(card: Card, names: Mapping[Need, str]) -> list[Change]:
    """An event's changes whose "this" meant nothing where it turned up."""
    return [
        change
        for change in (card.effect.does if card.effect else ())
        if change.subject == THIS and Need(THIS, DIALS[change.dial].subject or "") not in names
    ]


def _passages_without(
    pack: Pack, card: Card, names: Known, missed: list[Change]
) -> tuple[Passage, ...]:
    """What an event has done, and why it has done no more."""
    assert card.effect
    done = {"does": [str(change) for change in card.effect.does if change not in missed]}
    rest = Card.read(card.written() | {"effect": card.effect.written() | done})
    first, *others = card_passages(pack, rest, names) or [Passage(_when(pack, card), "", "")]
    lacking = {"world" if DIALS[c.dial].subject == "world" else "smuggler" for c in missed}
    why = f"since it found no {listed(sorted(lacking), 'or')}"
    live = f"{first.live} Nothing else happens" if first.live else "Nothing happens"
    return replace(first, live=f"{live}, {why}."), *others


def _when(pack: Pack, card: Card) -> str:
    term = counted(card.term, "round") if card.term else ""
    if card.asks:
        return f"{_asking(pack, card)} to get:"
    return {
        Kind.GOODS: "When spent:",
        Kind.IMMEDIATE: "At once:",
        Kind.CONTRACT: f"Every round for {term}:" if term else "Every round:",
        Kind.ASSET: _how_long(card.term, "is bought") if term else "For good:",
        Kind.EVENT: _how_long(card.term, "turns up") if term else "When it turns up:",
    }[card.kind]


def _how_long(term: int | None, begins: str) -> str:
    if term == 1:
        return "For the rest of the round:"
    return f"For {term} rounds, counting the one in which it {begins}:"


def _asking(pack: Pack, card: Card) -> str:
    pay = f"Within {counted(card.term, 'round')}, pay" if card.term else "Pay"
    return f"{pay} {item_words(pack, asked(card))}"


def _requirement(pack: Pack, card: Card) -> str:
    names = [pack.card[key].name for key in card.requires]
    return f"Requires {listed(names)} to buy." if names else ""


def _upkeep(pack: Pack, card: Card) -> str:
    if not (due := upkeep_of(card)):
        return ""
    unpaid = "it ends" if card.lasts else "it does nothing in that round"
    return f"Upkeep: {item_words(pack, due)} at each deal, or {unpaid}."


def _choosing(card: Card, names: Known) -> str:
    """When a contract's choice is made, which is long before it acts."""
    open = (need for need in card.needs if need.pronoun == CHOSEN and need not in (names or {}))
    nouns = [f"the {NOUNS[need.kind]}" for need in open if card.kind is Kind.CONTRACT]
    return f"You choose {listed(nouns)} once, on buying." if nouns else ""


def _sentence(parts: Iterable[str]) -> str:
    return f"{listed(all_parts)}." if (all_parts := list(parts)) else ""


def _parts(pack: Pack, effect: Effect, names: Known) -> Iterator[str]:
    if effect.credits:
        yield signed(effect.credits) + (" credit" if abs(effect.credits) == 1 else " credits")
    if effect.cards:
        yield item_words(pack, effect.cards)
    if effect.income:
        yield f"{signed(effect.income)} income for good"
    for resource, rise in effect.manufacturing.items():
        yield f"{signed(rise)} manufacturing of {pack.card[resource].name} for good"
    for kind, dice in effect.dice.items():
        yield f"{dice_words(dice)} on the coming {kind} rolls"
    if effect.ship:
        model = effect.ship.model and f" ({effect.ship.model})"
        yield f"the ship {effect.ship.name}{model} that holds {effect.ship.hold}"
    if effect.character:
        yield f"the character {effect.character.name} ({pools_words(effect.character)})"
    if effect.fighters:
        yield f"{signed(effect.fighters.count)} to the fighters of {effect.fighters.squadron}"
    for change in effect.does:
        yield change_words(pack, change, names) + " for good" * is_for_good(change.dial)
