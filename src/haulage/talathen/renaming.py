"""A new name is a new key, and all that referred to the old one follows it."""

from collections.abc import Mapping
from typing import NamedTuple, TypeVar

from haulage.core.refusal import Refusal
from haulage.talathen.books import Books
from haulage.talathen.keys import usable_key
from haulage.talathen.state import Deed, purse

Value = TypeVar("Value")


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


def rename(books: Books, roster: str, key: str, name: str) -> None:
    books.amend(roster, key, name=name)
    members, change = getattr(books.state, roster), Rekeying(key, usable_key(name))
    if change.new == key:
        return
    if change.new in members:
        raise Refusal(f"{members[change.new].name} is among the {roster} already.")
    books.set(**{roster: change.keys(members)})
    FOLLOW[roster](books, change)


def _follow_character(books: Books, change: Rekeying) -> None:
    state, now = books.state, books.state.now
    if change.new in {*now.runs, *(deed.officer for deed in now.acted)}:
        raise Refusal("One who had that name has acted this round. It is free again in the next.")
    books.set(posts={post: change.key(holder) for post, holder in state.posts.items()})
    # Swapped, so that whoever takes the old name does not share this character's rolls.
    swapped = {change.new: state.first_key(change.old), change.old: state.first_key(change.new)}
    books.set(first_keys={**state.first_keys, **swapped})
    books.set_now(
        acted=tuple(map(change.deed, now.acted)),
        offers={key: change.deed(offer) for key, offer in change.keys(now.offers).items()},
        runs=change.keys(now.runs),
    )


def _follow_player(books: Books, change: Rekeying) -> None:
    _follow_in_characters(books, "player", change)
    if books.state.chief == change.old:
        books.set(chief=change.new)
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
    books.set_now(runs=runs)


def _follow_in_characters(books: Books, attribute: str, change: Rekeying) -> None:
    for key, character in books.state.characters.items():
        if getattr(character, attribute) == change.old:
            books.amend("characters", key, **{attribute: change.new})


FOLLOW = {
    "characters": _follow_character,
    "players": _follow_player,
    "ships": _follow_ship,
    "squadrons": _follow_squadron,
}
