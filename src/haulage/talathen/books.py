"""The books of one order: a working state, and the events that explain each change."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from haulage.core.event import Event
from haulage.core.refusal import Refusal
from haulage.core.words import counted, listed
from haulage.talathen.keys import CREDITS, LOCAL, PRODUCTION
from haulage.talathen.pack import Pack
from haulage.talathen.state import STAFF, STOCKPILE, SUPPLY, Items, Phase, Place, State, plus

UNTOLD = ""  # the text of a move that the ledger needs, and the log does not
AT_HOME = {LOCAL: "the local supply", PRODUCTION: "the production pool"}


@dataclass(frozen=True, slots=True)
class Moved(Event):
    """Cards or credits changing place, which they never do without one of these."""

    items: Items
    source: Place
    target: Place
    exchanged: bool = False  # one half of an exchange for the same card under another name


@dataclass(frozen=True, slots=True)
class Stacked(Event):
    """A trade world's stack as it was dealt, so far as everyone sees it."""

    world: str  # its name, as is the next
    face_up: str
    face_down: int


class Books:
    """One order's working state. A refusal discards it, so a rule may act and then refuse."""

    __slots__ = ("events", "narrated", "state")

    def __init__(self, state: State, *, narrated: bool = True) -> None:
        self.state = state
        self.narrated = narrated  # A simulation reads no events, and is the quicker without.
        self.events: list[Event] = []

    def say(self, text: str, *, secret: bool = False) -> None:
        if self.narrated:
            self.events.append(Event(text, secret=secret))

    def set(self, **changes: Any) -> None:
        self.state = self.state.but(changes)

    def set_now(self, **changes: Any) -> None:
        self.state = self.state.but({"now": self.state.now.but(changes)})

    def amend(self, roster: str, key: str, **changes: object) -> None:
        """Change one of the state's players, characters, ships, squadrons or standings."""
        members = getattr(self.state, roster)
        self.set(**{roster: {**members, key: members[key].model_copy(update=changes)}})

    def move(
        self,
        items: Items,
        source: Place,
        target: Place,
        text: str,
        *,
        secret: bool = False,
        exchanged: bool = False,
    ) -> None:
        """Move cards and credits, with an event unless there are none."""
        moved = {item: n for item, n in items.items() if n} if 0 in items.values() else items
        if not moved:
            return
        holdings = {**self.state.holdings}
        if moved == holdings.get(source):
            del holdings[source]
        elif source != SUPPLY:
            holdings[source] = _left(self.state, source, moved)
        if target != SUPPLY:
            there = holdings.get(target)
            holdings[target] = plus(there, moved) if there else {**moved}
        self.state = self.state.but({"holdings": holdings})
        if self.narrated:
            self.events.append(Moved(text, dict(moved), source, target, exchanged, secret=secret))

    def words(self, items: Items) -> str:
        """Items in words, for an event's text."""
        return item_words(self.state.pack, items) if self.narrated else ""


def _left(state: State, place: Place, taken: Items) -> Items:
    """What a place holds once these items are taken. It is refused if it lacks any."""
    left = {**state.holdings.get(place, {})}
    for item, count in taken.items():
        if (rest := left.get(item, 0) - count) > 0:
            left[item] = rest
        elif rest == 0:
            del left[item]
        else:
            require_held(state, place, taken, "T22")
    return left


def require_held(state: State, place: Place, items: Items, rule: str) -> None:
    there = state.holdings.get(place, {})
    for item, count in items.items():
        if (held := there.get(item, 0)) < count:
            holder = (
                "the treasury"
                if (place, item) == (STOCKPILE, CREDITS)
                else place_name(state, place)
            )
            needed = item_words(state.pack, {item: count})
            raise Refusal(f"That takes {needed}, and {holder} has {held or 'none'}.", rule)


def require_phase(state: State, phase: Phase, what: str) -> None:
    if state.phase is not phase:
        raise Refusal(
            f'{what} belongs to the phase "{phase.label}", and this is "{state.phase.label}".'
        )


def place_name(state: State, place: Place) -> str:
    match place:
        case ("market", key):
            return market_name(state.pack, key)
        case ("player", key):
            return state.players[key].name
    return "the chief of staff" if place == STAFF else f"the {place.kind}"


def market_name(pack: Pack, key: str) -> str:
    return AT_HOME.get(key) or pack.world[key].name


def item_words(pack: Pack, items: Items) -> str:
    """`3 credits, Bacta Tanks and 2 × Fuel`."""
    return listed([_copies_words(pack, item, count) for item, count in items.items() if count])


def _copies_words(pack: Pack, item: str, count: int) -> str:
    if item == CREDITS:
        return credit_words(count)
    return pack.card[item].name if count == 1 else f"{count} × {pack.card[item].name}"


@lru_cache(maxsize=256)
def credit_words(count: int) -> str:
    return counted(count, "credit")
