"""A batch on Dask distributed. When a worker is lost, the scheduler gives its chunks to another."""

import pickle
import sys
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import lru_cache, partial
from typing import Any, NamedTuple

from haulage.core.refusal import Refusal
from haulage.core.version import VERSION
from haulage.core.words import quoted
from haulage.lab.batch import Workers
from haulage.lab.chunks import Chunk, Future, Outcome, WorkersLost, in_order, play_chunk

try:
    from distributed import Client, KilledWorker
except ImportError:
    cure = f'In Haulage\'s folder, run: {sys.executable} -m pip install -e ".[cluster]"'
    raise Refusal(f"--scheduler needs Dask. {cure}") from None

PATIENCE = 10  # seconds, for the scheduler to answer
SAME_RELEASE = "Every worker needs the same release of Haulage as this one"


@contextmanager
def on_cluster(address: str) -> Iterator[Workers]:
    """A scheduler's workers. One that cannot be reached is refused at once."""
    with _connected(address) as client:
        yield partial(_batch, client, address)


def _batch(
    client: Any, address: str, play: Callable[[int], Outcome], games: int
) -> Generator[Outcome, None, None]:
    """A batch's outcomes. Dask drops the chunks that are still due once nothing refers to them."""
    # Each chunk carries its own copy: one that was scattered would be lost with its worker.
    pickled, release = pickle.dumps(play), VERSION

    def submit(numbers: range) -> Future:
        future = client.submit(_play_in_worker, pickled, release, numbers, pure=False)
        return _Awaited(future, client, address)

    def threads() -> int:
        return sum(client.nthreads().values()) or 1

    try:
        yield from in_order(submit, games, threads)
    except KilledWorker:
        raise WorkersLost("The same games have ended one worker after another.") from None
    except ImportError as error:
        raise Refusal(f"{SAME_RELEASE}, and one says: {error}.") from None
    except Exception as error:
        # A client that has given up on its scheduler raises all manner of errors.
        if isinstance(error, CancelledError | OSError) or client.status != "running":
            raise WorkersLost(f"The scheduler at {quoted(address)} was lost.") from None
        raise


class _Awaited(NamedTuple):
    """A chunk that is waited for only while there are workers. Dask itself would wait for ever."""

    future: Any
    client: Any
    address: str

    def result(self) -> Chunk:
        while True:
            try:
                chunk: Chunk = self.future.result(timeout=PATIENCE / 5)
            except TimeoutError:
                if self.future.status == "error":
                    raise
                _require_workers(self.client, self.address)
            else:
                return chunk


def _connected(address: str) -> Any:
    if not address.strip():  # Dask would take that as a wish for a cluster of its own.
        raise Refusal("--scheduler needs an address, such as tcp://127.0.0.1:8786.")
    try:
        return Client(address, timeout=PATIENCE, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        reason = str(error).rstrip(".")
        raise Refusal(f"Cannot reach a Dask scheduler at {quoted(address)}: {reason}.") from None


def _require_workers(client: Any, address: str) -> None:
    try:
        client.wait_for_workers(1, timeout=3 * PATIENCE)
    except TimeoutError:
        advice = f"Start one with: dask worker {address}"
        raise WorkersLost(f"The scheduler at {quoted(address)} has no workers. {advice}") from None


def _play_in_worker(pickled: bytes, release: str, numbers: range) -> Chunk:
    return play_chunk(_unpickled(pickled, release), numbers)


@lru_cache(maxsize=2)
def _unpickled(pickled: bytes, release: str) -> Callable[[int], Any]:
    if (own := VERSION) != release:
        raise Refusal(f"{SAME_RELEASE}, {release}, and one has {own}.")
    play: Callable[[int], Any] = pickle.loads(pickled)
    return play
