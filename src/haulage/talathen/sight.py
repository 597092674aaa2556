"""Which cards lie face up, for everyone to see."""

from haulage.talathen.choices import CHOICES, Names
from haulage.talathen.keys import CREDITS
from haulage.talathen.pack import DECK_NAMES
from haulage.talathen.state import Items, State, market


def face_up_at(state: State, key: str) -> Items:
    """A market's open cards: all of them at home or once revealed, and else the top one (T24)."""
    if key not in state.pack.world or key in state.now.revealed:
        return state.at(market(key))
    return {state.now.face_up[key]: 1} if key in state.now.face_up else {}


def cards_in_sight(state: State) -> dict[str, str]:
    """The name of every card that is face up somewhere, sorted, since a deal's order is secret."""
    piles = (
        face_up_at(state, place.key) if place.kind == "market" else items
        for place, items in state.holdings.items()
    )
    keys = {key for pile in piles for key in pile} - {CREDITS}
    return {key: state.pack.card[key].name for key in sorted(keys)}


def cards_shown(state: State) -> dict[str, str]:
    """The cards in sight, with the resources, the requested cards and this round's events."""
    requested = (key for request in state.requests.values() for key in request.items)
    turned_up = (event.card for event in state.now.events)
    keys = {*state.pack.resources, *cards_in_sight(state), *requested, *turned_up}
    return {key: state.pack.card[key].name for key in sorted(keys) if key in state.pack.card}


def options_in_sight(state: State, kind: str) -> Names:
    """What anyone may name of a kind. Of the cards, that is the resources and those in sight."""
    names = CHOICES[kind].names(state)
    if kind not in ("card", "goods", "priced"):
        return names
    known = {*DECK_NAMES, *cards_shown(state)} - state.pack.events
    return {key: name for key, name in names.items() if key in known}
