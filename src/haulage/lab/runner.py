"""Playing the batches of one question in turn, within its time, and until it is stopped."""

import signal
from collections.abc import Callable
from contextlib import closing
from math import inf
from time import monotonic

from haulage.core.files import WriteFailure
from haulage.lab.batch import Workers, in_this_process
from haulage.lab.chunks import Outcome, WorkersLost
from haulage.lab.interrupts import interrupts_held, on_interrupt
from haulage.lab.tally import Row, Tally


class Runner:
    """The player of a question's batches. Any thread may read its progress, or stop it.

    Each batch has a `share` of the whole, and the shares come to 1 at most. With a limit of time, a
    batch also ends when its share of that is over, though never before its first game, and it may
    use what earlier ones left. With none, the results depend on nothing but the question. Once it
    is stopped, it plays nothing more.

    The wait for the first game, in which the bots may have to be compiled, takes no more of the
    time than `for_starting`.
    """

    def __init__(
        self, workers: Workers = in_this_process, seconds: float = inf, for_starting: float = 0
    ) -> None:
        self.games = 0
        self.progress = 0.0
        self.stopped = False
        self.cause: BaseException | None = None  # of the stop, unless it was asked for
        self._workers, self._seconds = workers, seconds
        self._shared_out = 0.0
        self._first_game_at: float | None = None
        self._made_at, self._for_starting = monotonic(), for_starting

    @property
    def seconds_left(self) -> int | None:
        if self._first_game_at is None or not self.progress:
            return None
        elapsed = self._elapsed()
        return round(max(0, min(elapsed * (1 / self.progress - 1), self._seconds - elapsed)))

    @property
    def over(self) -> bool:
        """Whether it is stopped, or all its time is spent."""
        return self.stopped or self._elapsed() >= self._seconds

    def stop(self, cause: BaseException | None = None) -> None:
        self.stopped, self.cause = True, self.cause or cause

    def finish(self) -> None:
        """Count as done the shares that the question had no use for."""
        if not self.stopped:
            self.progress = 1.0

    def tally(self, play: Callable[[int], Row], games: int, share: float, fewest: int = 1) -> Tally:
        """The sums of a batch's rows. There may be fewer than asked for, and after a stop none."""
        tally = Tally()
        self.gather(play, games, share, tally.add, fewest)
        return tally

    def gather(
        self,
        play: Callable[[int], Outcome],
        games: int,
        share: float,
        take: Callable[[Outcome], object],
        fewest: int = 1,
    ) -> None:
        """Play a batch, and hand each outcome to `take`, which is never interrupted.

        To play its `fewest` games, a batch may overrun its share of the time, but not the whole.
        """
        if self.stopped:
            return
        before, begun = self._shared_out, self._elapsed()
        self._shared_out = after = min(1.0, before + share)
        try:
            with (
                on_interrupt(signal.default_int_handler),
                closing(self._workers(play, games)) as batch,
            ):
                for played, outcome in enumerate(batch, 1):
                    with interrupts_held():
                        take(outcome)
                        self.games += 1
                    if self._first_game_at is None:
                        self._start_clock()
                    done = min(1, max(played / games, self._spent(begun, after)))
                    self.progress = before + (after - before) * done
                    if self.over or (done == 1 and played >= fewest):
                        break
        except (KeyboardInterrupt, WorkersLost, WriteFailure) as cause:
            self.stop(cause)

    def _start_clock(self) -> None:
        self._first_game_at = monotonic()
        self._seconds -= min(self._first_game_at - self._made_at, self._for_starting)

    def _spent(self, begun: float, until: float) -> float:
        """The part of a batch's time that is over. It ends at the share `until` of the whole."""
        if self._seconds == inf:
            return 0
        return (self._elapsed() - begun) / max(until * self._seconds - begun, 1e-9)

    def _elapsed(self) -> float:
        return 0 if self._first_game_at is None else monotonic() - self._first_game_at
