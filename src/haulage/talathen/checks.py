"""What `haulage check` says of a pack: what it holds, and what is unwise in it."""

from collections.abc import Iterator

from haulage.core.words import counted
from haulage.talathen.cards import DEALT_DECKS, Kind
from haulage.talathen.pack import Pack


def pack_summary(pack: Pack) -> dict[str, int]:
    return {
        "basic_resources": len(pack.resources),
        **{f"{deck}_cards": sum(c.deck is deck for c in pack.cards) for deck in DEALT_DECKS},
        "trade_worlds": len(pack.worlds),
        "diplomatic_worlds": len(pack.diplomatic_worlds),
        "despair_faces": len(pack.despair),
        "characters": len(pack.start.characters),
    }


def pack_warnings(pack: Pack) -> Iterator[str]:
    if not pack.resources:
        yield "There is no card in the basic deck, so nothing can be manufactured."
    places = [pack.local, *(world.boxes for world in pack.worlds)]
    places += [world.boxes for world in pack.diplomatic_worlds]
    for deck in DEALT_DECKS:
        boxes = sum(place.of(deck) for place in places)
        copies = sum(card.copies for card in pack.cards if card.deck is deck)
        if copies < boxes:
            yield f"The {deck} deck has {counted(copies, 'card')} for {boxes} boxes (rule T9)."
    for card in pack.cards:
        if card.kind is not Kind.GOODS and card.effect is None:
            yield f"{card.name} has no effect, so buying it does nothing."
