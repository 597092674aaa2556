"""A change of pack between rounds: what differs, and what becomes of the cards in play."""

from collections.abc import Container, Iterator, Mapping
from itertools import count

from haulage.core.faults import Invalid
from haulage.core.refusal import Refusal
from haulage.core.schema import LONGEST_NAME, Model
from haulage.core.words import listed
from haulage.talathen.books import Books, item_words, require_phase
from haulage.talathen.cards import Card, Deck
from haulage.talathen.keys import CREDITS, Named, key_of
from haulage.talathen.pack import Pack
from haulage.talathen.setup import Standing
from haulage.talathen.state import SUPPLY, Phase, State

WHILE_HELD = ("kind", "effect", "term", "asks")  # what still matters of a card once it is bought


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


def repack(books: Books, pack: Pack) -> None:
    state = books.state
    require_phase(state, Phase.REPLENISH, "Changing the pack")
    kept = _kept_cards(state, pack)
    try:
        whole = Pack.read(pack.written() | {"cards": [*pack.cards, *kept.values()]})
    except Invalid as refusal:
        lacks = refusal.worded(lambda _: "")  # The paths are of no file that the GM has.
        raise Refusal(f"A card in play needs something that this pack lacks. {lacks}") from None
    books.say(f"GM: The campaign goes on with the pack “{pack.name}”.")
    for difference in differences(state.pack, pack, kept):
        books.say(difference, secret=True)
    books.set(
        pack=whole.with_rulings(state.pack.rulings.written()),
        edition=state.edition + 1,
        manufacturing={key: state.manufacturing.get(key, 0) for key in pack.resources},
        diplomacy={key: state.diplomacy.get(key, Standing()) for key in pack.diplomatic_world},
        contracts=tuple(
            each._replace(card=kept[each.card].key) if each.card in kept else each
            for each in state.contracts
        ),
    )
    _exchange(books, state, {key: card for key, card in kept.items() if card.key != key})


def _kept_cards(state: State, pack: Pack) -> dict[str, Card]:
    """The cards in play that the new pack drops or redefines. No more of them are dealt."""
    kept: dict[str, Card] = {}
    taken = {*pack.card, *state.pack.card}
    for key in sorted({key for held in state.holdings.values() for key in held} - {CREDITS}):
        old, new = state.pack.card[key], pack.card.get(key)
        if new is None or any(getattr(old, part) != getattr(new, part) for part in WHILE_HELD):
            name = _older_name(old.name, taken) if new else old.name
            deck = Deck.COMMON if old.deck is Deck.BASIC else old.deck
            kept[key] = Card.read(old.written() | {"name": name, "deck": deck, "copies": 0})
            taken.add(key_of(name))
    return kept


def _older_name(name: str, taken: set[str]) -> str:
    marks = (" (old)" if number == 1 else f" (old {number})" for number in count(1))
    names = (name[: LONGEST_NAME - len(mark)] + mark for mark in marks)
    return next(name for name in names if key_of(name) not in taken)


def _exchange(books: Books, before: State, renamed: Mapping[str, Card]) -> None:
    for place, held in before.holdings.items():
        for key in sorted(held.keys() & renamed.keys()):
            old, card = {key: held[key]}, renamed[key]
            books.move(old, place, SUPPLY, f"The pack redefines {item_words(before.pack, old)}.")
            text = f"What is in play keeps its effect, as {card.name}."
            books.move({card.key: held[key]}, SUPPLY, place, text)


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
            plain = part != "text" and {type(before[part]), type(after)} <= {int, str}
            label = part.replace("_", " ")
            yield f"{label} from {before[part]} to {after}" if plain else f"different {label}"
