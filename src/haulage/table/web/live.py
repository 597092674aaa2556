"""The socket that tells a page when its table has changed.

A page sends its token, and then after each paint the request that it would make for its next
update. At a change it is sent the revision, with the answer to that request if it left one.
"""

import asyncio
import textwrap
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from fastapi.concurrency import run_in_threadpool
from pydantic_core import to_json

from haulage.core.json_files import Json
from haulage.core.refusal import Refusal
from haulage.table.play.table import Table
from haulage.table.play.tables import Tables
from haulage.table.refusals import NoSuchTable
from haulage.table.web.access import TheTables
from haulage.table.web.context import Context, lock_of
from haulage.table.web.table_page import update_for

Found = TypeVar("Found")

router = APIRouter()
TOKEN_WAIT = 10  # seconds
HEARTBEAT = 15  # seconds. Scripts cannot see pings, and a page must notice a line gone dead.
NO_SUCH_TABLE = 4404  # The page hides the table, and tries less often.
TRY_LATER = 1013
LONGEST_REASON = 123  # bytes, by the WebSocket protocol
LONGEST_TURN = 0.05  # seconds

_drawing = asyncio.Lock()


@router.websocket("/live")
async def live(socket: WebSocket, tables: TheTables) -> None:
    # The token is the first message and not in the path, since paths end up in logs.
    await socket.accept()
    try:
        first = await asyncio.wait_for(socket.receive(), TOKEN_WAIT)
    except TimeoutError:
        await socket.close()
        return
    if first["type"] == "websocket.disconnect":
        return
    page = _OpenPage(socket, tables, first.get("text") or "")
    pushing = asyncio.create_task(page.push())
    try:
        while (message := await socket.receive())["type"] != "websocket.disconnect":
            page.requests, page.request = page.requests + 1, message.get("text")
    finally:
        pushing.cancel()


class _OpenPage:
    def __init__(self, socket: WebSocket, tables: Tables, token: str) -> None:
        self.requests = 0  # how many it has sent
        self.request: str | None = None  # the last of them, until it is answered
        self._socket, self._tables, self._token = socket, tables, token

    async def push(self) -> None:
        with suppress(WebSocketDisconnect):
            try:
                await self._follow(await self._look_up(self._tables.find))
            except Refusal as refusal:
                reason = textwrap.shorten(refusal.reason, LONGEST_REASON, placeholder="")
                code = NO_SUCH_TABLE if isinstance(refusal, NoSuchTable) else TRY_LATER
                await self._socket.close(code, reason)

    async def _follow(self, table: Table) -> None:
        """Send the revision now and after each change. Revisions compare only since the `first`."""
        try:
            viewer, sent = await self._look_up(table.viewer), None
            with self._tables.subscribers.subscribed(table.number, viewer) as changed:
                while True:
                    changed.clear()
                    if self._token not in table.tokens:  # This says why, or loads the table again.
                        await self._look_up(table.viewer)
                    news: Json = {"revision": (revision := table.revision), "first": sent is None}
                    if sent not in (None, revision):
                        news |= await self._answer(table)
                    await self._socket.send_text(to_json(news).decode())
                    sent = revision
                    await self._beat_until(changed)
        except NoSuchTable:
            moved = await self._look_up(self._tables.find)
            if moved is table:
                raise
            await self._follow(moved)  # A restore has given the link to its copy.

    async def _look_up(self, by_token: Callable[[str], Found]) -> Found:
        async with lock_of(self._token):
            return await run_in_threadpool(by_token, self._token)

    async def _answer(self, table: Table) -> Json:
        number, request, self.request = self.requests, self.request, None
        context: Context[Any] = Context(self._socket, self._token, table=table)
        with suppress(Exception):  # The page then asks by HTTP, where a failure is reported.
            if request:
                # Shielded, so that a page that closes does not free its link's lock early.
                update = await asyncio.shield(_draw_in_turn(context, request))
                return {"request": number, "update": update}
        return {}

    async def _beat_until(self, changed: asyncio.Event) -> None:
        while not changed.is_set():
            try:
                async with asyncio.timeout(HEARTBEAT):
                    await changed.wait()
            except TimeoutError:
                await self._socket.send_text("")


async def _draw_in_turn(context: Context[Any], request: str) -> Json:
    """An update, drawn on a thread once the one before it is done or has had its time.

    Python's threads only slow each other down, by a fifth when many draw at once.
    """
    async with lock_of(context.token):
        async with _drawing:
            work = asyncio.create_task(run_in_threadpool(update_for, context, request))
            await asyncio.wait([work], timeout=LONGEST_TURN)
        return await work
