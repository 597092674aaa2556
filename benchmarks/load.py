"""A crowded server on loopback: how long a move takes to reach the pages of its table.

pip install ".[test]"
python -m benchmarks.load [--tables N] [--rate N] [--seconds S] [--experts N] [--revision REVISION]

Each viewer does what a page does: it leaves a request on its socket for the parts that it lacks,
and asks by HTTP if a change comes with no answer to that. Every table plays a game of its own.
"""

import argparse
import asyncio
import gzip
import json
import re
import resource
from collections.abc import Sequence
from contextlib import AsyncExitStack
from itertools import cycle, islice
from random import Random
from statistics import median, quantiles
from time import perf_counter

import psutil
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.revisions import serving
from haulage import bots, logistico, talathen
from tests.server import Server
from tests.talathen.random_play import play_on

OPENINGS = range(20, 50)  # moves that a table has behind it
NAMES = ["Ann", "Bo", "Cleo", "Dev"]
LENGTH = re.compile(rb"content-length: (\d+)")


def a_game(seed: int, length: int) -> tuple[dict, list[int | None]]:
    game, senders = logistico.new_game(NAMES, seed), []
    while len(game.moves) < length and not game.over:
        senders.append(game.seat)
        game.play(bots.gentle(game.view(game.seat), seed))
    return game.record(), senders


def a_campaign(seed: int, length: int) -> tuple[dict, list[int | None]]:
    campaign, chance = talathen.new_campaign(seed, players=NAMES), Random(seed)
    while len(campaign.moves) < length:
        play_on(campaign, chance)
    record = campaign.record()
    record["pack"]["rules"] = {}  # They are the defaults, and an earlier revision knows fewer.
    return record, [None] * length


class Connection:
    """A connection that is kept open. A library's client would cost more than the server does."""

    def __init__(self, port: int) -> None:
        self._port, self._lock = port, asyncio.Lock()
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def post(self, path: str, data: dict) -> dict:
        body = json.dumps(data)
        request = (
            f"POST {path} HTTP/1.1\r\nHost: localhost\r\nAccept-Encoding: gzip\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n{body}"
        )
        async with self._lock:
            if not self._streams or self._streams[0].at_eof():
                self._streams = await asyncio.open_connection("127.0.0.1", self._port)
            reader, writer = self._streams
            writer.write(request.encode())
            head = await reader.readuntil(b"\r\n\r\n")
            content = await reader.readexactly(int(LENGTH.search(head)[1]))
        if not head.startswith(b"HTTP/1.1 200"):
            raise RuntimeError(head + content)
        return json.loads(gzip.decompress(content) if b"encoding: gzip" in head else content)


class Party:
    """One table, with four seats and a spectator looking on."""

    def __init__(self, server: Server, record: dict, senders: Sequence[int | None], moves: int):
        self.record, self.senders, self.port = record, senders, server.port
        self.played = len(senders) - moves
        self.tokens = server.open(record | {"moves": record["moves"][: self.played]})
        self.viewers = [*self.tokens["seats"], self.tokens["watch"]]
        server.http.get(f"/t/{self.tokens['watch']}").raise_for_status()
        self.sender = Connection(server.port)
        self.due_at: list[float] = []
        self.delays: list[float] = []

    async def follow(self, socket: ClientConnection, token: str, loaded: asyncio.Event) -> None:
        http, digests, seen = Connection(self.port), {}, self.played
        path = f"/t/{token}/{self.record['game']}"

        def request() -> dict:
            return {"have": list(digests.values()), "seen": seen}

        async for message in socket:
            news = json.loads(message or "{}")
            if news and (seen < self.played + len(self.due_at) or not loaded.is_set()):
                update = news.get("update") or await http.post(path, request())
                digests |= update.get("digests", {})
                shown = self.due_at[seen - self.played : update["version"] - self.played]
                self.delays += [perf_counter() - due for due in shown]
                seen = update["version"]
                if digests:  # An earlier revision's pages leave no request on their sockets.
                    await socket.send(json.dumps(request()))
                loaded.set()

    async def send(self, due: float) -> None:
        """Send the next move. The clock runs from when it was due, so lateness hides no delay."""
        number = self.played + len(self.due_at)
        self.due_at.append(due)
        seat = self.senders[number]
        token = self.tokens["host"] if seat is None else self.tokens["seats"][seat]
        move = {"move": self.record["moves"][number], "version": number, "view": False}
        await self.sender.post(f"/api/seats/{token}/moves", move)


async def play(server: Server, parties: list[Party], rate: int, moves: int, experts: int) -> str:
    async with asyncio.TaskGroup() as tasks, AsyncExitStack() as opened:
        for party in parties:
            for token in party.viewers:
                line = connect(f"ws://127.0.0.1:{server.port}/live", proxy=None)
                socket = await opened.enter_async_context(line)
                await socket.send(token)
                tasks.create_task(party.follow(socket, token, loaded := asyncio.Event()))
                await loaded.wait()
        hosts = [server.with_bots(*["expert"] * 5) for _ in range(experts)]
        for host in hosts[:1]:
            await asyncio.to_thread(server.wait_for, host, lambda view: view["played"])
        turns = -sum(server.view(host)["played"] for host in hosts)
        process = psutil.Process(server.process.pid)
        used, start = sum(process.cpu_times()[:2]), perf_counter()
        for count, party in enumerate(islice(cycle(parties), len(parties) * moves)):
            await asyncio.sleep((due := start + count / rate) - perf_counter())
            tasks.create_task(party.send(due))
        while any(len(party.delays) < moves * len(party.viewers) for party in parties):
            await asyncio.sleep(0.1)
        busy = (sum(process.cpu_times()[:2]) - used) / (perf_counter() - start)
        turns += sum(server.view(host)["played"] for host in hosts)
        memory = process.memory_info().rss / 1e6
        return f"{memory:.0f} MB and {busy:.2f} cores; experts took {turns} turns meanwhile"


def main(tables: int, rate: int, seconds: int, experts: int, revision: str | None) -> None:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 20 * tables + 1000), most_files))
    moves, chance = rate * seconds // tables, Random(1)
    makers = islice(cycle((a_game, a_campaign)), tables)
    scripts = [make(seed, chance.choice(OPENINGS) + moves) for seed, make in enumerate(makers)]
    with serving(revision) as server:
        parties = [Party(server, *script, moves) for script in scripts]
        summary = asyncio.run(play(server, parties, rate, moves, experts))
    delays = [1000 * delay for party in parties for delay in party.delays]
    viewers = sum(len(party.viewers) for party in parties)
    print(f"{tables} tables, {viewers} viewers, {rate} moves a second for {seconds} s")
    print(f"median {median(delays):.0f} ms, 95th percentile {quantiles(delays, n=20)[-1]:.0f} ms")
    print(summary)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--rate", type=int, default=40, help="moves a second, at all tables")
    parser.add_argument("--seconds", type=int, default=30)
    parser.add_argument("--experts", type=int, default=0, help="more tables, of five experts each")
    parser.add_argument("--revision", help="a git revision to serve, in place of the working tree")
    main(**vars(parser.parse_args()))
