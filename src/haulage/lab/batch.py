"""Running many independent games, with the same results on any number of cores."""

import os
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import TypeVar

Outcome = TypeVar("Outcome")
LARGEST_CHUNK = 8


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run(play: Callable[[int], Outcome], games: int, jobs: int) -> Iterator[Outcome]:
    """The outcome of `play(0)`, `play(1)` and so on, in that order."""
    jobs = min(jobs, games)
    if jobs == 1:
        yield from map(play, range(games))
        return
    # Spawned on every platform, since forking beside a progress bar's thread can hang.
    pool = ProcessPoolExecutor(jobs, get_context("spawn"), initializer=_leave_interrupts_to_parent)
    try:
        chunk = max(1, min(LARGEST_CHUNK, games // (4 * jobs)))
        yield from pool.map(play, range(games), chunksize=chunk)
    finally:
        pool.shutdown(cancel_futures=True)


def _leave_interrupts_to_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
