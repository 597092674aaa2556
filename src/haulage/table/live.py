"""The socket that tells a page when its table has changed."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from haulage.table.access import TheHall
from haulage.table.hall import Hall
from haulage.table.store import StoreFailure
from haulage.table.viewer import NoSuchTable

router = APIRouter()
TOKEN_WAIT = 10  # seconds
HEARTBEAT = 15  # seconds. Scripts cannot see pings, and a page must notice a line gone dead.
NO_SUCH_TABLE = 4404  # The page stops trying.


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
    """The view now, and after each change. A slow page skips to the newest."""
    with suppress(WebSocketDisconnect):
        try:
            seat = await asyncio.to_thread(hall.seat, token)
            with hall.listening(seat) as news:
                while True:
                    news.clear()
                    await socket.send_json(await asyncio.to_thread(seat.table.view, token))
                    await _beat_until(news, socket)
        except NoSuchTable as refusal:
            await socket.close(NO_SUCH_TABLE, str(refusal))
        except StoreFailure:
            await socket.close()


async def _beat_until(news: asyncio.Event, socket: WebSocket) -> None:
    while not news.is_set():
        try:
            async with asyncio.timeout(HEARTBEAT):
                await news.wait()
        except TimeoutError:
            await socket.send_text("")
