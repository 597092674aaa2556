"""The guided game: a fixed opening with a coach's cues, and then free play against a bot."""

import tomllib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from pydantic import BaseModel

from haulage.core.json_files import Json
from haulage.logistico.game import Game, built_in_map
from haulage.logistico.setup import Setup

LEARNER = 0
RIVAL = "gentle"


class Cue(BaseModel):
    draft: str
    point: str
    text: str


ASTRAY = Cue(
    draft="",
    point="back",
    text="Look around as you like, but the lesson takes only its own move. Undo to go on.",
)


class Lesson(BaseModel):
    """One turn of the script."""

    move: str
    title: str = ""
    cues: tuple[Cue, ...] = ()

    def cue(self, draft: str) -> Cue:
        return next((cue for cue in self.cues if cue.draft == draft), ASTRAY)


class Script(BaseModel):
    setup: Setup
    turns: tuple[Lesson, ...]

    @property
    def lessons(self) -> list[Lesson]:
        return [turn for turn in self.turns if turn.cues]


@cache
def script() -> Script:
    text = files(__package__).joinpath("lesson.toml").read_text(encoding="utf-8")
    return Script.model_validate(tomllib.loads(text))


def record() -> Json:
    return Game(built_in_map("three-sisters"), script().setup).record()


def lesson_after(moves: Sequence[str]) -> Lesson | None:
    """The next turn of the script, unless it has ended or the game has left it."""
    turns = script().turns
    followed = all(turn.move == move for turn, move in zip(turns, moves, strict=False))
    return turns[len(moves)] if followed and len(moves) < len(turns) else None
