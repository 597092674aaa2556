"""A new or a revised pack: what differs, and what becomes of the cards in play."""

from collections.abc import Container, Iterator, Mapping
from itertools import count
from typing import NamedTuple

from haulage.core.faults import Invalid
from haulage.core.refusal import Refusal
from haulage.core.schema import LONGEST_NAME, Model
from haulage.core.words import listed, spoken
from haulage.talathen.books import Books, item_words, require_phase
from haulage.talathen.card_words import card_words
from haulage.talathen.cards import Card, Deck, Kind
from haulage.talathen.changes.lasting import with_pack
from haulage.talathen.keys import CREDITS, Named, key_of
from haulage.talathen.orders import HeldCopies, Repack, Revise
from haulage.talathen.pack import Pack
from haulage.talathen.renaming import Rekeying, exchange
from haulage.talathen.setup import Standing
from haulage.talathen.sight import cards_shown
from haulage.talathen.state import ASSETS, CONTRACTS, RESOLVED, Phase, Place, State

# What still matters of a card once it is bought.
WHILE_HELD = ("kind", "effect", "term", "asks", "upkeep", "signing", "otherwise")


class Kept(NamedTuple):
    """A card as it was, for its copies at some places."""

    card: Card
    places: list[Place]


def differences(old: Pack, new: Pack, in_play: Container[str]) -> Iterator[str]:
    """What a new pack changes. A running campaign takes neither its crew nor its rulings."""
    yield from _compare("The card", old.card, new.card, in_play)
    yield from _compare("The trade world", old.world, new.world)
    if [key for key in old.world if key in new.world] != [k for k in new.world if k in old.world]:
        yield "The trade worlds are in another order."  # A short deck serves them in it (T9).
    yield from _compare("The diplomatic world", old.diplomatic_world, new.diplomatic_world)
    yield from _compare("The despair result", old.despair_face, new.despair_face)
    for title, before, after in (
        ("local supply", old.local, new.local),
        ("rules", old.rules, new.rules),
    ):
        if before != after:
            yield f"The {title}: {listed(_changes(before, after))}."


def repack(books: Books, order: Repack) -> None:
    state, pack = books.state, order.pack
    require_phase(state, Phase.REPLENISH, "Changing the pack")
    kept = _kept_cards(state, pack, order.copies or HeldCopies.STAY)
    books.say(f"GM: The campaign goes on with the pack “{pack.name}”.")
    for difference in differences(state.base_pack, pack, kept):
        books.say(difference, secret=True)
    _go_on_with(books, pack, kept)


def revise(books: Books, order: Revise) -> None:
    """Merge a revision into the pack. Players are told of what they can see."""
    state, old = books.state, books.state.base_pack
    pack, seen = order.revision.merged_into(old), cards_shown(state)
    if pack == old:
        raise Refusal("The pack has all that already, so nothing would change.")
    books.say("GM: The pack is edited.")
    for card in order.revision.cards:
        for line in _card_differences(old, pack, card):
            books.say(line, secret=card.key not in seen)
    for line in differences(old, pack.but(cards=old.cards), ()):
        books.say(line)
    _go_on_with(books, pack, _kept_cards(state, pack, order.copies or HeldCopies.FOLLOW))


def _card_differences(old: Pack, new: Pack, card: Card) -> Iterator[str]:
    was, does = old.card.get(card.key), card_words(new, card)
    reworded = does and not (was and card_words(old, was) == does)
    reads = f" It {'now ' if was else ''}reads: “{does}”" if reworded else ""
    for line in _compare("The card", {was.key: was} if was else {}, {card.key: card}):
        yield line + reads


