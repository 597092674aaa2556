"""Slow work that a viewer has asked of the bots, in the form that their queue takes."""

from collections.abc import Callable, Generator, Hashable
from typing import NamedTuple

from haulage.table.play.table_state import AnyState

# They run with the table unlocked, yield between short steps, and return the change to make to it.
Steps = Generator[None, None, Callable[[AnyState], None]]


class AdviceJob(NamedTuple):
    key: Hashable  # At one table, jobs with equal keys are the same work.
    steps: Steps
