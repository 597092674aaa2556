"""All the bots' work, for every table: their turns, and the advice that people ask of them."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from haulage import bots, catalog
from haulage.lab.batch import all_cores
from haulage.table.play.advice_job import AdviceJob
from haulage.table.play.table import Table
from haulage.table.refusals import Damaged, Deleted, Unavailable
from haulage.table.storage.database import StoreFailure

Result = TypeVar("Result")

PAUSE = 0.45  # seconds, so that people can follow one bot's turn after another
RETRY_PAUSE = 2
MOST_JOBS, MOST_FOR_A_TABLE = 16, 2

logger = logging.getLogger(__name__)


class BotQueue:
    """A queue of short steps, in which turns and jobs take turns. Use it on the event loop."""

    def __init__(self) -> None:
        self._due: set[Table] = set()
        self._turns: dict[Table, asyncio.Task[None]] = {}
        self._jobs: dict[tuple[int, Hashable], asyncio.Task[None]] = {}
        self._stopping = False
        self._failure = ""  # why the last turn could not be saved
        # Their own threads, which leave a core: however many think, no page waits behind them.
        self._threads = ThreadPoolExecutor(max(1, all_cores() - 1), "bots")

    def wake(self, table: Table) -> None:
        """Play the turns of this table's bots, if any is due."""
        self._due.add(table)
        if table not in self._turns:
            self._turns[table] = asyncio.create_task(self._play_on(table))

    async def run(self, table: Table, job: AdviceJob) -> None:
        """Wait until a job is done. However many ask for the same one, it is done once."""
        key = table.number, job.key
        if key not in self._jobs:
            own = sum(number == table.number for number, _ in self._jobs)
            if len(self._jobs) >= MOST_JOBS or own >= MOST_FOR_A_TABLE:
                raise Unavailable("The bots have too much to do. Try again in a minute.")
            self._jobs[key] = asyncio.create_task(self._finish(key, _steps(table, job)))
        await asyncio.shield(self._jobs[key])

    async def take_turn(self, turn: Callable[[], Result], needs_bots: Callable[[], bool]) -> Result:
        """Run a turn on the bots' threads, once they are compiled if it needs them."""
        # Here and not on a thread, which would hold up Ctrl-C for as long as compiling takes.
        while not bots.is_ready() and await asyncio.to_thread(needs_bots):
            bots.warm_up()
            await asyncio.sleep(PAUSE)
        return await self._on_thread(turn)

    def refuse_jobs(self) -> None:
        """End each job at its next step, so that no request holds up a server that is stopping."""
        self._stopping = True

    async def stop(self) -> None:
        tasks = [*self._turns.values(), *self._jobs.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await asyncio.to_thread(self._threads.shutdown)
        for bot in catalog.OWN_BOTS.values():  # Here, so that no turn outlasts the store.
            await asyncio.to_thread(bot.close)

    def _on_thread(self, step: Callable[[], Result]) -> Awaitable[Result]:
        return asyncio.get_running_loop().run_in_executor(self._threads, step)

    async def _finish(self, key: tuple[int, Hashable], steps: Iterator[None]) -> None:
        def step() -> bool:
            if self._stopping:
                raise Unavailable("Haulage is stopping.")
            return next(steps, False) is None

        try:
            while await self._on_thread(step):
                pass
        finally:
            del self._jobs[key]

    async def _play_on(self, table: Table) -> None:
        try:
            while table in self._due:
                await asyncio.sleep(PAUSE)
                self._due.remove(table)
                await self._play_bot(table)
        except (Damaged, Deleted):
            pass  # It wakes its bots when it is restored or brought back.
        except Exception:
            logger.exception("The bots at table %d have stopped.", table.number)
        finally:
            del self._turns[table]

    async def _play_bot(self, table: Table) -> None:
        try:
            if begun := await self.take_turn(table.play_bot, table.awaits_bot):
                await asyncio.wrap_future(begun)
            self._failure = ""
        except StoreFailure as failure:
            if str(failure) != self._failure:  # Once, so as not to bury what the owner must read.
                logger.warning("%s The bot will try again.", failure)
            self._failure = str(failure)
            await asyncio.sleep(RETRY_PAUSE)
            self._due.add(table)


def _steps(table: Table, job: AdviceJob) -> Iterator[None]:
    keep = yield from job.steps
    with table.changing() as state:
        keep(state)
