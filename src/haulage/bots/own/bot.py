"""A user's bot as a server holds it. Whatever its code does, a turn gives a move or a `Failure`."""

import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Literal

from haulage.bots.logistico.preview import preview
from haulage.bots.own.process import MOST_OUTPUT, Crashed, Process, TimedOut
from haulage.core.json_files import Json
from haulage.core.refusal import Refusal
from haulage.core.words import counted, duration, quoted
from haulage.logistico import View

Request = Literal["warm up", "load"] | tuple[View, int]

TURN_SECONDS, LOAD_SECONDS = 10, 30
WARM_UP_SECONDS = 900  # for our own search, which may have to be compiled
MOST_PROCESSES = 4  # for each bot, and so the most tables at which it can think at once
FIRST_BREAK = 4  # turns
WORKER = "haulage.bots.own.worker"


class Failure(Exception):
    """A turn that the bot did not play."""

    def __init__(self, trouble: str, details: str = "") -> None:
        super().__init__(trouble, details)
        self.trouble = trouble  # what "the bot" did, in our words alone, for anyone to read
        self.details = details  # for the host, since it may name paths and cards


class Closed(Exception):
    """The bot was closed, so the lack of a move is not its fault."""


class _ProcessLost(Failure):
    """A failure that costs time: a hang, a crash, or a file that no longer loads."""


@dataclass
class _Losses:
    """The processes that were lost in a row in one seat, and the break that they have earned."""

    count: int = 0
    turns_off: int = 0

    def add(self) -> None:
        self.count += 1
        self.turns_off = FIRST_BREAK * 2 ** (self.count - 2) if self.count > 1 else 0


class OwnBot:
    """The bot at `source`, which is `FILE.py:FUNCTION`. Any thread may use it."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._threads = ThreadPoolExecutor(MOST_PROCESSES, "own bot")
        self._losses: dict[Hashable, _Losses] = {}  # by seat
        self._lock = threading.Lock()  # for the three below
        self._processes: set[Process] = set()
        self._idle: list[Process] = []
        self._closed = False

    def start(self) -> None:
        """Load the bot now, or raise a `Failure`."""
        self._put_back(self._take_process())

    def submit(self, turn: Callable[[], None]) -> Future[None]:
        """Run a function that calls `move` on this bot's threads, where it delays no other bot."""
        return self._threads.submit(turn)

    def move(self, view: View, seed: int, seat: Hashable) -> str:
        """A legal move, or a `Failure`. `seat` is a key that no seat at any other table has."""
        losses = self._losses.setdefault(seat, _Losses())
        if losses.turns_off:
            losses.turns_off -= 1
            raise Failure(f"was not asked, after failing {counted(losses.count, 'time')} in a row")
        try:
            process = self._take_process()
            answer = self._ask(process, (view, seed), TURN_SECONDS)
        except _ProcessLost:
            losses.add()
            raise
        self._put_back(process)
        self._losses.pop(seat, None)
        if "move" not in answer:
            raise Failure(answer["trouble"], answer["details"][:MOST_OUTPUT])
        return _legal(view, answer["move"])

    def close(self) -> None:
        """End its processes. A turn that is under way raises `Closed`."""
        with self._lock:
            self._closed, processes = True, list(self._processes)
        for process in processes:
            process.kill()
        self._threads.shutdown(cancel_futures=True)
        for process in processes:
            process.close()

    def _take_process(self) -> Process:
        """An idle process, or else a new one with the bot loaded."""
        with self._lock:
            if self._closed:
                raise Closed
            if self._idle:
                return self._idle.pop()
            try:
                self._processes.add(process := Process(["-m", WORKER, self._source]))
            except OSError as error:
                raise _ProcessLost(
                    "could not be started", f"No process starts: {error}."
                ) from error
        try:
            self._ask(process, "warm up", WARM_UP_SECONDS)
            details = self._ask(process, "load", LOAD_SECONDS).get("details")
        except _ProcessLost as lost:
            details = f"It {lost.trouble} as it was loaded. {lost.details}".rstrip()
        if details:
            self._drop(process)
            raise _ProcessLost("could not be loaded", details)
        return process

    def _ask(self, process: Process, request: Request, seconds: int) -> Json:
        try:
            return process.ask(request, seconds)
        except TimedOut:
            lost = _ProcessLost(f"took more than {duration(seconds)}")
        except Crashed as crash:
            lost = _ProcessLost("crashed", str(crash))
        self._drop(process)
        raise Closed if self._closed else lost

    def _put_back(self, process: Process) -> None:
        with self._lock:
            self._idle.append(process)

    def _drop(self, process: Process) -> None:
        process.close()
        with self._lock:
            self._processes.discard(process)


def _legal(view: View, move: str) -> str:
    try:
        preview(view, move)
    except Refusal as refusal:
        raise Failure("gave an illegal move", f"It gave {quoted(move)}. {refusal}") from None
    return move
