"""How long each level thinks, against the `expert` of an earlier release on the same positions.

python -m benchmarks.thinking
"""

import time
from collections import Counter

from benchmarks import released
from haulage import bots, logistico

GAMES, SEATS = 8, 4
BOTS = {
    "planner": bots.planner,
    "scout": bots.scout,
    "expert": bots.expert,
    "released expert": released.expert,
}

if __name__ == "__main__":
    seconds, turns = Counter[str](), 0
    for bot in BOTS.values():  # Compiling is not thinking.
        bot(logistico.new_game(["A", "B"]).view(0))
    for seed in range(GAMES):
        game = logistico.new_game(list("ABCDE"[:SEATS]), seed)
        while not game.over:
            view = game.view(game.seat)
            if view.seat == seed % SEATS:
                turns += 1
                for name, bot in BOTS.items():
                    started = time.process_time()
                    bot(view, seed)
                    seconds[name] += time.process_time() - started
            game.play((bots.planner if view.seat == seed % SEATS else bots.greedy)(view, seed))
    for name, total in seconds.items():
        share = seconds["released expert"] / total
        print(f"{name:<16}{1000 * total / turns:>8.1f} ms a turn, 1/{share:.1f} of the last")
