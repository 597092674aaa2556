"""What was understood of a sheet, as cards; or all that is wrong with it."""

from typing import NamedTuple

from haulage.core.refusal import Refusal
from haulage.sheets import FaultySheet
from haulage.table.talathen.cards.decks import KeptDeck
from haulage.table.web.rendering import render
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


def cards(kept: KeptDeck, notice: str = "") -> str:
    pack = kept.pack
    return render(
        "cards/cards.html",
        key=kept.key,
        built_in=kept.is_built_in,
        notice=notice,
        pack=pack,
        own_players=kept.has_own_players,
        source=kept.source,
        warnings=[*kept.warnings, *pack_warnings(pack)],
        piles=[_pile(pack, deck) for deck in (*DEALT_DECKS, Deck.BASIC)],
        rulings=Rulings.model_fields,
        despair=[(face, effect_passage(pack, face.effect)) for face in pack.despair],
        talents={each.key: talent_words(pack, each) for each in pack.start.characters},
    )


def faults(name: str, refusal: Refusal) -> str:
    if isinstance(refusal, FaultySheet):
        return render("cards/faults.html", name=name, cells=refusal, lines=[])
    return render("cards/faults.html", name=name, cells=None, lines=str(refusal).splitlines())


def _pile(pack: Pack, deck: Deck) -> Pile:
    cards = [(card, card_passages(pack, card)) for card in pack.cards if card.deck is deck]
    return Pile(
        deck, cards, copies_of(pack, deck), boxes_of(pack, deck) if deck in DEALT_DECKS else 0
    )
