"""How many of the built-in puzzles keep their answer under four times the playouts, on other seeds.

python -m benchmarks.puzzles
"""

import argparse
from statistics import median
from typing import NamedTuple

from haulage.bots.logistico.attempts import LEAST_LOSS, judge_attempt
from haulage.bots.logistico.judge import Judge
from haulage.bots.logistico.puzzle_set import built_in_puzzle, stored_puzzles
from haulage.bots.logistico.puzzles import contest, distinct_choices, same_goods
from haulage.lab import batch

SEED = 2003  # The finder's are far from it.
EFFORT = 4
TARGET = 0.95


class Check(NamedTuple):
    key: str
    kept: bool
    margin: float  # of the turn that is best now
    accepted: bool  # whether a solver who played that turn would be told that it is right


def check(number: int) -> Check:
    key = sorted(stored_puzzles())[number]  # Keys are hashes, so the first few are a fair sample.
    view, answer, _ = built_in_puzzle(key)
    judge = Judge(view, SEED + number)
    best, _, gap = contest(judge, distinct_choices(judge), EFFORT)
    kept = same_goods(view, best, answer) and gap.mean > 0
    return Check(key, kept, gap.mean, judge_attempt(view, answer, best).mark.right)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--puzzles", type=int, default=100)
    parser.add_argument("--jobs", type=int, default=batch.all_cores())
    asked = parser.parse_args()
    checks = list(batch.run(check, min(asked.puzzles, len(stored_puzzles())), asked.jobs))
    margins = [each.margin for each in checks if each.kept]
    print(f"{len(margins)} of {len(checks)} keep their answer; the target is {TARGET:.0%}.")
    print(
        f"{sum(margin >= LEAST_LOSS for margin in margins)} lead by {LEAST_LOSS} Logi or more. "
        f"The least margin is {min(margins):.1f}, and the median {median(margins):.1f}."
    )
    print(f"{sum(each.accepted for each in checks)} accept the turn that is best now.")
    if lost := [each.key for each in checks if not each.kept]:
        print("Lost:", *lost)
