"""The routes that say what a vehicle can reach. A page asks only once somebody wants to know."""

from fastapi import APIRouter

from haulage.core.json_files import Json
from haulage.table.logistico.job_list import draw_jobs
from haulage.table.logistico.next_turn import GamePageState
from haulage.table.logistico.pointing import marks_for
from haulage.table.logistico.routes import PAGE, TheContext
from haulage.table.logistico.shown import Shown
from haulage.table.play.logistico.view import game_view

router = APIRouter()


class Pointing(GamePageState):
    target: str


@router.post(f"{PAGE}/jobs")
def jobs(body: GamePageState, context: TheContext) -> Json:
    return {"markup": draw_jobs(Shown(context.read(game_view), body))}


@router.post(f"{PAGE}/reach")
def reach(body: Pointing, context: TheContext) -> Json:
    return marks_for(context.memo, Shown(context.read(game_view), body), body.target)._asdict()
