"""Where problems come from: the built-in puzzles, and the costly turns of reviewed games."""

import re

from fastapi import HTTPException

from haulage.bots.logistico.puzzle_set import built_in_puzzle, stored_puzzles
from haulage.table.logistico.practice.problem import Problem
from haulage.table.logistico.practice.solver import Solver
from haulage.table.play.logistico.hosted import HostedLogistico
from haulage.table.play.logistico.revisit import revisit
from haulage.table.play.tables import Tables
from haulage.table.web.context import Context

OWN = "turn-"  # and its move: the key of a puzzle from the link's own game
OWN_KEY = re.compile(rf"{OWN}([0-9]{{1,6}})")
NO_SUCH_PUZZLE = "There is no such puzzle. Choose Puzzles on the home page for another"


def built_in(key: str) -> Problem:
    if key not in stored_puzzles():
        raise HTTPException(404, NO_SUCH_PUZZLE)
    return Problem(key, *built_in_puzzle(key))


async def retry(solver: Solver, context: Context[HostedLogistico], move: int) -> Problem:
    turn = await solver.run(context.read, revisit, move)
    review = _review_url(context, move)
    return Problem("", turn.view, turn.better, None, turn.played, turn.loss, turn.own, review)


async def own_puzzle(
    solver: Solver, context: Context[HostedLogistico], move: int
) -> Problem | None:
    """The puzzle in a costly turn of this link's, if it makes one."""
    turn = await solver.run(context.read, revisit, move)
    if not (found := turn.own and await solver.puzzle_in(turn)):
        return None
    (answer, grade), review = found, _review_url(context, move)
    table = await solver.run(context.service(Tables).find, context.token)
    id = own_id(table.number, move)
    return Problem(id, turn.view, answer, grade, turn.played, turn.loss, review=review)


def own_id(table: int, move: int) -> str:
    return f"{table}-{move}"


def _review_url(context: Context[HostedLogistico], move: int) -> str:
    return f"/t/{context.token}#review-{move}"
