"""Chance is written into the order: one that arrives without its outcome is completed here."""

from bisect import bisect_right
from collections.abc import Mapping
from itertools import accumulate, islice

from haulage.core.chance import Chance
from haulage.dice.rolling import roll_by
from haulage.talathen.keys import LOCAL
from haulage.talathen.orders import (
    Act,
    Deal,
    Despair,
    DespairResult,
    Hands,
    Next,
    Order,
    Reroll,
    Smuggle,
)
from haulage.talathen.phases.commanders import actions_taken
from haulage.talathen.phases.replenish import at_the_shuffle, decks, shares
from haulage.talathen.pools import mental_pool, smuggling_pool
from haulage.talathen.state import Phase, State, cards_of

DRAWING = {Deal, Next, Act, Smuggle, Despair, Reroll}


def complete(
    state: State, order: Order, chance: Chance, attempts: Mapping[str, int] | None = None
) -> Order:
    """The order with its outcome; or as it is, for the referee to refuse.

    `attempts` counts, by `draw_name`, how often the GM has asked for a draw to be made anew.
    """
    purpose = _purpose(state, order) if type(order) in DRAWING else ()
    if not purpose:
        return order
    chance = chance.of(state.draw_round, *purpose)
    if attempts and (attempt := attempts.get(draw_name(state, order))):
        chance = chance.of("attempt", attempt)
    match order:
        case Smuggle() if order.roll is None:
            smuggler, changes = order.smuggler, order.changes
            pool = smuggling_pool(state, smuggler, state.now.runs[smuggler].world, changes)
            return Smuggle(smuggler, changes, roll_by(chance, pool))
        case Act() if order.roll is None:
            pool = mental_pool(state, order.officer, order.action, order.changes)
            return Act(order.action, order.officer, order.changes, roll_by(chance, pool))
        case Despair(smuggler, None):
            return Despair(smuggler, _despair(state, chance))
        case Reroll(smuggler, squadron, None):
            return Reroll(smuggler, squadron, _despair(state, chance))
        case Deal(hands=None) | Next():
            return Deal(_deal(state, chance))
    return order


def draw_name(state: State, order: Order) -> str:
    """What tells this order's roll or deal from all others; empty if it has none."""
    purpose = _purpose(state, order)
    return " ".join(map(str, (state.draw_round, *purpose))) if purpose else ""


def _purpose(state: State, order: Order) -> tuple[str | int, ...]:
    runs = state.now.runs
    match order:
        case Next() | Deal():
            return ("deal",) if state.phase is Phase.REPLENISH else ()
        case Smuggle() if order.smuggler in runs:
            return "smuggling", state.first_key(order.smuggler)
        case Act():
            return "mental", state.first_key(order.officer), actions_taken(state, order.officer)
        case Despair() | Reroll() if order.smuggler in runs:
            return "despair", state.first_key(order.smuggler), len(runs[order.smuggler].despair)
    return ()


def _deal(state: State, chance: Chance) -> Hands:
    state = at_the_shuffle(state)
    in_decks = decks(state)
    piles = {
        deck: iter(chance.of(deck).shuffled(cards_of(items))) for deck, items in in_decks.items()
    }
    hands: dict[str, list[str]] = {key: [] for key in (LOCAL, *state.pack.world)}
    for key, deck, _, dealt in shares(state, in_decks):
        hands[key] += islice(piles[deck], dealt)
    return {
        key: tuple(chance.of("stack", key).shuffled(cards)) for key, cards in hands.items() if cards
    }


def _despair(state: State, chance: Chance) -> DespairResult:
    faces = state.pack.despair
    bounds = list(accumulate(face.weight for face in faces))
    return DespairResult(faces[bisect_right(bounds, chance.below(bounds[-1]))].key, typed=False)
