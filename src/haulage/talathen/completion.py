"""Chance is written into the order: one that arrives without its outcome is completed here."""

from bisect import bisect_right
from dataclasses import replace
from itertools import accumulate, islice

from haulage.core.chance import Chance
from haulage.dice.rolling import roll_by
from haulage.talathen.books import Books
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
from haulage.talathen.phases.replenish import decks, shares
from haulage.talathen.phases.staff import settle_leftovers
from haulage.talathen.pools import mental_pool, smuggling_pool
from haulage.talathen.state import Phase, State


def complete(state: State, order: Order, chance: Chance) -> Order:
    """An order that cannot be completed is left as it is, for the referee to refuse."""
    chance, runs = chance.of(state.round), state.now.runs
    match order:
        case Deal(hands=None) | Next() if state.phase is Phase.REPLENISH:
            return Deal(_deal(state, chance.of("deal")))
        case Act(action, officer, changes, None):
            own = chance.of("mental", officer, actions_taken(state, officer))
            return replace(order, roll=roll_by(own, mental_pool(state, officer, action, changes)))
        case Smuggle(smuggler, changes, None) if smuggler in runs:
            pool = smuggling_pool(state, smuggler, runs[smuggler].world, changes)
            return replace(order, roll=roll_by(chance.of("smuggling", smuggler), pool))
        case Despair(smuggler, None) | Reroll(smuggler, _, None) if smuggler in runs:
            own = chance.of("despair", smuggler, len(runs[smuggler].despair))
            return replace(order, result=_despair(state, own))
    return order


def _deal(state: State, chance: Chance) -> Hands:
    books = Books(state)
    settle_leftovers(books)  # They are back in their decks before the shuffle (T6).
    piles = {
        deck: iter(chance.of(deck).shuffled(cards.elements()))
        for deck, cards in decks(books.state).items()
    }
    hands: dict[str, list[str]] = {}
    for share in shares(books.state):
        hands.setdefault(share.market, []).extend(islice(piles[share.deck], share.cards))
    return {
        key: tuple(chance.of("stack", key).shuffled(cards)) for key, cards in hands.items() if cards
    }


def _despair(state: State, chance: Chance) -> DespairResult:
    faces = state.pack.despair
    bounds = list(accumulate(face.weight for face in faces))
    return DespairResult(faces[bisect_right(bounds, chance.below(bounds[-1]))].key, typed=False)
