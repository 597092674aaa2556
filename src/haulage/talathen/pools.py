"""Which dice a character rolls (T2, T3, T13, T19)."""

from collections.abc import Iterable
from typing import TypeVar

from haulage.core.refusal import Refusal
from haulage.dice.faces import Die
from haulage.dice.pool import Pool, several, upgraded, without
from haulage.dice.symbols import Roll, can_show
from haulage.talathen.cards import RollKind
from haulage.talathen.orders import Change
from haulage.talathen.state import Action, State

Decided = TypeVar("Decided")
MOST_ROLLED = 100  # with support and the GM's changes


def mental_pool(state: State, officer: str, action: Action, changes: Iterable[Change] = ()) -> Pool:
    pack = state.pack
    hard = action is Action.SUPPORT
    difficulty = pack.rules.support_difficulty if hard else pack.rulings.mental_difficulty
    pool = state.characters[officer].mental + several(Die.DIFFICULTY, difficulty)
    return _changed(pool + _edges(state, RollKind.MENTAL), changes)


def smuggling_pool(state: State, smuggler: str, world: str, changes: Iterable[Change] = ()) -> Pool:
    difficulty = state.pack.rules.risk.of(state.pack.world[world].risk)
    pool = state.characters[smuggler].smuggling + several(Die.DIFFICULTY, difficulty)
    return _changed(pool + state.now.support + _edges(state, RollKind.SMUGGLING), changes)


def decided(outcome: Decided | None) -> Decided:
    """A record holds outcomes, so replaying one never draws."""
    if outcome is None:
        raise Refusal('In a record, this order needs "=" and what chance decided.')
    return outcome


def roll_words(roll: Roll, pool: Pool) -> str:
    """Check a roll against its pool, and say how it came about."""
    if not 0 < len(pool.dice) <= MOST_ROLLED:
        raise Refusal(f"A roll has 1 to {MOST_ROLLED} dice, and this has {len(pool.dice)}.", "T3")
    if not roll.faces:
        doubt = "" if can_show(pool, roll) else ", which is more than those dice can show"
        return f"{roll.words} (typed in for {pool} as {roll}{doubt})"
    if Pool.of(die for die, _ in roll.faces) != pool:
        raise Refusal(f"Those faces are not of this roll's dice, which are {pool.words}.", "T3")
    return f"{roll.words} ({roll})"


def _edges(state: State, kind: RollKind) -> Pool:
    edges = (edge for edge in state.edges if edge.kind is kind and edge.round == state.round)
    return Pool.of(die for edge in edges for die in edge.dice.dice)


def _changed(pool: Pool, changes: Iterable[Change]) -> Pool:
    for sign, dice in changes:
        for die in dice.dice:
            if sign == "+":
                pool += several(die, 1)
            else:
                pool = without(pool, die) if sign == "-" else upgraded(pool, die)
    return pool
