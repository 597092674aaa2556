"""The books of one order: a working state, and the events that explain each change."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

from haulage.core.event import Event
from haulage.core.refusal import Refusal
from haulage.core.words import counted, listed
from haulage.talathen.keys import CREDITS, LOCAL, PRODUCTION
from haulage.talathen.pack import Pack
from haulage.talathen.state import STAFF, STOCKPILE, SUPPLY, Items, Phase, Place, State


@dataclass(frozen=True, slots=True)
class Moved(Event):
    """No card or credit changes place without one of these."""

    items: Items
    source: Place
    target: Place


class Books:
    """Thrown away on a refusal, so a rule may act first and refuse later."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.events: list[Event] = []

    def say(self, text: str, *, secret: bool = False) -> None:
        self.events.append(Event(text, secret=secret))

    def set(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)

    def set_now(self, **changes: Any) -> None:
        self.set(now=self.state.now._replace(**changes))

    def amend(self, roster: str, key: str, **changes: object) -> None:
        """Change one of the state's players, characters, ships, squadrons or standings."""
        members = getattr(self.state, roster)
        self.set(**{roster: {**members, key: members[key].model_copy(update=changes)}})

    def move(
        self, items: Items, source: Place, target: Place, text: str, *, secret: bool = False
    ) -> None:
        """Moving nothing is no event."""
        moved = +Counter(items)
        if not moved:
            return
        holdings = dict(self.state.holdings)
        if source != SUPPLY:
            require_held(self.state, source, moved, "T22")
            holdings[source] = Counter(self.state.at(source)) - moved
        if target != SUPPLY:
            holdings[target] = Counter(self.state.at(target)) + moved
        self.set(holdings={place: held for place, held in holdings.items() if held})
        self.events.append(Moved(text, dict(moved), source, target, secret=secret))


def require_held(state: State, place: Place, items: Items, rule: str) -> None:
    for item, count in items.items():
        if (held := state.at(place).get(item, 0)) < count:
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
    at_home = {LOCAL: "the local supply", PRODUCTION: "the production pool"}
    return at_home.get(key) or pack.world[key].name


def item_words(pack: Pack, items: Items) -> str:
    """`3 credits, Bacta Tanks and 2 × Fuel`."""
    return listed(
        credit_words(count)
        if item == CREDITS
        else f"{count} × {pack.card[item].name}".removeprefix("1 × ")
        for item, count in items.items()
        if count
    )


def credit_words(count: int) -> str:
    return counted(count, "credit")
