"""Playing the bots' turns at every table, off the event loop."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor

from haulage import bots
from haulage.lab.batch import all_cores
from haulage.table.database import StoreFailure
from haulage.table.table import Table
from haulage.table.viewer import Damaged, Deleted

PAUSE = 0.45  # seconds, so that people can follow one bot's turn after another
RETRY_PAUSE = 2

logger = logging.getLogger(__name__)


class BotTurns:
    """For the event loop."""

    def __init__(self) -> None:
        self._due: set[Table] = set()
        self._tasks: dict[Table, asyncio.Task[None]] = {}
        # Their own threads, which leave a core: however many think, no page waits behind them.
        self._threads = ThreadPoolExecutor(max(1, all_cores() - 1), "bots")

    def wake(self, table: Table) -> None:
        self._due.add(table)
        if table not in self._tasks:
            self._tasks[table] = asyncio.create_task(self._play_on(table))

    async def stop(self) -> None:
        for task in self._tasks.values():
            task.cancel()
        await asyncio.gather(*self._tasks.values(), return_exceptions=True)
        await asyncio.to_thread(self._threads.shutdown)

    async def _play_on(self, table: Table) -> None:
        try:
            while table in self._due:
                await asyncio.sleep(PAUSE)
                self._due.remove(table)
                await self._take_turn(table)
        except (Damaged, Deleted):
            pass  # It wakes its bots when it is restored or brought back.
        except Exception:
            logger.exception("The bots at table %d have stopped.", table.number)
        finally:
            del self._tasks[table]

    async def _take_turn(self, table: Table) -> None:
        try:
            # Here and not on a thread, which would hold up Ctrl-C for as long as compiling takes.
            while not bots.is_ready() and await asyncio.to_thread(table.awaits_bot):
                bots.warm_up()
                await asyncio.sleep(PAUSE)
            await asyncio.get_running_loop().run_in_executor(self._threads, table.play_bot)
        except StoreFailure as failure:
            logger.warning("%s The bot will try again.", failure)
            await asyncio.sleep(RETRY_PAUSE)
            self._due.add(table)
