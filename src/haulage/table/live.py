"""The socket that tells a page when its table has changed."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from haulage.core.refusal import Refusal
from haulage.table.access import TheHall
from haulage.table.hall import Hall, Seat

router = APIRouter()
TOKEN_WAIT = 10  # seconds
POLICY_VIOLATION = 1008


@router.websocket("/live")
async def live(socket: WebSocket, hall: TheHall) -> None:
    """The token is the first message and not in the path, since paths end up in logs."""
    await socket.accept()
    try:
        first = await asyncio.wait_for(socket.receive(), TOKEN_WAIT)
        if first["type"] == "websocket.disconnect":
            return
        seat = await hall.seat(first.get("text") or "")
    except (Refusal, TimeoutError):
        await socket.close(POLICY_VIOLATION)
        return
    pushing = asyncio.create_task(_push(socket, hall, seat))
    try:
        while (await socket.receive())["type"] != "websocket.disconnect":
            pass
    finally:
        pushing.cancel()


async def _push(socket: WebSocket, hall: Hall, seat: Seat) -> None:
    """The view now, and after each change. A slow page skips to the newest."""
    with hall.listening(seat.table) as news, suppress(WebSocketDisconnect):
        while True:
            news.clear()
            await socket.send_json(await asyncio.to_thread(seat.table.view, seat.viewer))
            await news.wait()
