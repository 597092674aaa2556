"""A TCP relay on loopback that counts what passes through it, and can act as a slow link.

It sees a browser's whole traffic: headers, bodies as they were compressed, and socket frames.
It leaves out the headers of TCP and IP, lost packets and TCP's slow start.
"""

import asyncio
import re
from contextlib import closing, suppress
from dataclasses import dataclass
from math import inf
from threading import Thread
from time import monotonic, sleep
from typing import Literal, Self

LOOPBACK = "127.0.0.1"
PACKET = 1460  # bytes
QUIET = 0.2  # seconds
REQUEST = re.compile(rb"[A-Z]+ \S+ HTTP/1\.1\r\n")

Direction = Literal["up", "down"]


@dataclass(frozen=True)
class Link:
    round_trip: float = 0  # seconds
    bits_a_second: float = inf  # in each direction, shared by all connections


class Relay:
    """Passes connections at `url` on to a port. Its `link` may be changed at any time."""

    def __init__(self, port: int) -> None:
        self.link = Link()
        self.bytes = self.requests = 0
        self._port = port
        self._busy_until: dict[Direction, float] = {"up": 0, "down": 0}

    def __enter__(self) -> Self:
        self._runner, self._stopping = asyncio.Runner(), asyncio.Event()
        self._listener = self._runner.run(asyncio.start_server(self._connect, LOOPBACK, 0))
        self.url = f"http://{LOOPBACK}:{self._listener.sockets[0].getsockname()[1]}"
        self._thread = Thread(target=self._serve)
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._listener.get_loop().call_soon_threadsafe(self._stopping.set)
        self._thread.join()

    def wait_until_quiet(self) -> None:
        """Return once everything has arrived, and nothing more has been sent for a moment."""
        while monotonic() < max(self._busy_until.values()) + self.link.round_trip + QUIET:
            sleep(0.01)

    def _serve(self) -> None:
        with self._runner, closing(self._listener):
            self._runner.run(self._stopping.wait())

    async def _connect(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer), suppress(ConnectionError, asyncio.CancelledError):
            await asyncio.sleep(self.link.round_trip)  # TCP's handshake
            answers, server = await asyncio.open_connection(LOOPBACK, self._port)
            await asyncio.gather(
                self._carry(reader, server, "up"), self._carry(answers, writer, "down")
            )

    async def _carry(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, direction: Direction
    ) -> None:
        under_way: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()
        delivering = asyncio.create_task(_deliver(under_way, writer))
        with suppress(ConnectionError):
            while packet := await reader.read(PACKET):
                self.bytes += len(packet)
                self.requests += direction == "up" and bool(REQUEST.match(packet))
                under_way.put_nowait((self._reserve(direction, len(packet)), packet))
        under_way.put_nowait((self._reserve(direction, 0), b""))
        await delivering

    def _reserve(self, direction: Direction, size: int) -> float:
        """Queue that many bytes behind all others, and return the time at which they arrive."""
        start = max(monotonic(), self._busy_until[direction])
        self._busy_until[direction] = start + 8 * size / self.link.bits_a_second
        return self._busy_until[direction] + self.link.round_trip / 2


async def _deliver(
    under_way: asyncio.Queue[tuple[float, bytes]], writer: asyncio.StreamWriter
) -> None:
    """Write each packet when it is due. An empty one closes the connection."""
    with closing(writer):
        while True:
            arrival, packet = await under_way.get()
            await asyncio.sleep(arrival - monotonic())
            if not packet or writer.is_closing():
                return
            writer.write(packet)
