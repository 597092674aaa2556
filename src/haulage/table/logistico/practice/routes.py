"""The routes of puzzles and retries. A problem's URL gives its page, and takes its attempts."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Annotated, TypeVar

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.responses import JSONResponse

from haulage.core.json_files import Json
from haulage.table.logistico.photos import ThePhotos
from haulage.table.logistico.practice import sources
from haulage.table.logistico.practice.judging import Judging
from haulage.table.logistico.practice.next_puzzle import next_puzzle
from haulage.table.logistico.practice.page import Attempt, Pointing, frame, marks, update
from haulage.table.logistico.practice.problem import Problem
from haulage.table.logistico.practice.progress import Progress
from haulage.table.logistico.practice.solver import Solver
from haulage.table.logistico.routes import PAGE, WaitingContext
from haulage.table.play.table_view import game_name
from haulage.table.storage.guest_games import sponsor_of
from haulage.table.web.access import TheKeyHolder, TheTables, service
from haulage.table.web.rendering import page

router = APIRouter()

Given = TypeVar("Given")
Dependency = Callable[..., Awaitable[Given]]
TheJudging = Annotated[Judging, service(Judging)]


async def _by_key(holder: TheKeyHolder, judging: TheJudging) -> Solver:
    return Solver(f"key of {holder.origin.friend or 'the owner'}", judging)


async def _by_link(context: WaitingContext, tables: TheTables, judging: TheJudging) -> Solver:
    """A guest's own games share the limits of the link that they were opened from."""
    solver = Solver(context.token, judging, context.token)
    await solver.run(context.read, game_name)  # It refuses a link that leads to no such table.
    sponsor = await solver.run(sponsor_of, tables.store.database, context.token)
    return replace(solver, name=sponsor.token) if sponsor else solver


ByKey = Annotated[Solver, Depends(_by_key)]
ByLink = Annotated[Solver, Depends(_by_link)]


async def _built_in(key: str, solver: ByKey) -> Problem:
    return await solver.run(sources.built_in, key)


async def _puzzle(key: str, solver: ByLink, context: WaitingContext) -> Problem:
    if not (own := sources.OWN_KEY.fullmatch(key)):
        return await solver.run(sources.built_in, key)
    if problem := await sources.own_puzzle(solver, context, int(own[1])):
        return problem
    raise HTTPException(404, sources.NO_SUCH_PUZZLE)


async def _retry(move: int, solver: ByLink, context: WaitingContext) -> Problem:
    return await sources.retry(solver, context, move)


def _serve_puzzles(path: str, who: Dependency[Solver]) -> None:
    """Add the page that leads on to a solver's next puzzle, and the request by which it does."""

    @router.get(path)
    def entrance(solver: Annotated[Solver, Depends(who)]) -> Response:
        return page("practice/entrance.html", solver=solver)

    @router.post(path)
    async def choose(
        body: Progress, request: Request, solver: Annotated[Solver, Depends(who)]
    ) -> Json:
        return await next_puzzle(request, solver, body)


def _serve_problems(path: str, who: Dependency[Solver], what: Dependency[Problem]) -> None:
    """Add a problem's page, its updates, and what pointing at its board shows."""

    @router.get(path)
    async def show(
        solver: Annotated[Solver, Depends(who)],
        problem: Annotated[Problem, Depends(what)],
        photos: ThePhotos,
    ) -> Response:
        return await solver.run(frame, solver, problem, photos)

    @router.post(path)
    async def refresh(
        body: Attempt,
        solver: Annotated[Solver, Depends(who)],
        problem: Annotated[Problem, Depends(what)],
    ) -> Response:
        return JSONResponse(await update(solver, problem, body))

    @router.post(f"{path}/reach")
    async def reach(
        body: Pointing,
        solver: Annotated[Solver, Depends(who)],
        problem: Annotated[Problem, Depends(what)],
    ) -> Json:
        return (await solver.run(marks, problem, body))._asdict()


_serve_puzzles("/puzzles", _by_key)
_serve_puzzles(f"{PAGE}/puzzles", _by_link)
_serve_problems("/puzzles/{key}", _by_key, _built_in)
_serve_problems(f"{PAGE}/puzzles/{{key}}", _by_link, _puzzle)
_serve_problems(f"{PAGE}/retry/{{move}}", _by_link, _retry)
