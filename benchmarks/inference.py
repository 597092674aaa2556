"""What `expert` gains by inferring how its rivals play, against rivals unlike any that it knows.

python -m benchmarks.inference 48
"""

import argparse
from pathlib import Path
from random import Random

from benchmarks.strength import SEED
from haulage import bots
from haulage.bots.logistico.levels import EXPERT, best_in_playouts
from haulage.bots.logistico.playouts import lead
from haulage.lab import batch
from haulage.lab.tally import Tally
from haulage.lab.tournament import Tournament
from haulage.logistico import Move, View
from haulage.logistico.game import load_pack

LAPSES = 0.25


def blind(view: View, seed: int = 0) -> Move:
    """An `expert` that takes every rival for a planner."""
    return best_in_playouts(view, seed, EXPERT._replace(remembered=0))


def careless(view: View, seed: int = 0) -> Move:
    """Play a turn in four at random, and else any of the search's four best turns."""
    chance = Random(f"{seed} {len(view.history)}")
    if chance.random() < LAPSES:
        return bots.random(view, seed)
    return chance.choice(bots.candidates(view, 4)).move


def hasty(view: View, seed: int = 0) -> Move:
    """Of the search's best turns, take the one with the most profit now."""
    return max(bots.candidates(view, 12), key=lambda candidate: candidate.profit).move


def absent_minded(view: View, seed: int = 0) -> Move:
    """Change from turn to turn between the ways of three levels."""
    chance = Random(f"{seed} {len(view.history)}")
    return chance.choice([bots.gentle, bots.greedy, bots.greedy, bots.planner])(view, seed)


def leads(bot: str, rival: str, games: int, jobs: int) -> list[float]:
    tournament = Tournament(load_pack(), (bot, rival, rival, rival), SEED)
    return [lead(outcome.money, 0) for outcome in batch.run(tournament.play, games, jobs)]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=int, help="against each kind of rival")
    parser.add_argument("--jobs", type=int, default=batch.all_cores())
    asked, here, gains = parser.parse_args(), Path(__file__), Tally([])
    for name in ("careless", "hasty", "absent_minded"):
        entrants = "expert", f"{here}:blind"
        both = [leads(bot, f"{here}:{name}", asked.games, asked.jobs) for bot in entrants]
        for seeing, unseeing in zip(*both, strict=True):
            gains.add({name: seeing - unseeing, "all": seeing - unseeing})
        gain = gains.mean(name)
        print(f"{name:<14} {gain.value:+.1f} ({gain.low:+.1f} to {gain.high:+.1f})", flush=True)
    gain = gains.mean("all")
    print(f"{'all':<14} {gain.value:+.1f} ({gain.low:+.1f} to {gain.high:+.1f}) Logi of lead")
