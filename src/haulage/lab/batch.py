"""Running many independent games, with the same results wherever they are played."""

import os
import pickle
import signal
import threading
from collections.abc import Callable, Generator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from ctypes import Array, c_bool, c_char
from itertools import takewhile
from multiprocessing import get_context, parent_process
from typing import Any

from haulage.lab.chunks import Chunk, Outcome, WorkersLost, in_order, play_chunk
from haulage.lab.interrupts import interrupts_held

MOST_JOBS = 61  # The most that a process pool can have on Windows.

_play: Callable[[int], Any]  # in a worker
_stopping: c_bool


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
    # Both are in shared memory. A worker that died with a lock held, or with a long message to it
    # half read, would leave this process waiting for ever.
    stopping, content = context.RawValue(c_bool), pickle.dumps(play)
    pickled = context.RawArray(c_char, len(content))
    pickled.raw = content
    pool = ProcessPoolExecutor(jobs, context, _start_worker, (pickled, stopping))
    try:
        yield from in_order(lambda chunk: pool.submit(_play_in_worker, chunk), games, lambda: jobs)
    except BrokenProcessPool:
        raise WorkersLost("A process was ended from outside, perhaps for want of memory.") from None
    finally:
        with interrupts_held():  # One in the middle of a shutdown would leave it waiting for ever.
            stopping.value = True
            pool.shutdown(cancel_futures=True)


def _start_worker(pickled: Array[c_char], stopping: c_bool) -> None:
    """Set a worker up. It keeps `play`, so what one game works out serves the next."""
    global _play, _stopping
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Interrupts are the parent's to handle.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    _play, _stopping = pickle.loads(pickled.raw), stopping


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)


def _play_in_worker(numbers: range) -> Chunk:
    return play_chunk(_play, takewhile(lambda _: not _stopping.value, numbers))
