"""Running many independent games, with the same results wherever they are played."""

import os
import pickle
import shutil
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from ctypes import c_int
from functools import lru_cache
from itertools import takewhile
from multiprocessing import get_context, parent_process
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Protocol

from haulage.lab.chunks import Chunk, Future, Outcome, WorkersLost, in_order, play_chunk
from haulage.lab.interrupts import interrupts_held

MOST_JOBS = 61  # The most that a process pool can have on Windows.

_finished: c_int  # in a worker: how many batches are over


class Workers(Protocol):
    """Whatever plays batches of games, one batch after another."""

    def __call__(
        self, play: Callable[[int], Outcome], games: int, /
    ) -> Generator[Outcome, None, None]:
        """The outcomes of `play(0)`, `play(1)` and so on. Closing them stops the rest."""


def all_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MOST_JOBS)


def run(
    play: Callable[[int], Outcome], games: int, jobs: int, scheduler: str | None = None
) -> Generator[Outcome, None, None]:
    """The outcomes of a single batch, on workers of its own."""
    with workers(min(jobs, games), scheduler) as batch:
        yield from batch(play, games)


@contextmanager
def workers(jobs: int, scheduler: str | None = None) -> Iterator[Workers]:
    if scheduler is not None:
        from haulage.lab.cluster import on_cluster

        with on_cluster(scheduler) as batch:
            yield batch
    elif jobs == 1:
        yield in_this_process
    else:
        with processes(jobs) as batch:
            yield batch


def in_this_process(play: Callable[[int], Outcome], games: int) -> Generator[Outcome, None, None]:
    return (play(number) for number in range(games))


@contextmanager
def processes(jobs: int) -> Iterator[Workers]:
    """Other processes. They last from batch to batch, since starting them takes seconds."""
    # Spawned on every platform, since forking beside a progress bar's thread can hang.
    context = get_context("spawn")
    # A worker that died with a lock held, or with a long message to it half read, would leave this
    # process waiting for ever. So the count is in shared memory, and what to play is in a file.
    finished, folder = context.RawValue(c_int), TemporaryDirectory(prefix="haulage-")
    pool = ProcessPoolExecutor(jobs, context, _start_worker, (finished, folder.name))

    def batch(play: Callable[[int], Outcome], games: int) -> Generator[Outcome, None, None]:
        path = Path(folder.name, str(finished.value))
        path.write_bytes(pickle.dumps(play))

        def submit(numbers: range) -> Future:
            with interrupts_held(), _interrupts_blocked():  # This may start a process.
                return pool.submit(_play_in_worker, path, finished.value, numbers)

        try:
            yield from in_order(submit, games, lambda: jobs)
        except BrokenProcessPool:
            lost = "A process was ended from outside, perhaps for want of memory."
            raise WorkersLost(lost) from None
        finally:
            finished.value += 1
            with suppress(OSError):  # Windows keeps a file that a worker is reading.
                path.unlink()

    try:
        yield batch
    finally:
        with interrupts_held():  # One in the middle of a shutdown would leave it waiting for ever.
            pool.shutdown(cancel_futures=True)
            folder.cleanup()


@contextmanager
def _interrupts_blocked() -> Iterator[None]:
    """A process that is started in the block hears no Ctrl-C, even before it can ignore it."""
    if sys.platform == "win32":
        yield
        return
    outer = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, outer)


def _start_worker(finished: c_int, folder: str) -> None:
    global _finished
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Interrupts are the parent's to handle.
    threading.Thread(target=_end_with_parent, args=[folder], daemon=True).start()
    _finished = finished


def _end_with_parent(folder: str) -> None:
    if parent := parent_process():
        parent.join()
        shutil.rmtree(folder, ignore_errors=True)  # A parent that is killed cannot.
        os._exit(1)


def _play_in_worker(path: Path, batch: int, numbers: range) -> Chunk:
    wanted = takewhile(lambda _: _finished.value == batch, numbers)
    return play_chunk(_loaded(path), wanted) if _finished.value == batch else Chunk([], 0)


@lru_cache(maxsize=1)
def _loaded(path: Path) -> Callable[[int], Any]:
    """What a batch plays. It is kept, so what one game works out serves the next."""
    play: Callable[[int], Any] = pickle.loads(path.read_bytes())
    return play
