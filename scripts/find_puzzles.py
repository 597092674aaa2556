"""Find puzzles in bots' games, and write them into the package.

python scripts/find_puzzles.py [--each 50] [--games 1200] [--jobs N]

It plays until it has so many puzzles of each grade, or has played so many games, and takes no two
of a grade from one game. A glance at each turn picks those that are worth playing out. Any number
of jobs gives the same set.
"""

import argparse
from collections import Counter
from functools import partial
from hashlib import sha256
from itertools import chain
from pathlib import Path
from random import Random

from haulage import bots
from haulage.bots.logistico.puzzle_set import FILE, StoredPuzzle, store_puzzles
from haulage.bots.logistico.puzzles import Grade, Puzzle, find_puzzle, likely_grade
from haulage.lab import batch
from haulage.logistico.game import Game, built_in_map, dealt
from haulage.logistico.setup import Setup

SEED = 18_000
NAMES = ("Ann", "Bo", "Cleo", "Dev")
TABLES = (("five-isles", 3), ("five-isles", 4), ("five-isles", 2), ("three-sisters", 2))
PLAYERS = (bots.planner, bots.greedy, bots.gentle)  # The weaker leave chances, as people do.
BATCH = 100  # games, after which the grades that are full are no longer looked for


def puzzles_of(wanted: frozenset[Grade], first: int, offset: int) -> list[StoredPuzzle]:
    """The puzzles of one game, whose number is `first + offset`."""
    seed = SEED + first + offset
    map, seats = TABLES[seed % len(TABLES)]
    game = dealt(built_in_map(map), NAMES[:seats], seed)
    players = Random(seed).choices(PLAYERS, k=seats)
    found: dict[Grade, StoredPuzzle] = {}
    while game.seat is not None and (lacking := wanted - found.keys()):
        view = game.view(game.seat)
        # The glance has a seed of its own, so that its luck is not counted again.
        puzzle = likely_grade(view, -seed) in lacking and find_puzzle(view, seed)
        if puzzle and puzzle.grade in lacking:
            found[puzzle.grade] = stored(game, map, puzzle)
        game.play(players[game.seat](view, seed))
    return list(found.values())


def stored(game: Game, map: str, puzzle: Puzzle) -> StoredPuzzle:
    setup = Setup.read(game.record()["setup"])
    position = repr((map, setup.model_dump_json(), game.moves))
    return StoredPuzzle(
        key=sha256(position.encode()).hexdigest()[:8],  # It outlasts a new set, as progress does.
        grade=puzzle.grade,
        map=map,
        rules_revision=puzzle.view.rules_revision,
        setup=setup,
        moves=game.moves,
        answer=str(puzzle.answer),
    )


def find(each: int, games: int, jobs: int) -> list[StoredPuzzle]:
    kept, counts = list[StoredPuzzle](), Counter[Grade]()
    for first in range(0, games, BATCH):
        if not (wanted := frozenset(grade for grade in Grade if counts[grade] < each)):
            break
        found = batch.run(partial(puzzles_of, wanted, first), min(BATCH, games - first), jobs)
        for puzzle in chain.from_iterable(found):
            if counts[puzzle.grade] < each:
                counts[puzzle.grade] += 1
                kept.append(puzzle)
        tally = ", ".join(f"{counts[grade]} {grade.name.lower()}" for grade in Grade)
        print(f"{min(first + BATCH, games)} games: {tally}", flush=True)
    return kept


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--each", type=int, default=50, help="puzzles of each grade")
    parser.add_argument("--games", type=int, default=1200, help="at most")
    parser.add_argument("--jobs", type=int, default=batch.all_cores())
    parser.add_argument("--out", type=Path, default=FILE)
    asked = parser.parse_args()
    store_puzzles(find(asked.each, asked.games, asked.jobs), asked.out)
