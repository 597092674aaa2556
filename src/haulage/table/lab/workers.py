"""The lab's workers at the table, which give way to it whenever it needs a core."""

import os
import sys
from collections.abc import Callable, Generator
from contextlib import ExitStack, suppress
from functools import cache, partial

from haulage.lab import batch
from haulage.lab.chunks import Outcome, WorkersLost

NICENESS = 5  # On a busy core, a worker then gets a third of the table's share.
BELOW_NORMAL_PRIORITY_CLASS = 0x4000


class KeptWorkers:
    """Processes that start when they are needed, and last until `close`. It is for one thread."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._opened = ExitStack()
        self._processes: batch.Workers | None = None

    def __call__(
        self, play: Callable[[int], Outcome], games: int
    ) -> Generator[Outcome, None, None]:
        if not self._processes:
            self._processes = self._opened.enter_context(batch.processes(self._count))
        try:
            yield from self._processes(partial(_play, play), games)
        except WorkersLost:
            self.close()  # so that the next batch gets new ones
            raise

    def close(self) -> None:
        self._processes = None
        self._opened.close()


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
