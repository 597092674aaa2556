"""One bot against others of one kind, on three maps, with the seats rotated.

python -m benchmarks.strength planner greedy 6000
python -m benchmarks.strength scout benchmarks/released.py:planner 600
"""

import argparse
from pathlib import Path

from haulage.lab import batch
from haulage.lab.tournament import Tournament
from haulage.logistico.game import load_pack

SEED = 2003  # Never tune with this one.
MAPS = [None, *sorted(Path(__file__).with_name("maps").glob("*.json"))]


def measure(tournament: Tournament, games: int, jobs: int) -> str:
    results = tournament.results(batch.run(tournament.play, games, jobs))
    (low, high), (own, *rivals) = results["win_interval"][0], results["mean_money"]
    return (
        f"{tournament.pack.name:<16} wins {results['win_share'][0]:.1%} ({low:.1%} to {high:.1%}), "
        f"leads by {own - sum(rivals) / len(rivals):.1f} Logi, "
        f"{results['last_row_share']:.2%} reach the last row"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bot")
    parser.add_argument("rival")
    parser.add_argument("games", type=int, help="on each map")
    parser.add_argument("--players", type=int, default=4)
    parser.add_argument("--jobs", type=int, default=batch.all_cores())
    asked = parser.parse_args()
    for path in MAPS:
        entrants = asked.bot, *[asked.rival] * (asked.players - 1)
        tournament = Tournament(load_pack(path), entrants, SEED)
        print(measure(tournament, asked.games, asked.jobs), flush=True)
