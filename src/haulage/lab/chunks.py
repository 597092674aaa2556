"""Handing games out to workers in chunks, and taking them back in order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from time import perf_counter
from typing import Any, NamedTuple, Protocol, TypeVar

from haulage.core.refusal import Refusal

Outcome = TypeVar("Outcome")
QUEUED_PER_WORKER = 3  # Few, so that memory stays flat.
CHUNK_SECONDS = 0.2  # Long beside the cost of sending a chunk, and short to a person who waits.
LARGEST_CHUNK = 50


class WorkersLost(Refusal):
    """The loss of the workers. The games that came before it are sound."""


class Chunk(NamedTuple):
    outcomes: list[Any]
    seconds: float


class Future(Protocol):
    def result(self) -> Chunk: ...


def play_chunk(play: Callable[[int], Any], numbers: Iterable[int]) -> Chunk:
    started = perf_counter()
    return Chunk([play(number) for number in numbers], perf_counter() - started)


def in_order(
    submit: Callable[[range], Future], games: int, workers: Callable[[], int]
) -> Iterator[Any]:
    """The games' outcomes in order. Each chunk is sized by how long the last one took."""
    queued: deque[Future] = deque()
    sent, size = 0, 1
    while queued or sent < games:
        room = QUEUED_PER_WORKER * workers()
        while sent < games and len(queued) < room:
            count = max(1, min(size, (games - sent) // room))  # so that all finish together
            queued.append(submit(range(sent, sent + count)))
            sent += count
        outcomes, seconds = queued.popleft().result()
        size = min(LARGEST_CHUNK, int(len(outcomes) * CHUNK_SECONDS / max(seconds, 1e-6)))
        yield from outcomes
