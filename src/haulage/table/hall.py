"""All the tables of one server: opening them, finding them by token, and keeping them moving."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from haulage import catalog
from haulage.core.chance import fresh_seed
from haulage.core.files import Json
from haulage.table.store import Store, StoreFailure
from haulage.table.table import Table, create_table, sit_down
from haulage.table.viewer import NoSuchTable, Role, Viewer

BOT_PAUSE = 0.45  # seconds, so that people can follow one bot's turn after another
RETRY_PAUSE = 5

logger = logging.getLogger(__name__)


class Seat(NamedTuple):
    """A token's table and viewer."""

    table: Table
    viewer: Viewer


@dataclass(frozen=True)
class Tokens:
    host: str
    seats: list[str]
    watch: str


class Hall:
    """Its coroutines run on the event loop, and send whatever may take long to a thread."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._tables: dict[int, Table] = {}
        self._listeners: defaultdict[int, set[asyncio.Event]] = defaultdict(set)
        self._bots: dict[int, asyncio.Task[None]] = {}

    async def start(self) -> None:
        for number in await asyncio.to_thread(self.store.waiting_for_bots):
            self.changed(self._table(number))

    async def stop(self) -> None:
        for task in self._bots.values():
            task.cancel()
        await asyncio.gather(*self._bots.values(), return_exceptions=True)

    async def open(self, record: Json, bots: Sequence[str | None] = ()) -> Tokens:
        """A new table at the end of a record, with people in every seat unless `bots` says."""
        number, tokens = await asyncio.to_thread(self._create, record, bots)
        self.changed(self._table(number))
        return tokens

    async def seat(self, token: str) -> Seat:
        number = await asyncio.to_thread(self.store.table_of, token) if token.isascii() else None
        if number is None:
            raise NoSuchTable
        table = self._table(number)
        return Seat(table, await asyncio.to_thread(table.viewer, token))

    def changed(self, table: Table) -> None:
        """Tell the table's pages, and let its bots play."""
        self._tell(table)
        if table.number not in self._bots:
            self._bots[table.number] = asyncio.create_task(self._run_bots(table))

    @contextmanager
    def listening(self, table: Table) -> Iterator[asyncio.Event]:
        news = asyncio.Event()
        self._listeners[table.number].add(news)
        try:
            yield news
        finally:
            self._listeners[table.number].discard(news)

    def _table(self, number: int) -> Table:
        return self._tables.setdefault(number, Table(self.store, number))

    def _tell(self, table: Table) -> None:
        for news in self._listeners[table.number]:
            news.set()

    def _create(self, record: Json, bots: Sequence[str | None]) -> tuple[int, Tokens]:
        seed = fresh_seed()
        sitting = sit_down(record, seed)
        for bot in filter(None, bots):
            catalog.bot(bot)
        host, watch = Viewer(Role.HOST), Viewer(Role.WATCH)
        bot_at = dict(enumerate(bots))
        seats = [Viewer(Role.SEAT, n, bot_at.get(n)) for n in range(len(sitting.game.names))]
        number = create_table(self.store, sitting, seed, [host, watch, *seats])
        return number, Tokens(host.token, [seat.token for seat in seats], watch.token)

    async def _run_bots(self, table: Table) -> None:
        try:
            with self.listening(table) as news:
                news.set()
                # News of a person's move may come while a thread is finding no bot due.
                while news.is_set():
                    await asyncio.sleep(BOT_PAUSE)
                    news.clear()
                    await self._bot_turn(table, news)
        except Exception:
            logger.exception("The bots at table %d have stopped.", table.number)
        finally:
            del self._bots[table.number]

    async def _bot_turn(self, table: Table, news: asyncio.Event) -> None:
        try:
            if await asyncio.to_thread(table.play_bot):
                self._tell(table)
        except StoreFailure as failure:
            logger.warning("%s The bot will try again.", failure)
            await asyncio.sleep(RETRY_PAUSE)
            news.set()
