"""Handing games out to workers in lots, and taking them back in order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from time import perf_counter
from typing import Any, NamedTuple, Protocol, TypeVar

from haulage.core.refusal import Refusal

Outcome = TypeVar("Outcome")
QUEUED_PER_WORKER = 3  # Few, so that memory stays flat.
LOT_SECONDS = 0.2  # Long beside the cost of sending a lot, and short to a person who waits.
LARGEST_LOT = 50


class WorkersLost(Refusal):
    """No more games will come, but those that came are sound."""


class Lot(NamedTuple):
    outcomes: list[Any]
    seconds: float


class Promised(Protocol):
    def result(self) -> Lot: ...


def play_lot(play: Callable[[int], Any], numbers: Iterable[int]) -> Lot:
    started = perf_counter()
    return Lot([play(number) for number in numbers], perf_counter() - started)


def in_order(
    submit: Callable[[range], Promised], games: int, workers: Callable[[], int]
) -> Iterator[Any]:
    """Each lot is sized by how long the last one took. That changes no result."""
    queued: deque[Promised] = deque()
    sent, size = 0, 1
    while queued or sent < games:
        room = QUEUED_PER_WORKER * workers()
        while sent < games and len(queued) < room:
            count = max(1, min(size, (games - sent) // room))  # so that all finish together
            queued.append(submit(range(sent, sent + count)))
            sent += count
        outcomes, seconds = queued.popleft().result()
        size = min(LARGEST_LOT, int(len(outcomes) * LOT_SECONDS / max(seconds, 1e-6)))
        yield from outcomes
