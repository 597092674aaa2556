"""Slow work that a viewer has asked of the bots, in the form that their queue takes."""

from collections.abc import Callable, Generator, Hashable
from typing import NamedTuple

from haulage import bots
from haulage.bots.logistico.warmup import must_compile
from haulage.table.play.table_state import AnyState
from haulage.table.refusals import Unavailable

# They run with the table unlocked, yield between short steps, and return the change to make to it.
Steps = Generator[None, None, Callable[[AnyState], None]]


class AdviceJob(NamedTuple):
    key: Hashable  # At one table, jobs with equal keys are the same work.
    steps: Steps


def require_bots() -> None:
    """Refuse a job that would have to wait for the bots to be compiled."""
    if must_compile():
        bots.warm_up()
        raise Unavailable("The bots are still getting ready. Try again in half a minute.")
