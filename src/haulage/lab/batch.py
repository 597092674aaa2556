"""Running many independent games, with the same results wherever they are played."""

import os
import signal
import threading
from collections.abc import Callable, Generator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from itertools import takewhile
from multiprocessing import get_context, parent_process
from multiprocessing.synchronize import Event
from typing import Any

from haulage.lab.chunks import Chunk, Outcome, WorkersLost, in_order, play_chunk
from haulage.lab.interrupts import interrupts_held

MOST_JOBS = 61  # The most that a process pool can have on Windows.

_play: Callable[[int], Any]  # in a worker
_stopping: Event


def all_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MOST_JOBS)


def run(
    play: Callable[[int], Outcome], games: int, jobs: int, scheduler: str | None = None
) -> Generator[Outcome, None, None]:
    """The outcome of `play(0)`, `play(1)` and so on, in that order. Closing it stops the rest."""
    if scheduler is not None:
        from haulage.lab.cluster import on_cluster

        return on_cluster(play, games, scheduler)
    if min(jobs, games) == 1:
        return (play(number) for number in range(games))
    return in_processes(play, games, min(jobs, games))


def in_processes(
    play: Callable[[int], Outcome], games: int, jobs: int
) -> Generator[Outcome, None, None]:
    # Spawned on every platform, since forking beside a progress bar's thread can hang.
    context = get_context("spawn")
    stopping = context.Event()
    pool = ProcessPoolExecutor(jobs, context, _start_worker, (play, stopping))
    try:
        yield from in_order(lambda chunk: pool.submit(_play_in_worker, chunk), games, lambda: jobs)
    except BrokenProcessPool:
        raise WorkersLost("A process was ended from outside, perhaps for want of memory.") from None
    finally:
        with interrupts_held():  # One in the middle of a shutdown would leave it waiting for ever.
            stopping.set()
            pool.shutdown(cancel_futures=True)


def _start_worker(play: Callable[[int], Any], stopping: Event) -> None:
    """Set a worker up. It keeps `play`, so what one game works out serves the next."""
    global _play, _stopping
    _play, _stopping = play, stopping
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Interrupts are the parent's to handle.
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)


def _play_in_worker(numbers: range) -> Chunk:
    return play_chunk(_play, takewhile(lambda _: not _stopping.is_set(), numbers))
