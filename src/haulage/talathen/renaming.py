"""A new name is a new key, and all that referred to the old one follows it."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypeVar

from haulage.core.refusal import Refusal
from haulage.talathen.books import UNTOLD, Books
from haulage.talathen.changes.change import PRONOUNS, Change
from haulage.talathen.changes.lasting import with_pack
from haulage.talathen.choices import CHOICES
from haulage.talathen.dials import DIALS
from haulage.talathen.keys import find, usable_key
from haulage.talathen.pack_renaming import LISTS, renamed_pack
from haulage.talathen.state import (
    ASSETS,
    CONTRACTS,
    OFFICES,
    SUPPLY,
    Deed,
    Happened,
    Held,
    Place,
    State,
    market,
    purse,
)

Value = TypeVar("Value")
Aimed = TypeVar("Aimed", Held, Happened)
KINDS = {  # of subject and of value, that can name each kind of thing
    "character": ("character", "someone"),
    "player": ("player", "some_player"),
    "ship": ("ship", "some_ship"),
    "squadron": ("squadron",),
    "card": ("card", "goods", "resource", "priced"),
    "world": ("world", "dealt"),
    "diplomatic": ("diplomatic",),
}


class Rekeying(NamedTuple):
    old: str
    new: str

    def key(self, key: str) -> str:
        return self.new if key == self.old else key

    def keys(self, mapping: Mapping[str, Value]) -> dict[str, Value]:
        """The mapping with its new key, in the same order, on which the seats depend."""
        return {self.key(key): value for key, value in mapping.items()}

    def deed(self, deed: Deed) -> Deed:
        return deed._replace(officer=self.key(deed.officer))


def rename(books: Books, kind: str, key: str, name: str) -> None:
    """Rename a character, a player, a ship, a squadron, a card or a world."""
    before, change = books.state, Rekeying(key, usable_key(name))
    names = CHOICES[kind].names(before)
    if change.new != key and change.new in names:
        raise Refusal(f"{names[change.new]} is among the {CHOICES[kind].noun}s already.")
    follow = partial(_follow_in_change, before, KINDS[kind], key, name)
    if kind not in LISTS:
        books.amend(f"{kind}s", key, name=name)
        books.set(**{f"{kind}s": change.keys(getattr(books.state, f"{kind}s"))})
    for who, character in books.state.characters.items():
        if character.talents:
            books.amend("characters", who, talents=tuple(map(follow, character.talents)))
    if change.new != key:
        retarget(books, KINDS[kind], *change)
        FOLLOW[kind](books, change)
        # Swapped, so that whoever takes the old name does not share a character's rolls.
        old, new = (before.first_key(each, kind) for each in change)
        books.set(first_keys={**before.first_keys, (kind, change.new): old, (kind, key): new})
    books.set(edition=before.edition + (kind in LISTS))
    books.state = with_pack(books.state, renamed_pack(before.base_pack, kind, key, name, follow))


def retarget(books: Books, kinds: Collection[str], old: str, new: str) -> None:
    """Point the contracts, assets and events that were aimed at one key at another."""

    def aimed(held: Aimed) -> Aimed:
        targets = (
            t._replace(key=new) if t.need.kind in kinds and t.key == old else t
            for t in held.targets
        )
        return held._replace(targets=tuple(targets))

    state = books.state
    books.set(contracts=tuple(map(aimed, state.contracts)), assets=tuple(map(aimed, state.assets)))
    books.set_now(events=tuple(map(aimed, state.now.events)))


def exchange(books: Books, place: Place, change: Rekeying, out: str, back: str) -> None:
    """Exchange a place's copies of a card for those of another, with a text for each half."""
    state = books.state
    count = state.at(place)[change.old]
    secret = place.kind == "market" and place.key in state.pack.world
    books.move({change.old: count}, place, SUPPLY, out, secret=secret, exchanged=True)
    books.move({change.new: count}, SUPPLY, place, back, secret=secret, exchanged=True)
    if place in (CONTRACTS, ASSETS):
        held = (each._replace(card=change.key(each.card)) for each in getattr(state, place.kind))
        books.set(**{place.kind: tuple(held)})


