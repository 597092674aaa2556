"""A Talathen pack on paper: the rules reference, the trade map and the cards."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple, TypeVar

from haulage.printing.frame import Printout, static, with_frame
from haulage.talathen.action_words import investment_price_words
from haulage.talathen.card_words import Passage, card_passages, effect_passage, talent_words
from haulage.talathen.cards import DEALT_DECKS, Card, Deck
from haulage.talathen.despair_die import numbered_die
from haulage.talathen.pack import Pack
from haulage.talathen.rules import Risk

RESOURCE_COPIES = 6  # The production pool never runs out, but paper does.
MOST_PRINTED = 5000
WORLDS_TO_A_BAND = 6
ROWS_TO_A_PAGE = 12  # of despair results, or of talents
ROOM_FOR_DESPAIR = 900  # characters, under the rules

Item = TypeVar("Item")


class Face(NamedTuple):
    """Of the despair die."""

    rolls: str
    name: str
    fate: str
    text: str
    does: Passage


def stylesheet() -> str:
    return with_frame(static("card.css"), static("talathen.css"))


def printout(
    pack: Pack,
    *,
    pictures: Mapping[str, Mapping[str, str]] | None = None,
    places: Mapping[str, tuple[float, float]] | None = None,
) -> Printout:
    """`pictures` holds addresses by kind and key, and `places` is for the sector picture."""
    cards = sorted(pack.cards, key=lambda card: [*DEALT_DECKS, Deck.BASIC].index(card.deck))
    masters = sum(map(_copies, cards)) > MOST_PRINTED  # One of each, then, to be photocopied.
    die = numbered_die([face.weight for face in pack.despair])
    faces = list(_faces(pack, die.rolls))
    length = sum(len(str(part)) for face in faces for part in face)
    brief = len(faces) <= ROWS_TO_A_PAGE and length <= ROOM_FOR_DESPAIR
    talents = [(c.name, talent_words(pack, c)) for c in pack.start.characters if c.talents]
    bands = [[world for world in pack.worlds if world.risk is risk] for risk in Risk]
    return Printout.of(
        pack.name,
        "talathen/pages.html",
        stylesheet(),
        pack=pack,
        pictures=defaultdict(dict, pictures or {}),
        places=places or {},
        investment_price=investment_price_words(pack.rules),
        risks=list(Risk),
        decks=DEALT_DECKS,
        maps=list(zip_longest(*map(_bands, (*bands, pack.diplomatic_worlds)), fillvalue=())),
        die=die,
        faces_with_rules=faces if brief else [],
        faces_apart=[] if brief else _batches(faces, ROWS_TO_A_PAGE),
        talents=_batches(talents, ROWS_TO_A_PAGE),
        deck=[card for card in cards for _ in range(1 if masters else _copies(card))],
        masters=masters,
        passages={card.name: card_passages(pack, card) for card in cards},
    )


def _copies(card: Card) -> int:
    """A card without copies can still be given by another's effect, so it gets one."""
    return max(card.copies, RESOURCE_COPIES if card.deck is Deck.BASIC else 1)


def _faces(pack: Pack, numbers: list[str]) -> Iterator[Face]:
    for face, rolls in zip(pack.despair, numbers, strict=True):
        yield Face(rolls, face.name, face.fate, face.text, effect_passage(pack, face.effect))


def _bands(worlds: Sequence[Item]) -> list[Sequence[Item]]:
    return _batches(worlds, WORLDS_TO_A_BAND) or [()]


def _batches(items: Sequence[Item], size: int) -> list[Sequence[Item]]:
    return [items[start : start + size] for start in range(0, len(items), size)]
