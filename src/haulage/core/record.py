"""A game is its record: a pack, a set-up and the moves."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from pydantic import ConfigDict

from haulage.core.json_files import Json
from haulage.core.refusal import Refusal
from haulage.core.schema import Model, Positive
from haulage.core.words import quoted, suggestion

FORMAT = 1


class FaultyRecord(Refusal):
    """A record that does not replay. `move` counts from 0, and is None for a faulty set-up."""

    def __init__(self, reason: str, rule: str | None = None, move: int | None = None) -> None:
        super().__init__(reason, rule)
        self.move = move


class Record(Model):
    model_config = ConfigDict(extra="ignore")

    format: Positive
    game: str
    rules_revision: Positive = 1
    pack: Json
    setup: Json
    moves: tuple[object, ...] = ()

    @classmethod
    def of(cls, game: str, revision: int, data: Json) -> "Record":
        """The outer keys of a record of `game`, if this release knows its format and rules."""
        require_known(data, "format", FORMAT)
        require_known(data, "rules_revision", revision)
        record = cls.read(data)
        if record.game != game:
            raise Refusal(f"This is a record of {quoted(record.game)}, not of {game}.")
        return record

    def replay(self, play: Callable[[str], object]) -> None:
        for index, move in enumerate(self.moves):
            if not isinstance(move, str):
                raise FaultyRecord(f"moves[{index}]: A move is text, in quotes.", move=index)
            try:
                play(move)
            except Refusal as refusal:
                reason = f"moves[{index}], {quoted(move)}: {refusal.reason}"
                raise FaultyRecord(reason, refusal.rule, index) from None


def make_record(game: str, revision: int, pack: Model, setup: Model, moves: Iterable[str]) -> Json:
    return {
        "format": FORMAT,
        "game": game,
        "rules_revision": revision,
        "pack": pack.written(),
        "setup": setup.written(),
        "moves": list(moves),
    }


def ignored_keys(data: Json) -> Iterator[str]:
    """Warnings of keys that look misspelt: a misspelt "moves" would lose the whole game."""
    absent = Record.model_fields.keys() - data.keys() if "setup" in data else ()
    for key in data:
        if key not in Record.model_fields and (advice := suggestion(key, absent)):
            yield f"The key {quoted(key)} is ignored.{advice}"


def require_known(data: Json, key: str, newest: int) -> None:
    version = data.get(key)
    if isinstance(version, int) and version > newest:
        raise Refusal(
            f"This file has {key} {version}, and this release knows up to {newest}. "
            "Update Haulage to open it."
        )


@contextmanager
def opening_record() -> Iterator[None]:
    """Raise whatever is refused inside as a fault of the record's set-up."""
    try:
        yield
    except Refusal as refusal:
        raise FaultyRecord(refusal.reason, refusal.rule) from None
