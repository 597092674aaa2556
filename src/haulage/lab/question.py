"""What the command line and the table ask of the lab."""

from typing import NamedTuple, Protocol

from haulage.core.json_files import Json
from haulage.lab.report import Report
from haulage.lab.runner import Runner


class Answer(NamedTuple):
    report: Report
    results: Json  # the main figures, for programs
    games: int  # that the report rests on


class Question(Protocol):
    """Something to find out by playing. Making one refuses what would fail in every game."""

    def answer(self, runner: Runner, /) -> Answer | None:
        """The answer that the finished games bear out. There is none if no game was finished."""
