"""The bots' work that belongs to no table, such as par and judging a puzzle."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable
from typing import Any, TypeVar

from haulage.table.play.bot_queue import BotQueue

Result = TypeVar("Result")
Job = Callable[[], Coroutine[Any, Any, Result]]


class SideJobs:
    """Jobs that share one place in the bots' queue between them. Use it on the event loop."""

    def __init__(self, queue: BotQueue) -> None:
        self._queue, self._stepping = queue, asyncio.Lock()
        self._under_way: dict[Hashable, asyncio.Task[Any]] = {}

    def __len__(self) -> int:
        return len(self._under_way)

    def start(self, key: Hashable, job: Job[Result]) -> asyncio.Task[Result]:
        """Start a job, unless one with an equal key is under way, and give whichever it is."""
        if key not in self._under_way:
            self._under_way[key] = task = asyncio.create_task(job())
            task.add_done_callback(lambda _: self._under_way.pop(key))
        return self._under_way[key]

    async def step(self, work: Callable[[], Result]) -> Result:
        """Do a short part of a job on the bots' threads."""
        async with self._stepping:
            return await self._queue.take_turn(work, needs_bots=lambda: True)

    def cancel(self) -> None:
        for task in self._under_way.values():
            task.cancel()
