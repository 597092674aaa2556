"""Workers that give way to the table whenever it needs a core."""

import os
import sys
from collections.abc import Callable, Generator
from contextlib import suppress
from functools import cache, partial

from haulage.lab.batch import Workers
from haulage.lab.chunks import Outcome

NICENESS = 5  # On a busy core, a worker then gets a third of the table's share.
BELOW_NORMAL_PRIORITY_CLASS = 0x4000


def at_low_priority(processes: Workers) -> Workers:
    def batch(play: Callable[[int], Outcome], games: int) -> Generator[Outcome, None, None]:
        return processes(partial(_play, play), games)

    return batch


def _play(play: Callable[[int], Outcome], number: int) -> Outcome:
    _lower_priority()
    return play(number)


@cache
def _lower_priority() -> None:
    if sys.platform == "win32":
        from ctypes import c_void_p, windll

        this_process = c_void_p(-1)
        windll.kernel32.SetPriorityClass(this_process, BELOW_NORMAL_PRIORITY_CLASS)
    else:
        with suppress(OSError):
            os.nice(NICENESS)
