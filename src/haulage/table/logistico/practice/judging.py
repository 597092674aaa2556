"""The bots' work for puzzles and retries, within limits that leave them free for the tables."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Hashable
from functools import partial
from math import ceil
from typing import Any, TypeVar, cast

from haulage.core.words import counted
from haulage.table.caches import BoundedCache
from haulage.table.play.advice_job import require_bots
from haulage.table.play.side_jobs import SideJobs
from haulage.table.refusals import TooFast, Unavailable
from haulage.table.web.context import lock_of

Result = TypeVar("Result")

MINUTE = 60
MOST_IN_A_MINUTE = 30  # jobs, for one asker
MOST_IN_LINE = 8  # side jobs
MOST_RESULTS, MOST_ASKERS = 2000, 1000  # that are remembered


class Judging:
    """Solvers' jobs for the bots, each of one step, and their results. Use it on the event loop.

    An asker has one place in the line, so nobody's many jobs come before another's first.
    """

    def __init__(self, jobs: SideJobs, clock: Callable[[], float] = time.monotonic) -> None:
        self._jobs, self._clock = jobs, clock
        self._results = BoundedCache[Hashable, tuple[Any]](MOST_RESULTS)  # One may be None.
        self._asked = BoundedCache[str, deque[float]](MOST_ASKERS)

    async def result(self, asker: str, key: Hashable, job: Callable[[], Result]) -> Result:
        """What a job gives. Jobs with equal keys are the same work, which is done once."""
        if not (kept := self._results.get(key)):
            await asyncio.to_thread(require_bots)
            self._require_pace(asker)
            async with lock_of(f"judging {asker}"):
                kept = self._results.get(key) or await self._in_line(key, job)
        return cast(Result, kept[0])

    def _require_pace(self, asker: str) -> None:
        times, now = self._asked.get(asker) or deque(maxlen=MOST_IN_A_MINUTE), self._clock()
        if len(times) == MOST_IN_A_MINUTE and (wait := ceil(times[0] + MINUTE - now)) > 0:
            raise TooFast(
                f"The bots have judged {MOST_IN_A_MINUTE} turns for you in a minute. "
                f"Try again in {counted(wait, 'second')}.",
                wait,
            )
        times.append(now)
        self._asked.put(asker, times)

    async def _in_line(self, key: Hashable, job: Callable[[], object]) -> tuple[Any]:
        if len(self._jobs) >= MOST_IN_LINE:
            raise Unavailable("The bots have too much to do. Try again in a moment.")
        return await asyncio.shield(self._jobs.start(key, partial(self._work_out, key, job)))

    async def _work_out(self, key: Hashable, job: Callable[[], object]) -> tuple[Any]:
        kept = (await self._jobs.step(job),)
        self._results.put(key, kept)
        return kept
