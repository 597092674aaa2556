"""The bots' and the referee's speed on one core, against Catanatron's in the same run.

pip install ".[benchmark]"
python -m benchmarks.speed
"""

import os
import platform
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import catanatron

from benchmarks.random_play import play_at_random
from haulage.bots.logistico.warmup import KERNEL, load_kernel
from haulage.core.chance import Chance
from haulage.lab.tournament import Tournament
from haulage.logistico.deal import deal
from haulage.logistico.game import load_pack
from haulage.logistico.setup import opening_state

LAPS, SECONDS = 7, 1.0  # The contenders take turns, so that a busy machine slows them alike.
PACK = load_pack()
PLANNERS = Tournament(PACK, ("planner",) * 4, seed=0)


def catan_game(seed: int) -> int:
    """Each of these plays one whole game, and gives its count of steps."""
    game = catanatron.Game([catanatron.RandomPlayer(c) for c in catanatron.Color], seed=seed)
    game.play()
    return len(game.state.actions)


def planner_game(seed: int) -> int:
    PLANNERS.play(seed)
    return 0


def random_game(seed: int, twice: bool = False) -> int:
    state = opening_state(PACK, deal(PACK, "ABCD", Chance.seeded(seed)))
    return play_at_random(state, Random(seed), twice=twice)


def rates(play: Callable[[int], int], lap: int) -> tuple[float, float]:
    """Games and steps a second."""
    started, games, steps = time.process_time(), 0, 0
    while (seconds := time.process_time() - started) < SECONDS:
        games += 1
        steps += play(10_000 * lap + games)
    return games / seconds, steps / seconds


def seconds_to_load(cache: str) -> float:
    """The processor time of a new process, from its start."""
    started = sum(os.times()[2:4])
    command = [sys.executable, "-c", f"import {KERNEL}, os; os._exit(0)"]
    subprocess.run(command, env=os.environ | {"NUMBA_CACHE_DIR": cache}, check=True)
    return sum(os.times()[2:4]) - started


def compare(what: str, pairs: list[tuple[float, float]]) -> None:
    ours, theirs = map(median, zip(*pairs, strict=True))
    ratio = median(one / other for one, other in pairs)
    print(f"{what:<28}{ours:>10,.0f}{theirs:>12,.1f}{ratio:>8.1f}", flush=True)


if __name__ == "__main__":
    load_kernel()
    contenders = catan_game, planner_game, random_game, partial(random_game, twice=True)
    laps = [[rates(play, lap) for play in contenders] for lap in range(LAPS)]
    print(f"Python {platform.python_version()} on {platform.machine()}, median of {LAPS}")
    print(f"{'a second':<28}{'Haulage':>10}{'Catanatron':>12}{'ratio':>8}")
    compare("games of four planners", [(lap[1][0], lap[0][0]) for lap in laps])
    compare("steps of random play", [(lap[2][1], lap[0][1]) for lap in laps])
    compare("  with replay and narration", [(lap[3][1], lap[0][1]) for lap in laps])
    with TemporaryDirectory() as cache:
        print(f"first compile: {seconds_to_load(cache):.1f} s")
        print(f"from the cache: {median(seconds_to_load(cache) for _ in range(LAPS)):.2f} s")
