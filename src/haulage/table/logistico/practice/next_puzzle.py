"""Choosing a solver's next puzzle: one from their own games if there is any, or a built-in one."""

from fastapi import Request

from haulage.bots.logistico.puzzle_set import stored_puzzles
from haulage.core.json_files import Json
from haulage.core.refusal import Refusal
from haulage.table.logistico.practice.progress import Progress
from haulage.table.logistico.practice.solver import Solver, puzzles_url
from haulage.table.logistico.practice.sources import OWN, own_id, own_puzzle
from haulage.table.play.logistico.hosted import HostedLogistico
from haulage.table.play.tables import Tables
from haulage.table.storage.reviewed import ReviewedTurn, reviewed_turns
from haulage.table.web.access import key_holder
from haulage.table.web.context import Context

MOST_EXAMINED = 4  # costly turns, while a solver waits for one puzzle


async def next_puzzle(request: Request, solver: Solver, progress: Progress) -> Json:
    """The puzzle's `url`, and the ids of the turns that were `passed` over as being no puzzles."""
    passed: list[str] = []
    for token, table, move in await solver.run(_new_turns, request, solver, progress):
        try:
            problem = await own_puzzle(solver, Context(request, token, HostedLogistico), move)
        except Refusal:  # The bots are busy, or the table is damaged. Other puzzles need neither.
            continue
        if problem is None or problem.grade is None:
            passed.append(own_id(table, move))
        elif problem.grade <= progress.grade + 1:  # A hard one waits until the easy ones are done.
            return {"url": f"{puzzles_url(token)}/{OWN}{move}", "passed": passed}
    puzzle = progress.pick((await solver.run(stored_puzzles)).values())
    return {"url": f"{solver.puzzles_url}/{puzzle.key}", "passed": passed}


def _new_turns(request: Request, solver: Solver, progress: Progress) -> list[ReviewedTurn]:
    """Costly turns that the solver has yet to meet, of no link but those that they hold already."""
    tables: Tables = request.app.state.services[Tables]
    holder, met = key_holder(request), {result.id for result in progress.results}
    tokens = [*progress.tokens, *filter(None, [solver.token])]
    turns = reviewed_turns(tables.store.database, tokens, holder.origin if holder else None)
    return [turn for turn in turns if own_id(turn.table, turn.move) not in met][:MOST_EXAMINED]
