"""The dispatcher, which sends each alert when its time has come.

Every change to a table marks its addresses as due, in the same transaction. So the dispatcher
asks an index what is due, and leaves all other tables unloaded.
"""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import assert_never

from haulage.core.refusal import Refusal
from haulage.table.play.alerts.addresses import Addresses, reaches_group
from haulage.table.play.alerts.hosts import allowed_url, read_host
from haulage.table.play.alerts.schedule import Heard, Schedule, Step
from haulage.table.play.alerts.sender import Failed, Failure, Gone, Limited, Rejected, Sender
from haulage.table.play.alerts.services import SERVICES, Alert, Kind
from haulage.table.play.tables import Tables
from haulage.table.refusals import Damaged, Deleted, NoSuchTable
from haulage.table.storage import alerts as stored
from haulage.table.storage.alerts import Address, Due
from haulage.table.storage.database import StoreFailure

TICK = 0.25  # seconds, as are the other times
RETRY_PAUSES = (1, 4)
RESTS = (60, 5 * 60, 30 * 60, 3 * 60 * 60)  # A change to the table cuts one short.
SAVE_PAUSE, FAULT_PAUSE, STOP_WAIT = 2, 60 * 60, 2
MOST_AT_ONCE = 25  # addresses of one service, so that a slow one holds up no other

logger = logging.getLogger(__name__)


class Dispatcher:
    """The sending of every table's alerts. Use it on the event loop."""

    def __init__(
        self,
        tables: Tables,
        more_hosts: Sequence[str],
        delay: float,
        public_url: Callable[[], str | None],
    ) -> None:
        if not 0 <= delay < float("inf"):
            raise Refusal(f"--alert-delay is a number of seconds, not {delay}.")
        self.addresses = Addresses(tables, [read_host(host) for host in more_hosts])
        self.delay = delay
        self._tables, self._database, self._public_url = tables, tables.store.database, public_url
        self._sender = Sender()
        self._serving: dict[Due, asyncio.Task[None]] = {}
        self._planning = asyncio.Lock()  # One table is loaded at a time, so that pages go first.

    async def start(self) -> None:
        with suppress(StoreFailure):
            await asyncio.to_thread(stored.look_again_at_delayed, self._database)
        self._ticking = asyncio.create_task(self._tick_on())

    async def stop(self) -> None:
        """Stop, after a moment for what is under way: an alert that is cut off is sent again."""
        self._ticking.cancel()
        if tasks := [*self._serving.values()]:
            await asyncio.wait(tasks, timeout=STOP_WAIT)
        for task in tasks:
            task.cancel()
        await asyncio.gather(self._ticking, *tasks, return_exceptions=True)
        await self._sender.close()

    async def _tick_on(self) -> None:
        while True:
            with suppress(StoreFailure):
                found = await asyncio.to_thread(stored.due_addresses, self._database, time.time())
                busy = Counter(due.kind for due in self._serving)
                for due in found:
                    if due not in self._serving and busy[due.kind] < MOST_AT_ONCE:
                        busy[due.kind] += 1
                        self._serving[due] = asyncio.create_task(self._serve(due))
            await asyncio.sleep(TICK)

    async def _serve(self, due: Due) -> None:
        try:
            async with self._planning:
                planned = await asyncio.to_thread(self._plan, due)
            if planned:
                await self._deliver(*planned)
        except StoreFailure:
            await asyncio.sleep(SAVE_PAUSE)
        except Exception:
            logger.exception("An alert of table %d has failed.", due.table_id)
            await asyncio.sleep(FAULT_PAUSE)
        finally:
            del self._serving[due]

    def _plan(self, due: Due) -> tuple[Address, list[Step]] | None:
        """The address, as it is to be stored if nothing is sent, and what it is owed."""
        addresses, now = stored.addresses_at(self._database, due.table_id), time.time()
        address = addresses.get(due.token)
        if not address or address.look_at is None or address.look_at > now:
            return None  # It has changed since it was found.
        base = self._public_url() or address.origin
        try:
            with self._tables.table(due.table_id).reading() as state:
                viewer = state.viewer(address.token)
                shared = reaches_group(state, address, addresses)
                path = "/" if shared else f"/t/{viewer.token}"
                schedule = Schedule(state, viewer, base + path, self.delay, time.time())
                plan = schedule.plan(Heard.model_validate_json(address.heard).but(shared=shared))
        except Deleted:
            return address._replace(look_at=None), []
        except Damaged:
            return address._replace(look_at=now + FAULT_PAUSE), []
        except NoSuchTable:  # Its link was replaced, and it must never be sent the new one.
            stored.remove_address(self._database, due.table_id, due.token)
            return None
        address = address._replace(heard=plan.heard.model_dump_json(), look_at=plan.look_at)
        return address, plan.steps()

    async def _deliver(self, address: Address, steps: list[Step]) -> None:
        if not steps:
            await self._store(address._replace(failures=0))
        for alert, heard in steps:
            if not alert:
                await self._store(address._replace(heard=heard.model_dump_json(), look_at=0))
                return
            shown, failure = _shown(address), await self._send(address, alert)
            address = after_sending(address, heard, failure, time.time())
            stands = await self._store(address)
            if _shown(address) != shown:
                await asyncio.to_thread(self._tables.table(address.table_id).refresh_pages)
            if isinstance(failure, Failed | Limited | Gone) or not stands:
                return

    async def _send(self, address: Address, alert: Alert) -> Failure | None:
        kind = Kind(address.kind)
        try:  # It was allowed when it was saved, but perhaps by another server.
            url = allowed_url(kind, address.url, self.addresses.more_hosts)
        except Refusal as refusal:
            return Failed(refusal.reason)
        return await self._sender.send(SERVICES[kind], url, alert)

    async def _store(self, address: Address) -> bool:
        """Store it, however long that takes. Until then nothing is sent to it, so nothing twice."""
        while True:
            with suppress(StoreFailure):
                return await asyncio.to_thread(stored.note_progress, self._database, address)
            await asyncio.sleep(SAVE_PAUSE)


def after_sending(address: Address, heard: Heard, failure: Failure | None, now: float) -> Address:
    """How an address stands after an attempt. `heard` is what it knows if the alert arrived."""
    address = address._replace(trouble=failure.trouble if failure else "")
    failed = address._replace(failures=address.failures + 1)
    match failure:
        case None | Rejected():
            return address._replace(heard=heard.model_dump_json(), failures=0, look_at=0)
        case Limited(seconds=seconds):
            return failed._replace(held_until=now + seconds, look_at=now + seconds)
        case Failed():
            pauses = (*RETRY_PAUSES, *RESTS)
            pause = pauses[min(address.failures, len(pauses) - 1)]
            hold = min(pause, RETRY_PAUSES[-1])
            return failed._replace(held_until=now + hold, look_at=now + pause)
        case Gone():
            return address._replace(held_until=None, look_at=None)
        case _:
            assert_never(failure)


def _shown(address: Address) -> object:
    """What sending can change on a page."""
    heard = Heard.model_validate_json(address.heard)
    return address.trouble, heard.owed_test, heard.reported
