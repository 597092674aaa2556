"""What `haulage check` says of a pack: what it holds, and what is unwise in it."""

from collections.abc import Iterator

from haulage.core.words import counted, quoted, slip_suggestion
from haulage.talathen.cards import DEALT_DECKS, Deck, Effect, Kind
from haulage.talathen.changes.change import PRONOUNS
from haulage.talathen.dials import DIALS
from haulage.talathen.keys import find, key_of
from haulage.talathen.pack import Pack
from haulage.talathen.worlds import Boxes

GIVING = ("stockpile", "handed", "local")  # the dials that count copies of a card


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
    yield from _deck_warnings(pack)
    yield from _card_warnings(pack)
    yield from _map_warnings(pack)
    yield from _crew_warnings(pack)


def boxes_of(pack: Pack, deck: Deck) -> int:
    """The most cards that one round can deal from a deck."""
    worlds = [world.boxes for world in pack.worlds] + [w.boxes for w in pack.diplomatic_worlds]
    return sum(boxes.of(deck) for boxes in (pack.local, *worlds))


def copies_of(pack: Pack, deck: Deck) -> int:
    return sum(card.copies for card in pack.cards if card.deck is deck)


def _deck_warnings(pack: Pack) -> Iterator[str]:
    if not pack.resources:
        yield "There is no card in the basic deck, so nothing can be manufactured."
    elif not any(pack.start.manufacturing.values()):
        yield "No resource has any starting manufacturing, so the production pool opens empty."
    yield from box_warnings(pack)


def box_warnings(pack: Pack) -> Iterator[str]:
    for deck in DEALT_DECKS:
        boxes, copies = boxes_of(pack, deck), copies_of(pack, deck)
        if copies < boxes:
            has = f"{counted(copies, 'card')} for {counted(boxes, 'box', 'boxes')}"
            allied = sum(world.boxes.of(deck) for world in pack.diplomatic_worlds)
            when = " if every diplomatic world is an ally" if copies >= boxes - allied else ""
            yield f"The {deck} deck has {has}, so some boxes will stay empty{when} (rule T9)."
        elif copies and not boxes:
            yield f"No place has a box for the {deck} deck, so its cards are never dealt."


def _card_warnings(pack: Pack) -> Iterator[str]:
    given = _given(pack)
    squadrons = {squadron.key: squadron.name for squadron in pack.start.squadrons}
    for card in pack.cards:
        idle = all(each == Effect() for each in card.effects.values())
        if idle and card.kind is not Kind.GOODS and card.key not in pack.required_by:
            doing = "it" if card.kind is Kind.EVENT else "buying it"
            yield f"{card.name} has no effect, so {doing} does nothing."
        if not card.copies and card.deck is not Deck.BASIC and card.key not in given:
            yield f"{card.name} has no copies, so it never comes into play."
        for fighters in filter(None, (effect.fighters for effect in card.effects.values())):
            if key_of(fighters.squadron) in squadrons:
                continue
            # Every squadron's name is likely to end in the same word.
            stems = {key.removesuffix("-squadron"): name for key, name in squadrons.items()}
            stem = key_of(fighters.squadron).removesuffix("-squadron")
            if advice := slip_suggestion(stem, stems, stems.__getitem__):
                yield f"{card.name} founds the squadron {quoted(fighters.squadron)}.{advice}"


def _given(pack: Pack) -> set[str]:
    """The cards that can come into play without being dealt."""
    given = {key for _, _, effect in pack.effects() for key in effect.cards} | {
        *pack.start.stockpile
    }
    for change in set(pack.changes):
        amount = change.value if change.difference is None else change.difference
        if change.dial in GIVING and isinstance(amount, int) and amount > 0:
            names = pack.names[str(DIALS[change.dial].subject)]
            given |= (
                {*names} if change.subject in PRONOUNS else {find(change.subject, names, "card")}
            )
    return given


def _map_warnings(pack: Pack) -> Iterator[str]:
    if not pack.worlds:
        yield "There is no trade world, so the smugglers have nowhere to go."
    for world in pack.worlds:
        if world.boxes == Boxes():
            yield f"{world.name} has no boxes, so there is never anything to buy there."


def _crew_warnings(pack: Pack) -> Iterator[str]:
    start = pack.start
    if not start.characters:
        yield "There is no character, so nobody can act until the GM recruits one."
    elif not start.posts:
        yield "No character holds a post, so there are no commander actions (rule T10)."
    if pack.worlds and not start.ships:
        yield "There is no ship, so nobody can make a run (rule T17)."
