"""The search's candidate turns as numbered actions, and what a policy observes of them."""

from contextlib import suppress
from dataclasses import dataclass
from operator import index
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from haulage import bots
from haulage.adapters.features import Features, features_of, summary_of
from haulage.adapters.observation import observe
from haulage.core.chance import Chance
from haulage.core.refusal import Refusal
from haulage.logistico.notation import Move
from haulage.logistico.steps import take_steps
from haulage.logistico.view import View, own_turn

DEFAULT_SLOTS = 32  # so many that a policy which has learned nothing loses to `gentle`
MOST_SLOTS = 256

Observation = dict[str, NDArray[Any]]


@dataclass(frozen=True)
class Slots:
    """One turn's candidates, repeated until they fill the slots, so that any action is legal."""

    view: View
    count: int
    moves: tuple[Move, ...]  # none once the game is over

    def move(self, action: SupportsIndex) -> Move:
        slot = whole_number(action, range(self.count), "An action")
        return self.moves[slot % len(self.moves)]

    def observation(self) -> Observation:
        rows = [features_of(take_steps(own_turn(self.view), move.steps)) for move in self.moves]
        # Vector environments ask for an action after the end too, so the mask is never empty.
        table = np.array(rows or np.zeros((1, len(Features._fields))), np.float32)
        slots = np.arange(self.count)
        return {
            "candidates": table[slots % len(table)],
            "action_mask": (slots < len(table)).astype(np.int8),
            "summary": np.array(summary_of(self.view), np.float32),
            "board": observe(self.view, None),
        }


def fill_slots(view: View, count: int) -> Slots:
    """The slots of a view. They are shuffled, or the first would be best with nothing learned."""
    found = [] if view.over else bots.candidates(view, count)
    moves = {str(candidate.move): candidate.move for candidate in found}
    order = Chance.seeded(view.round).shuffled(moves)
    return Slots(view, count, tuple(moves[notation] for notation in order))


def slot_count(slots: SupportsIndex) -> int:
    return whole_number(slots, range(1, MOST_SLOTS + 1), "The count of slots")


def whole_number(value: SupportsIndex, allowed: range, subject: str) -> int:
    """The value as an `int`, if it is allowed. It may be one of NumPy's integers."""
    with suppress(TypeError):
        if index(value) in allowed:
            return index(value)
    raise Refusal(f"{subject} is a whole number from {allowed[0]} to {allowed[-1]}, not {value!r}.")
