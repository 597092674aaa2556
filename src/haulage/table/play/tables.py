"""All the tables of one server: opening them, finding them by token, and keeping them moving."""

import asyncio
import threading
from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import replace
from weakref import WeakValueDictionary

from haulage import bots
from haulage.bots.logistico.warmup import must_compile
from haulage.core.chance import fresh_seed
from haulage.core.json_files import Json
from haulage.core.words import known_name
from haulage.table.caches import BoundedCache
from haulage.table.play import record_notes
from haulage.table.play.bot_queue import BotQueue
from haulage.table.play.games import host_game
from haulage.table.play.side_jobs import Job, SideJobs
from haulage.table.play.subscribers import Subscribers
from haulage.table.play.table import Table, create_table
from haulage.table.play.table_settings import Settings
from haulage.table.refusals import NoSuchTable
from haulage.table.storage.database import StoreFailure
from haulage.table.storage.rows import Origin
from haulage.table.storage.store import Store
from haulage.table.storage.tokens import Tokens, new_token
from haulage.table.storage.viewer import Role, Viewer

MOST_CACHED = 100  # tables, besides those that an open page or a bot is using
RESTORE_WATCH = 0.5  # seconds between looks


class Tables:
    """The server's tables. Coroutines run on the event loop, and other methods on any thread."""

    def __init__(self, store: Store) -> None:
        self.store, self.subscribers, self.bot_queue = store, Subscribers(), BotQueue()
        self.side_jobs = SideJobs(self.bot_queue)
        # A table has one lock only while it has one object, so none is dropped while it is in use.
        self._in_use = WeakValueDictionary[int, Table]()
        self._recent = BoundedCache[int, Table](MOST_CACHED)
        self._lock = threading.Lock()

    async def start(self) -> None:
        self._loop = asyncio.get_running_loop()
        if must_compile():
            bots.warm_up()
        self._watching = asyncio.create_task(self._watch_for_restores())

    async def stop(self) -> None:
        self._watching.cancel()
        self.side_jobs.cancel()
        await self.bot_queue.stop()

    def open(
        self,
        record: Json,
        like: Sequence[Viewer] = (),
        extras: Json | None = None,
        *,
        origin: Origin | None = None,
        settings: Settings | None = None,
        seed: int | None = None,
    ) -> Tokens:
        """A new table at the end of a record. Seats are taken as in `like`, or else by people."""
        seed = fresh_seed() if seed is None else seed
        hosted = host_game(record, seed, extras or {})
        record_notes.apply_settings(record, hosted)
        settings = record_notes.titled(record, settings or Settings())
        taken = dict(enumerate(like if hosted.bots else ()))
        for viewer in taken.values():
            if viewer.bot and viewer.seat is None:  # Another table's seat keeps an absent bot.
                known_name(viewer.bot, hosted.bots, "bot")
        seats = [
            replace(taken.get(seat, Viewer(Role.SEAT)), seat=seat, token=new_token())
            for seat in range(len(hosted.seat_names))
        ]
        host, watch = Viewer(Role.HOST), Viewer(Role.WATCH)
        number = create_table(self.store, hosted, seed, [host, watch, *seats], origin, settings)
        self._changed(self.table(number), bot_due=any(seat.bot for seat in seats))
        return Tokens(host.token, [seat.token for seat in seats], watch.token)

    def find(self, token: str) -> Table:
        number = self.store.table_of(token) if token.isascii() else None
        if number is None:
            raise NoSuchTable
        return self.table(number)

    def refresh_pages(self) -> None:
        """Have every open page look again, since one may offer a table that has come or gone."""
        with self._lock:
            tables = list(self._in_use.values())
        for table in tables:
            table.refresh_pages()

    def start_side_job(self, key: Hashable, job: Job[None]) -> None:
        self._loop.call_soon_threadsafe(self.side_jobs.start, key, job)

    def table(self, number: int) -> Table:
        with self._lock:
            table = self._in_use.get(number) or Table(self.store, number, self._changed)
            self._in_use[number] = table
        self._recent.put(number, table)
        return table

    def _changed(self, table: Table, bot_due: bool) -> None:
        self._loop.call_soon_threadsafe(self.subscribers.publish, table.number)
        if bot_due:
            self._loop.call_soon_threadsafe(self.bot_queue.wake, table)

    async def _watch_for_restores(self) -> None:
        """Look out for another program's writes. The first look wakes the bots that are due."""
        known = None
        while True:
            with suppress(StoreFailure):
                edition = await asyncio.to_thread(self.store.database.outside_edition)
                if edition != known:
                    await asyncio.to_thread(self.catch_up)
                    known = edition
            await asyncio.sleep(RESTORE_WATCH)

    def catch_up(self) -> None:
        """Take in a restore, which adds some tables and deletes those that it replaces."""
        for listing in self.store.listings():
            replaced = listing.deleted and listing.number in self._in_use
            if replaced or (listing.bot_due and not listing.deleted):
                self.table(listing.number).reload()
