"""A purchase that a campaign did not offer: one more copy of a card."""

from collections.abc import Iterable

from haulage.bots.talathen.options import needs_to_buy
from haulage.bots.talathen.targets import Chosen, can_choose
from haulage.talathen.briefing import briefing_of
from haulage.talathen.cards import Card, Deck, Kind
from haulage.talathen.changes.lasting import with_pack
from haulage.talathen.keys import CREDITS, LOCAL, key_of
from haulage.talathen.orders import Buy, Sign
from haulage.talathen.referee import next_state
from haulage.talathen.state import STOCKPILE, Place, State, less, market, plus
from haulage.talathen.terms import no_room_for


def with_extras(state: State, cards: Iterable[Card]) -> tuple[State, dict[str, str]]:
    """The state with an extra copy of each card in its pack, and the copies' keys by the cards'.

    Such a copy is a card of its own that is never dealt, so holding it changes no deal. It requires
    nothing. An asset that others require has to be itself.
    """
    pack, keys, extras = state.base_pack, {}, []
    used = set(pack.card)
    for card in cards:
        name = card.name
        while card.key not in pack.required_by and key_of(name) in used:
            name += " (extra)"
        keys[card.key] = key_of(name)
        if name != card.name:
            used.add(key_of(name))
            parts = {"name": name, "deck": Deck.COMMON, "copies": 0, "requires": ()}
            extras.append(card.model_copy(update=parts))
    return with_pack(state, pack.but(cards=(*pack.cards, *extras))), keys


def can_take(state: State, key: str) -> bool:
    brief, card = briefing_of(state), state.pack.card[key]
    return can_choose(brief, needs_to_buy(brief, card, LOCAL)) and not no_room_for(state, card)


def taken(state: State, key: str, chosen: Chosen) -> State:
    """The state after the command has got a card at home for nothing, through the referee."""
    card = state.pack.card[key]
    if card.kind in (Kind.ASSET, Kind.CONTRACT):
        return next_state(state, Sign(key, "to be priced", targets=chosen))
    offered = _with(_with(state, market(LOCAL), key, 1), STOCKPILE, CREDITS, card.cost)
    return next_state(offered, Buy(key, LOCAL, targets=chosen))


def paid(state: State, credits: int) -> State:
    """The state after paying, as far as the treasury goes. A sum below 0 is received."""
    return _with(state, STOCKPILE, CREDITS, -credits)


def _with(state: State, place: Place, item: str, more: int) -> State:
    if not more:
        return state
    held = (plus if more > 0 else less)(state.at(place), {item: abs(more)})
    return state.but({"holdings": {**state.holdings, place: held}})