def _go_on_with(books: Books, pack: Pack, kept: Mapping[str, Kept]) -> None:
    state = books.state
    try:
        whole = Pack.read(
            pack.written() | {"cards": [*pack.cards, *(k.card for k in kept.values())]}
        )
    except Invalid as refusal:
        lacks = refusal.worded(lambda _: "")  # The paths are of no file that the GM has.
        raise Refusal(f"A card in play needs something that this pack lacks. {lacks}") from None
    for place, held in state.holdings.items():
        for key in sorted(held.keys() & kept.keys()):
            card, places = kept[key]
            if card.key != key and place in places:
                out = f"The pack redefines {item_words(state.pack, {key: held[key]})}."
                back = f"What is in play keeps its effect, as {card.name}."
                exchange(books, place, Rekeying(key, card.key), out, back)
    books.set(
        edition=state.edition + 1,
        manufacturing={key: state.manufacturing.get(key, 0) for key in pack.resources},
        diplomacy={key: state.diplomacy.get(key, Standing()) for key in pack.diplomatic_world},
    )
    books.set_now(
        raised=state.now.raised.intersection(pack.resources),
        events=tuple(each for each in state.now.events if each.card in whole.events),
    )
    books.state = with_pack(books.state, whole.with_rulings(state.base_pack.rulings.written()))


def _kept_cards(state: State, pack: Pack, copies: HeldCopies) -> dict[str, Kept]:
    """The cards in play that stay as they were. No more of them are dealt."""
    kept: dict[str, Kept] = {}
    taken = {*pack.card, *state.pack.card}
    assets = {key for key, card in pack.card.items() if card.kind is Kind.ASSET}
    for key in sorted({key for held in state.holdings.values() for key in held} - {CREDITS}):
        old, new = state.base_pack.card[key], pack.card.get(key)
        places = [place for place, held in state.holdings.items() if key in held]
        if places := [place for place in places if _stays(state, place, old, new, copies)]:
            name = _older_name(old.name, taken) if new else old.name
            deck = Deck.COMMON if old.deck is Deck.BASIC else old.deck
            requires = [each for each in old.requires if each in assets]
            changed = {"name": name, "deck": deck, "copies": 0, "requires": requires}
            card = Card.read(old.written() | changed)
            kept[key] = Kept(card, places)
            taken.add(key_of(name))
    return kept


def _stays(state: State, place: Place, old: Card, new: Card | None, copies: HeldCopies) -> bool:
    """Whether the copies at a place stay as they were. Some must, whatever the GM has said."""
    if new is None:
        return True
    if all(getattr(old, part) == getattr(new, part) for part in WHILE_HELD):
        return False
    if place.kind == "market" or place == RESOLVED:
        # Before a deal, only what was granted is there.
        return copies is HeldCopies.STAY and state.phase is Phase.REPLENISH
    unchosen = place in (CONTRACTS, ASSETS) and not {*new.needs} <= {*old.needs}
    return copies is HeldCopies.STAY or (old.kind, old.lasts) != (new.kind, new.lasts) or unchosen


def _older_name(name: str, taken: set[str]) -> str:
    marks = (" (old)" if number == 1 else f" (old {number})" for number in count(1))
    names = (name[: LONGEST_NAME - len(mark)] + mark for mark in marks)
    return next(name for name in names if key_of(name) not in taken)


def _compare(
    title: str, old: Mapping[str, Named], new: Mapping[str, Named], in_play: Container[str] = ()
) -> Iterator[str]:
    for key, each in new.items():
        if key not in old:
            yield f"{title} {each.name} is new."
        elif changes := list(_changes(old[key], each)):
            yield f"{title} {each.name}: {listed(changes)}."
    for key, each in old.items():
        if key not in new:
            fate = "is not in the pack, but stays in play" if key in in_play else "is gone"
            yield f"{title} {each.name} {fate}."


def _changes(old: Model, new: Model) -> Iterator[str]:
    before = old.written()
    for part, after in new.written().items():
        if before[part] != after:
            plain = part != "text" and {type(before[part]), type(after)} <= {int, str, bool}
            label, change = (
                part.replace("_", " ").replace("requires", "requirements"),
                f"from {spoken(before[part])} to {spoken(after)}",
            )
            yield f"{label} {change}" if plain else f"different {label}"
