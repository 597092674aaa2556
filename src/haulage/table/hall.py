"""All the tables of one server: opening them, finding them by token, and keeping them moving."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from haulage import bots, catalog
from haulage.bots.logistico.warmup import must_compile
from haulage.core.chance import fresh_seed
from haulage.core.files import Json
from haulage.table.present import sit_down
from haulage.table.store import Store, StoreFailure
from haulage.table.table import Table, create_table
from haulage.table.viewer import NoSuchTable, Role, Tokens, Viewer, new_token

BOT_PAUSE = 0.45  # seconds, so that people can follow one bot's turn after another
RETRY_PAUSE = 5

logger = logging.getLogger(__name__)


class Seat(NamedTuple):
    """A token and its table. Whose it is may change, so ask the table while holding it."""

    table: Table
    token: str


class Hall:
    """Its coroutines run on the event loop. Its other public methods may run on any thread."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._tables: dict[int, Table] = {}
        self._listeners: defaultdict[int, dict[asyncio.Event, str]] = defaultdict(dict)
        self._bots: dict[int, asyncio.Task[None]] = {}

    async def start(self) -> None:
        self._loop = asyncio.get_running_loop()
        if must_compile():
            bots.warm_up()
        for number in await asyncio.to_thread(self.store.waiting_for_bots):
            self._changed(number)

    async def stop(self) -> None:
        for task in self._bots.values():
            task.cancel()
        await asyncio.gather(*self._bots.values(), return_exceptions=True)

    def open(self, record: Json, like: Sequence[Viewer] = (), aside: Json | None = None) -> Tokens:
        """A new table at the end of a record. Seats are taken as in `like`, or else by people."""
        seed = fresh_seed()
        sitting = sit_down(record, seed, aside)
        for viewer in like:
            if viewer.bot:
                catalog.bot(viewer.bot)
        taken = dict(enumerate(like))
        seats = [
            replace(taken.get(seat, Viewer(Role.SEAT)), seat=seat, token=new_token())
            for seat in range(len(sitting.game.names))
        ]
        host, watch = Viewer(Role.HOST), Viewer(Role.WATCH)
        number = create_table(self.store, sitting, seed, [host, watch, *seats])
        self._loop.call_soon_threadsafe(self._changed, number)
        return Tokens(host.token, [seat.token for seat in seats], watch.token)

    def seat(self, token: str) -> Seat:
        number = self.store.table_of(token) if token.isascii() else None
        if number is None:
            raise NoSuchTable
        return Seat(self._table(number), token)

    def connected(self, table: Table) -> set[str]:
        """The tokens whose pages are open."""
        return set(self._listeners[table.number].copy().values())

    @contextmanager
    def listening(self, seat: Seat) -> Iterator[asyncio.Event]:
        """For a page, on the event loop. The others are told as it comes and goes."""
        try:
            with self._news(seat.table.number, seat.token) as news:
                self._tell(seat.table.number)
                yield news
        finally:
            self._tell(seat.table.number)

    @contextmanager
    def _news(self, number: int, token: str = "") -> Iterator[asyncio.Event]:
        news = asyncio.Event()
        self._listeners[number][news] = token
        try:
            yield news
        finally:
            del self._listeners[number][news]

    def _table(self, number: int) -> Table:
        changed = partial(self._loop.call_soon_threadsafe, self._changed, number)
        return self._tables.setdefault(number, Table(self.store, number, changed))

    def _changed(self, number: int) -> None:
        self._tell(number)
        if number not in self._bots:
            self._bots[number] = asyncio.create_task(self._run_bots(self._table(number)))

    def _tell(self, number: int) -> None:
        for news in self._listeners[number]:
            news.set()

    async def _run_bots(self, table: Table) -> None:
        try:
            with self._news(table.number) as news:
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
            # Here and not on a thread, which would hold up Ctrl-C for as long as compiling takes.
            while not bots.is_ready() and await asyncio.to_thread(table.awaits_bot):
                bots.warm_up()
                await asyncio.sleep(BOT_PAUSE)
            await asyncio.to_thread(table.play_bot)
        except StoreFailure as failure:
            logger.warning("%s The bot will try again.", failure)
            await asyncio.sleep(RETRY_PAUSE)
            news.set()
