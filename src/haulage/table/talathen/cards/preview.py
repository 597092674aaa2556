"""What was understood of a sheet, as cards; or all that is wrong with it."""

from typing import NamedTuple

from haulage.core.refusal import Refusal
from haulage.sheets import FaultySheet, Reading
from haulage.table.talathen.cards.uploads import BUILT_IN
from haulage.table.web.rendering import render
from haulage.talathen.campaign import load_pack
from haulage.talathen.card_words import Passage, card_passages, effect_passage, talent_words
from haulage.talathen.cards import DEALT_DECKS, Card, Deck
from haulage.talathen.checks import boxes_of, copies_of, pack_warnings
from haulage.talathen.pack import Pack
from haulage.talathen.rules import Rulings


class Pile(NamedTuple):
    deck: Deck
    cards: list[tuple[Card, tuple[Passage, ...]]]  # each with what it does
    copies: int
    boxes: int


def cards(key: str, reading: Reading) -> str:
    pack = reading.pack
    return render(
        "cards/cards.html",
        key=key,
        built_in=key == BUILT_IN,
        pack=pack,
        own_players=_has_own_players(pack),
        scope=reading.scope("the built-in pack"),
        warnings=[*reading.warnings, *pack_warnings(pack)],
        piles=[_pile(pack, deck) for deck in (*DEALT_DECKS, Deck.BASIC)],
        rulings=Rulings.model_fields,
        despair=[(face, effect_passage(pack, face.effect)) for face in pack.despair],
        talents={each.key: talent_words(pack, each) for each in pack.start.characters},
    )


def faults(name: str, refusal: Refusal) -> str:
    if isinstance(refusal, FaultySheet):
        return render("cards/faults.html", name=name, cells=refusal, lines=[])
    return render("cards/faults.html", name=name, cells=None, lines=str(refusal).splitlines())


def _has_own_players(pack: Pack) -> bool:
    """Whether the pack says who plays. The built-in players only stand in for names to come."""
    start = pack.start
    stand_ins = set(load_pack().start.players)
    return any(start.credits.values()) or not stand_ins.issuperset(start.players)


def _pile(pack: Pack, deck: Deck) -> Pile:
    cards = [(card, card_passages(pack, card)) for card in pack.cards if card.deck is deck]
    return Pile(
        deck, cards, copies_of(pack, deck), boxes_of(pack, deck) if deck in DEALT_DECKS else 0
    )
