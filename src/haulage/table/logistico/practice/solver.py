"""Whoever is at a practice page, and what they may ask of the server's threads and of the bots."""

import json
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from typing import TypeVar

from fastapi.concurrency import run_in_threadpool

from haulage.bots import Hint, preview
from haulage.bots.logistico.attempts import Verdict, explain, judge_attempt
from haulage.bots.logistico.puzzles import Grade, find_puzzle, same_goods
from haulage.logistico import View
from haulage.logistico.notation import Move
from haulage.logistico.view import view_json
from haulage.table.logistico.practice.judging import Judging
from haulage.table.logistico.practice.problem import Problem
from haulage.table.play.logistico.revisit import Revisit
from haulage.table.web.context import lock_of

Result = TypeVar("Result")


@dataclass(frozen=True)
class Solver:
    name: str  # by which their requests are limited
    judging: Judging
    token: str | None = None  # None for one who has come with a key

    @property
    def daily_url(self) -> str:
        return f"/t/{self.token}/logistico/daily" if self.token else "/daily"

    @property
    def puzzles_url(self) -> str:
        return puzzles_url(self.token)

    async def run(self, work: Callable[..., Result], *args: object) -> Result:
        """Do some work on a thread, of which a solver has one at a time."""
        async with lock_of(self.name):
            return await run_in_threadpool(work, *args)

    async def verdict(self, problem: Problem, move: Move) -> Verdict:
        preview(problem.view, move)  # Refused here, an illegal turn takes no place in the line.
        return await self._ask(judge_attempt, problem.view, problem.answer, move, problem.played)

    async def explanation(self, problem: Problem) -> Hint:
        return await self._ask(explain, problem.view, problem.answer)

    async def puzzle_in(self, turn: Revisit) -> tuple[Move, Grade] | None:
        """The answer and the grade, if a costly turn makes a puzzle."""
        return await self._ask(_missed_puzzle, turn.view, turn.played)

    async def _ask(self, job: Callable[..., Result], view: View, *moves: Move | None) -> Result:
        key: Hashable = job, _digest(view), moves
        return await self.judging.result(self.name, key, partial(job, view, *moves))


def puzzles_url(token: str | None) -> str:
    return f"/t/{token}/logistico/puzzles" if token else "/puzzles"


def _missed_puzzle(view: View, played: Move) -> tuple[Move, Grade] | None:
    puzzle = find_puzzle(view)
    if puzzle is None or same_goods(view, puzzle.answer, played):
        return None
    return puzzle.answer, puzzle.grade


def _digest(view: View) -> bytes:
    """All that the bots go by, so that equal positions share their results at any table."""
    pack, history = view.pack, [(str(turn.move), turn.spent) for turn in view.history]
    known = view_json(view), history, view.rules_revision, pack.rules.written(), pack.map.written()
    return sha256(json.dumps(known).encode()).digest()
