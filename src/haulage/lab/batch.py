"""Running many independent games, with the same results on any number of cores."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context
from typing import Any, TypeVar

Outcome = TypeVar("Outcome")
QUEUED_PER_JOB = 3

_play: Callable[[int], Any]  # in a worker


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run(play: Callable[[int], Outcome], games: int, jobs: int) -> Iterator[Outcome]:
    """The outcome of `play(0)`, `play(1)` and so on, in that order."""
    jobs = min(jobs, games)
    if jobs == 1:
        yield from map(play, range(games))
        return
    # Spawned on every platform, since forking beside a progress bar's thread can hang.
    pool = ProcessPoolExecutor(jobs, get_context("spawn"), _start_worker, (play,))
    try:
        # Few games are queued at a time, so memory stays flat and Ctrl-C has little to wait for.
        queued: deque[Future[Outcome]] = deque()
        for number in range(games):
            queued.append(pool.submit(_play_in_worker, number))
            if len(queued) > QUEUED_PER_JOB * jobs:
                yield queued.popleft().result()
        yield from (future.result() for future in queued)
    finally:
        with _uninterrupted():
            pool.shutdown(cancel_futures=True)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """A second Ctrl-C in the middle of a pool's shutdown would leave it waiting for ever."""
    if threading.current_thread() is not threading.main_thread():
        yield  # Only the main thread is ever interrupted.
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _start_worker(play: Callable[[int], Any]) -> None:
    """`play` is sent once, so that whatever it works out for one game serves the next."""
    global _play
    _play = play
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Interrupts are the parent's to handle.


def _play_in_worker(number: int) -> Any:
    return _play(number)
