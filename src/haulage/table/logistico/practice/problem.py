"""A position whose best turn is to be found: a puzzle, or a costly turn to try again."""

from dataclasses import dataclass

from haulage.bots.logistico.puzzles import Grade
from haulage.logistico import View
from haulage.logistico.notation import Move


@dataclass(frozen=True)
class Problem:
    id: str  # by which a browser remembers how it went
    view: View
    answer: Move
    grade: Grade | None = None  # None for a retry
    played: Move | None = None  # in a reviewed game
    loss: int = 0  # of the played turn, by the review
    own: bool = True  # whether its seat is the solver's
    review: str | None = None  # the URL of the played turn in its review
