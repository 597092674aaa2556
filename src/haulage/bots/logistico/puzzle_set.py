"""The puzzles that come with Haulage, as `scripts/find_puzzles.py` last found them."""

import gzip
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

from pydantic import TypeAdapter

from haulage.bots.logistico.puzzles import Grade, Puzzle
from haulage.core.files import write_file
from haulage.core.schema import Model
from haulage.logistico.game import Game, built_in_map
from haulage.logistico.notation import parse_move
from haulage.logistico.setup import Setup

FILE = Path(__file__).with_name("puzzles.json.gz")
MOST_REPLAYED = 64


class StoredPuzzle(Model):
    """A game on a built-in map, up to the turn that is to be found."""

    key: str
    grade: Grade
    map: str
    rules_revision: int
    setup: Setup
    moves: tuple[str, ...]
    answer: str


_stored = TypeAdapter(list[StoredPuzzle])


@cache
def stored_puzzles() -> dict[str, StoredPuzzle]:
    return {each.key: each for each in _stored.validate_json(gzip.decompress(FILE.read_bytes()))}


def store_puzzles(puzzles: Iterable[StoredPuzzle], file: Path = FILE) -> None:
    write_file(file, gzip.compress(_stored.dump_json(list(puzzles)), mtime=0))


@lru_cache(MOST_REPLAYED)
def built_in_puzzle(key: str) -> Puzzle:
    return replayed(stored_puzzles()[key])


def replayed(stored: StoredPuzzle) -> Puzzle:
    game = Game(built_in_map(stored.map), stored.setup, stored.rules_revision)
    for move in stored.moves:
        game.play(move)
    return Puzzle(game.view(game.seat), parse_move(stored.answer), stored.grade)
