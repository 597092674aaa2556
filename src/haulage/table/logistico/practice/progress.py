"""How a solver has done, as their browser remembers it, and which built-in puzzle suits that."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated

from pydantic import BaseModel, Field

from haulage.bots.logistico.puzzle_set import StoredPuzzle
from haulage.bots.logistico.puzzles import Grade
from haulage.table.storage.visited import MOST_VISITS

MOST_RESULTS = 2000  # `progress.js` sends no more
TO_A_GRADE = 3  # points
MOST_POINTS = TO_A_GRADE * len(Grade) - 1


class Outcome(StrEnum):
    SOLVED = "solved"  # with no wrong try
    MISSED = "missed"
    PASSED = "passed"  # skipped, or found to be no puzzle


POINTS = {Outcome.SOLVED: 1, Outcome.MISSED: -2, Outcome.PASSED: 0}  # They settle at two in three.


class Result(BaseModel):
    id: Annotated[str, Field(max_length=40)]
    outcome: Outcome


class Progress(BaseModel):
    results: list[Result] = Field(default=[], max_length=MOST_RESULTS)  # the latest last
    tokens: list[Annotated[str, Field(max_length=200)]] = Field(default=[], max_length=MOST_VISITS)

    @property
    def grade(self) -> Grade:
        """The grade that suits the solver now."""
        points = 0
        for result in self.results:
            points = min(max(points + POINTS[result.outcome], 0), MOST_POINTS)
        return Grade(points // TO_A_GRADE)

    def pick(self, puzzles: Iterable[StoredPuzzle]) -> StoredPuzzle:
        """A new puzzle of the nearest grade. Once none is new, the one that was met longest ago."""
        met, grade = {result.id: when for when, result in enumerate(self.results)}, self.grade
        return min(puzzles, key=lambda each: (met.get(each.key, -1), abs(each.grade - grade)))