def _follow_in_change(
    state: State, kinds: Collection[str], key: str, name: str, change: Change
) -> Change:
    def means_it(kind: str | None, written: str) -> bool:
        with suppress(Refusal):
            if kind and kind in kinds and written not in PRONOUNS:
                if kind in state.base_pack.names:
                    return state.base_pack.key_named(kind, written) == key
                return find(written, CHOICES[kind].names(state), kind) == key
        return False

    dial, written = DIALS[change.dial], name.title() if name in PRONOUNS else name
    if means_it(dial.subject, change.subject):
        change = replace(change, subject=written)
    return replace(change, value=written) if means_it(dial.value, change.value) else change


def _follow_card(books: Books, change: Rekeying) -> None:
    state, now = books.state, books.state.now
    for place in sorted(place for place, held in state.holdings.items() if change.old in held):
        exchange(books, place, change, UNTOLD, UNTOLD)
    requests = {
        number: each._replace(
            items=change.keys(each.items),
            held=change.keys(each.held),
            spent=change.keys(each.spent),
        )
        for number, each in state.requests.items()
    }
    books.set(manufacturing=change.keys(state.manufacturing), requests=requests)
    books.set_now(
        face_up={world: change.key(top) for world, top in now.face_up.items()},
        raised=frozenset(map(change.key, now.raised)),
        events=tuple(each._replace(card=change.key(each.card)) for each in now.events),
    )


def _follow_world(books: Books, change: Rekeying) -> None:
    now, (old, new) = books.state.now, map(market, change)
    books.move(books.state.at(old), old, new, UNTOLD, secret=True)
    books.set_now(
        face_up=change.keys(now.face_up),
        revealed=frozenset(map(change.key, now.revealed)),
        exposed=change.keys(now.exposed),
        runs={key: run._replace(world=change.key(run.world)) for key, run in now.runs.items()},
        events=tuple(each._replace(market=change.key(each.market)) for each in now.events),
    )


def _follow_diplomatic(books: Books, change: Rekeying) -> None:
    books.set(diplomacy=change.keys(books.state.diplomacy))


def _follow_character(books: Books, change: Rekeying) -> None:
    state, now = books.state, books.state.now
    if change.new in {*now.runs, *(deed.officer for deed in now.acted)}:
        raise Refusal("One who had that name has acted this round. It is free again in the next.")
    books.set(posts={post: change.key(holder) for post, holder in state.posts.items()})
    books.set_now(
        acted=tuple(map(change.deed, now.acted)),
        offers={key: change.deed(offer) for key, offer in change.keys(now.offers).items()},
        runs=change.keys(now.runs),
    )


def _follow_player(books: Books, change: Rekeying) -> None:
    _follow_in_characters(books, "player", change)
    for office in OFFICES:
        if getattr(books.state, office) == change.old:
            books.set(**{office: change.new})
    old, new = map(purse, change)
    books.move(books.state.at(old), old, new, "What they hold goes with them.")


def _follow_ship(books: Books, change: Rekeying) -> None:
    _follow_in_characters(books, "ship", change)
    runs = books.state.now.runs
    books.set_now(runs={key: run._replace(ship=change.key(run.ship)) for key, run in runs.items()})


def _follow_squadron(books: Books, change: Rekeying) -> None:
    runs = {
        key: run._replace(
            escort=change.keys(run.escort), squadrons=tuple(map(change.key, run.squadrons))
        )
        for key, run in books.state.now.runs.items()
    }
    offered = books.state.now.offered
    books.set_now(runs=runs, offered=offered and change.keys(offered))


def _follow_in_characters(books: Books, attribute: str, change: Rekeying) -> None:
    for key, character in books.state.characters.items():
        if getattr(character, attribute) == change.old:
            books.amend("characters", key, **{attribute: change.new})


FOLLOW = {
    "character": _follow_character,
    "player": _follow_player,
    "ship": _follow_ship,
    "squadron": _follow_squadron,
    "card": _follow_card,
    "world": _follow_world,
    "diplomatic": _follow_diplomatic,
}
