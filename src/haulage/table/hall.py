"""All the tables of one server: opening them, finding them by token, and keeping them moving."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from haulage import bots, catalog
from haulage.bots.logistico.warmup import must_compile
from haulage.core.chance import fresh_seed
from haulage.core.json_files import Json
from haulage.table.bot_turns import BotTurns
from haulage.table.database import StoreFailure
from haulage.table.news import News
from haulage.table.present import sit_down
from haulage.table.store import Store
from haulage.table.table import Table, create_table
from haulage.table.viewer import NoSuchTable, Role, Tokens, Viewer, new_token

RESTORE_WATCH = 0.5  # seconds between looks


class Seat(NamedTuple):
    """A token and its table. Whose it is may change, so ask the table while holding it."""

    table: Table
    token: str


class Hall:
    """Its coroutines run on the event loop. Its other public methods may run on any thread."""

    def __init__(self, store: Store) -> None:
        self.store, self.news = store, News()
        self._tables: dict[int, Table] = {}
        self._bots = BotTurns()

    async def start(self) -> None:
        self._loop = asyncio.get_running_loop()
        if must_compile():
            bots.warm_up()
        self._watching = asyncio.create_task(self._watch_for_restores())

    async def stop(self) -> None:
        self._watching.cancel()
        await self._bots.stop()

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
        self._loop.call_soon_threadsafe(self._changed, number, True)
        return Tokens(host.token, [seat.token for seat in seats], watch.token)

    def seat(self, token: str) -> Seat:
        number = self.store.table_of(token) if token.isascii() else None
        if number is None:
            raise NoSuchTable
        return Seat(self._table(number), token)

    def _table(self, number: int) -> Table:
        def changed(bot_due: bool) -> None:
            self._loop.call_soon_threadsafe(self._changed, number, bot_due)

        return self._tables.setdefault(number, Table(self.store, number, changed))

    def _changed(self, number: int, bot_due: bool) -> None:
        self.news.tell(number)
        if bot_due:
            self._bots.wake(self._table(number))

    async def _watch_for_restores(self) -> None:
        """Its first look also wakes the bots that were due when the server stopped."""
        known = None
        while True:
            with suppress(StoreFailure):
                edition = await asyncio.to_thread(self.store.database.outside_edition)
                if edition != known:
                    await asyncio.to_thread(self._catch_up)
                    known = edition
            await asyncio.sleep(RESTORE_WATCH)

    def _catch_up(self) -> None:
        """A restore changes no table in place: it adds some, and deletes those it replaces."""
        for listing in self.store.listings():
            replaced = listing.deleted and listing.number in self._tables
            if replaced or (listing.bot_due and not listing.deleted):
                self._table(listing.number).look_again()
