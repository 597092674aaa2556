"""The socket that tells a page when its table has changed."""

import asyncio
import textwrap
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from haulage.core.refusal import Refusal
from haulage.table.access import TheHall
from haulage.table.hall import Hall, Seat
from haulage.table.viewer import NoSuchTable

router = APIRouter()
TOKEN_WAIT = 10  # seconds
HEARTBEAT = 15  # seconds. Scripts cannot see pings, and a page must notice a line gone dead.
NO_SUCH_TABLE = 4404  # The page stops trying.
TRY_LATER = 1013
LONGEST_REASON = 123  # bytes, by the WebSocket protocol


@router.websocket("/live")
async def live(socket: WebSocket, hall: TheHall) -> None:
    """The token is the first message and not in the path, since paths end up in logs."""
    await socket.accept()
    try:
        first = await asyncio.wait_for(socket.receive(), TOKEN_WAIT)
    except TimeoutError:
        await socket.close()
        return
    if first["type"] == "websocket.disconnect":
        return
    pushing = asyncio.create_task(_push(socket, hall, first.get("text") or ""))
    try:
        while (await socket.receive())["type"] != "websocket.disconnect":
            pass
    finally:
        pushing.cancel()


async def _push(socket: WebSocket, hall: Hall, token: str) -> None:
    with suppress(WebSocketDisconnect):
        try:
            await _follow(socket, hall, await asyncio.to_thread(hall.seat, token))
        except Refusal as refusal:
            reason = textwrap.shorten(refusal.reason, LONGEST_REASON, placeholder="")
            code = NO_SUCH_TABLE if isinstance(refusal, NoSuchTable) else TRY_LATER
            await socket.close(code, reason)


async def _follow(socket: WebSocket, hall: Hall, seat: Seat) -> None:
    """The view now, and after each change. A slow page skips to the newest."""
    try:
        with hall.news.listening(seat.table.number, seat.token) as news:
            while True:
                news.clear()
                await socket.send_json(await asyncio.to_thread(seat.table.view, seat.token))
                await _beat_until(news, socket)
    except NoSuchTable:
        moved = await asyncio.to_thread(hall.seat, seat.token)
        if moved == seat:
            raise
        await _follow(socket, hall, moved)  # A restore has given this link to its own copy.


async def _beat_until(news: asyncio.Event, socket: WebSocket) -> None:
    while not news.is_set():
        try:
            async with asyncio.timeout(HEARTBEAT):
                await news.wait()
        except TimeoutError:
            await socket.send_text("")
