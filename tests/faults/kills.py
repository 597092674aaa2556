"""Kill the real server at random moments under play, and see that nothing is lost.

python -m tests.faults.kills [KILLS] [--seed S]
"""

import argparse
import sqlite3
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import httpx

from haulage import bots, logistico, talathen
from tests.server import NEW_PYTHON, Server
from tests.talathen.random_play import play_on

LONGEST_LIFE = 0.5  # seconds of play
BOTS_AWAITED = 0.25  # the share of starts, since loading them takes longer than a life


def a_game(chance):
    game, senders = logistico.new_game(["Ann", "Bo", "Cleo"], seed=chance.getrandbits(32)), []
    while not game.over:
        senders.append(game.seat)
        game.play(bots.random(game.view(game.seat), chance.getrandbits(32)))
    return game, senders


def a_campaign(chance):
    """Every other order could be carried out twice, so only its id keeps a retry from that."""
    campaign = talathen.new_campaign(chance.getrandbits(32), players=["Ann", "Bo"])
    while len(campaign.moves) < 150:
        play_on(campaign, chance)
        campaign.play("adjust treasury by 1: a gift")
    return campaign, [None] * len(campaign.moves)


class Troupe:
    """People who play out a script, and know which of its moves were acknowledged."""

    def __init__(self, server, make_script, chance):
        self.server, self.make_script, self.chance = server, make_script, chance
        self.sit_down()

    def sit_down(self):
        game, self.senders = self.make_script(self.chance)
        self.script, self.acknowledged = list(game.moves), 0
        self.tokens = self.server.open(game.record() | {"moves": []})

    def play_until_killed(self):
        before = self.acknowledged
        with suppress(httpx.TransportError):
            while self.acknowledged < len(self.script):
                self.send()
        return self.acknowledged - before

    def send(self):
        number, seat = self.acknowledged, self.senders[self.acknowledged]
        token = self.tokens["host"] if seat is None else self.tokens["seats"][seat]
        answer = self.server.move(token, self.script[number], number, id=str(number))
        assert (answer.status_code, answer.json().get("played")) == (200, number + 1), answer.text
        self.acknowledged += 1

    def check(self):
        """Whether a move was stored whose answer never came. It is sent again, as by a page."""
        stored, sure = self.server.moves(self.tokens["host"]), self.acknowledged
        assert stored in (self.script[:sure], self.script[: sure + 1])
        if sure < len(self.script):
            self.send()
        if self.acknowledged == len(self.script):
            self.sit_down()
        return len(stored) > sure


class Bots:
    def __init__(self, server):
        self.server = server
        self.sit_down()

    def sit_down(self):
        self.host, self.seen = self.server.with_bots("greedy", "planner", "gentle"), []

    def check(self, *, wait):
        stored = self.server.moves(self.host)
        assert stored[: len(self.seen)] == self.seen
        self.seen = stored
        if self.server.view(self.host)["over"]:
            self.sit_down()
        elif wait:
            self.server.wait_for(self.host, lambda v: v["over"] or v["played"] > len(stored))
            self.seen = self.server.moves(self.host)


def kill_under_play(folder, kills, seed):
    chance, tally = Random(seed), Counter()
    with Server(folder, python=NEW_PYTHON) as server, ThreadPoolExecutor(4) as pool:
        troupes = [Troupe(server, script, chance) for script in 2 * [a_game, a_campaign]]
        machines = Bots(server)
        for left in reversed(range(kills)):
            playing = [pool.submit(troupe.play_until_killed) for troupe in troupes]
            time.sleep(chance.uniform(0, LONGEST_LIFE))
            server.process.kill()
            tally["moves acknowledged"] += sum(each.result() for each in playing)
            server.restart()
            tally["moves stored whose answer was lost"] += sum(each.check() for each in troupes)
            machines.check(wait=(awaited := not left or chance.random() < BOTS_AWAITED))
            tally["starts after which the bots were seen to carry on"] += awaited
    with closing(sqlite3.connect(server.data / "haulage.sqlite")) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    assert server.errors.read_text() == ""
    return tally


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kills", type=int, nargs="?", default=200)
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args()
    with TemporaryDirectory() as folder:
        tally = kill_under_play(Path(folder), asked.kills, asked.seed)
    print(f"{asked.kills} kills. No move was lost, and none was played twice.")
    for what, count in tally.items():
        print(f"{count:>7} {what}")
