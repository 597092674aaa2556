"""A crowded server on loopback: how long a move takes to reach its table's other viewers.

pip install ".[test]"
python -m benchmarks.load [--tables N] [--seconds S]
"""

import argparse
import asyncio
import json
import resource
from collections import defaultdict
from contextlib import AsyncExitStack, closing
from http.client import HTTPConnection
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

import psutil
from websockets.asyncio.client import ClientConnection, connect

from haulage import bots, logistico, talathen
from tests.server import Server
from tests.talathen.random_play import play_on

PACE = 2  # seconds between the moves at one table
OPENING = 20  # moves that a table has behind it
SCRIPTS = 10  # of each game
THINKERS = 4  # tables of experts, so that one is always due
JSON = {"Content-Type": "application/json"}
NAMES = ["Ann", "Bo", "Cleo", "Dev"]


def a_game(seed: int, length: int) -> tuple[dict, list[int | None]]:
    game, senders = logistico.new_game(NAMES, seed), []
    while len(game.moves) < length:
        senders.append(game.seat)
        game.play(bots.random(game.view(game.seat), seed + len(senders)))
    return game.record(), senders


def a_campaign(seed: int, length: int) -> tuple[dict, list[int | None]]:
    campaign, chance = talathen.new_campaign(seed, players=NAMES), Random(seed)
    while len(campaign.moves) < length:
        play_on(campaign, chance)
    return campaign.record(), [None] * length


class Party:
    """One table, with five viewers besides whoever sends a move."""

    def __init__(self, server: Server, record: dict, senders: list[int | None]) -> None:
        self.moves, self.senders = record["moves"][: len(senders)], senders
        self.tokens = server.open(record | {"moves": self.moves[:OPENING]})
        self.viewers = [*self.tokens["seats"], self.tokens["watch"]]
        self.port, self.sending = server.port, asyncio.Lock()
        self.due_at: dict[int, float] = {}
        self.seen_at: defaultdict[int, list[float]] = defaultdict(list)

    async def follow(self, socket: ClientConnection) -> None:
        seen = OPENING
        async for text in socket:
            now, played = perf_counter(), json.loads(text)["played"] if text else seen
            for number in range(seen, played):
                self.seen_at[number].append(now)
            seen = played

    async def send(self, due: float) -> None:
        """The clock runs from when the move was due, so a late sender hides no delay."""
        async with self.sending:
            number = OPENING + len(self.due_at)
            self.due_at[number] = due
            await asyncio.to_thread(self.post, number)

    def post(self, number: int) -> None:
        seat = self.senders[number]
        token = self.tokens["host"] if seat is None else self.tokens["seats"][seat]
        body = json.dumps({"move": self.moves[number], "version": number})
        with closing(HTTPConnection("127.0.0.1", self.port)) as http:
            http.request("POST", f"/api/seats/{token}/moves", body, JSON)
            answer = http.getresponse()
            text = answer.read()
        if answer.status != 200:
            raise RuntimeError(text)

    def all_seen(self) -> bool:
        return len(self.seen_at[len(self.moves) - 1]) == len(self.viewers)

    def delays(self) -> list[float]:
        return [seen - due for number, due in self.due_at.items() for seen in self.seen_at[number]]


async def play(server: Server, parties: list[Party], seconds: int) -> tuple[float, int]:
    """Returns the cores that the server used, and the turns that the experts took."""
    async with asyncio.TaskGroup() as tasks, AsyncExitStack() as opened:
        for party in parties:
            for token in party.viewers:
                line = connect(f"ws://127.0.0.1:{server.port}/live", proxy=None)
                socket = await opened.enter_async_context(line)
                await socket.send(token)
                await socket.recv()
                tasks.create_task(party.follow(socket))
        experts = [server.with_bots(*["expert"] * 5) for _ in range(THINKERS)]
        await asyncio.to_thread(server.wait_for, experts[0], lambda view: view["played"])
        before = sum(server.view(host)["played"] for host in experts)
        process = psutil.Process(server.process.pid)
        used = sum(process.cpu_times()[:2])
        start, pause = perf_counter(), PACE / len(parties)
        for count, party in enumerate(islice(cycle(parties), len(parties) * (seconds // PACE))):
            await asyncio.sleep((due := start + count * pause) - perf_counter())
            tasks.create_task(party.send(due))
        while not all(party.all_seen() for party in parties):
            await asyncio.sleep(0.1)
        busy = (sum(process.cpu_times()[:2]) - used) / (perf_counter() - start)
        return busy, sum(server.view(host)["played"] for host in experts) - before


def main(tables: int, seconds: int) -> None:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 10 * tables + 1000), most_files))
    length = OPENING + seconds // PACE
    scripts = [make(seed, length) for seed in range(SCRIPTS) for make in (a_game, a_campaign)]
    with TemporaryDirectory() as folder, Server(Path(folder)) as server:
        parties = [Party(server, *script) for script in islice(cycle(scripts), tables)]
        busy, turns = asyncio.run(play(server, parties, seconds))
        memory = psutil.Process(server.process.pid).memory_info().rss
    delays = [1000 * delay for party in parties for delay in party.delays()]
    viewers = sum(len(party.viewers) for party in parties)
    print(f"{tables} tables, {viewers} viewers, {tables / PACE:.0f} moves a second for {seconds} s")
    print(f"median {median(delays):.0f} ms, 95th percentile {quantiles(delays, n=20)[-1]:.0f} ms")
    print(f"{memory / 1e6:.0f} MB and {busy:.2f} cores; the experts took {turns} turns meanwhile")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--seconds", type=int, default=30)
    main(**vars(parser.parse_args()))
