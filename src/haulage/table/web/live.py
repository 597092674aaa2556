"""The socket that tells a page when its table has changed. The page then asks what it lacks."""

import asyncio
import textwrap
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from haulage.core.refusal import Refusal
from haulage.table.play.table import Table
from haulage.table.play.tables import Tables
from haulage.table.refusals import NoSuchTable
from haulage.table.web.access import TheTables

router = APIRouter()
TOKEN_WAIT = 10  # seconds
HEARTBEAT = 15  # seconds. Scripts cannot see pings, and a page must notice a line gone dead.
NO_SUCH_TABLE = 4404  # The page stops trying.
TRY_LATER = 1013
LONGEST_REASON = 123  # bytes, by the WebSocket protocol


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
    pushing = asyncio.create_task(_push(socket, tables, first.get("text") or ""))
    try:
        while (await socket.receive())["type"] != "websocket.disconnect":
            pass
    finally:
        pushing.cancel()


async def _push(socket: WebSocket, tables: Tables, token: str) -> None:
    with suppress(WebSocketDisconnect):
        try:
            await _follow(socket, tables, await asyncio.to_thread(tables.find, token), token)
        except Refusal as refusal:
            reason = textwrap.shorten(refusal.reason, LONGEST_REASON, placeholder="")
            code = NO_SUCH_TABLE if isinstance(refusal, NoSuchTable) else TRY_LATER
            await socket.close(code, reason)


async def _follow(socket: WebSocket, tables: Tables, table: Table, token: str) -> None:
    """Send the revision now and after each change. Revisions compare only since the `first`."""
    try:
        viewer, first = await asyncio.to_thread(table.viewer, token), True
        with tables.subscribers.subscribed(table.number, viewer) as changed:
            while True:
                changed.clear()
                if token not in table.tokens:
                    await asyncio.to_thread(table.viewer, token)  # which says why, or reloads it
                await socket.send_json({"revision": table.revision, "first": first})
                first = False
                await _beat_until(changed, socket)
    except NoSuchTable:
        moved = await asyncio.to_thread(tables.find, token)
        if moved is table:
            raise
        await _follow(socket, tables, moved, token)  # A restore has given the link to its copy.


async def _beat_until(changed: asyncio.Event, socket: WebSocket) -> None:
    while not changed.is_set():
        try:
            async with asyncio.timeout(HEARTBEAT):
                await changed.wait()
        except TimeoutError:
            await socket.send_text("")
