"""The whole joint table of 24 dice: Haulage against the eote-dice package, in one run.

pip install ".[benchmark]"
python -m benchmarks.odds
"""

import platform
from collections.abc import Callable
from timeit import repeat

from dice import DicePool  # eote-dice installs under this name.

from haulage.dice import odds

RUNS = 5
POOLS = {
    "four of each die": "yyyy gggg bbbb rrrr pppp kkkk",
    "ability against difficulty": "g" * 12 + "p" * 12,
    "proficiency against challenge": "y" * 12 + "r" * 12,
}


def best_seconds(work: Callable[[], object]) -> float:
    return min(repeat(work, number=1, repeat=RUNS))


def compare(name: str, pool: str) -> None:
    peer = DicePool.from_string(pool)
    difference = abs(peer.probability_above(success_cutoff=1) - odds(pool).success)
    if difference > 1e-12:
        raise SystemExit(f"The two disagree on {pool}, by {difference}.")
    theirs = best_seconds(lambda: DicePool.from_string(pool))  # Making one builds its table.
    ours = best_seconds(lambda: odds(pool).table())
    print(f"{name:<30}{theirs:>10.3f} s{ours:>10.3f} s{ours / theirs:>8.2f}")


if __name__ == "__main__":
    print(f"Python {platform.python_version()} on {platform.machine()}, best of {RUNS}")
    print(f"{'24 dice':<30}{'eote-dice':>12}{'Haulage':>12}{'ratio':>8}")
    for name, pool in POOLS.items():
        compare(name, pool.replace(" ", ""))
