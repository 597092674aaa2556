"""The routes of a Logistico page: its frame, its updates, and all that it asks besides moves."""

from typing import Annotated

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field
from starlette.background import BackgroundTask

from haulage.core.json_files import Json
from haulage.logistico import drawing
from haulage.logistico.drawing import icons
from haulage.logistico.drawing.layout import lay_out
from haulage.logistico.pieces import Vehicle
from haulage.table.logistico.board import chart_lanes, place_ids
from haulage.table.logistico.next_turn import GamePageState
from haulage.table.logistico.photos import Photos
from haulage.table.logistico.update import update
from haulage.table.play.logistico import actions, advice, undo
from haulage.table.play.logistico.hosted import HostedLogistico
from haulage.table.play.logistico.view import game_view
from haulage.table.web.context import Context, context_of
from haulage.table.web.rendering import page
from haulage.table.web.static_files import PREFIX
from haulage.table.web.table_page import GamePage

router = APIRouter()
PAGE = "/t/{token}/logistico"

TheContext = Annotated[Context[HostedLogistico], context_of(HostedLogistico)]
WaitingContext = Annotated[Context[HostedLogistico], context_of(HostedLogistico, queued=False)]


class ForSeat(BaseModel):
    seat: int


class Plan(ForSeat):
    played: int
    after: list[str] = Field(default=[], max_length=len(Vehicle) - 1)
    move: str


class PlannedTurn(ForSeat):
    turn: str


class Drafted(ForSeat):
    version: int
    move: str


class StandingOrder(ForSeat):
    resting: bool


class TakeBack(BaseModel):
    move: int


class Answer(TakeBack):
    agree: bool


class PlayedBy(BaseModel):
    token: str
    bot: str | None
    remote: bool


class HintSetting(BaseModel):
    allowed: bool


def frame(context: Context[HostedLogistico]) -> Response:
    """The page, with the board drawn once. Updates fill in the rest."""
    game = context.read(game_view)
    layout = lay_out(game.public_at(0).pack)
    response = page(
        "logistico/page.html",
        table=game.table,
        manages=context.manages,
        own_link=game.table.viewer.remote and bool(game.own_seats) and not game.over,
        pack=layout.pack,
        icons=icons,
        terrain=context.service(Photos).board(layout),
        size=layout.size,
        places=place_ids(layout),
    )
    response.background = BackgroundTask(chart_lanes, layout)
    return response


GAME_PAGE = GamePage(frame, GamePageState, update)


@router.post(PAGE)
def refresh(body: GamePageState, context: TheContext) -> Response:
    return JSONResponse(update(context, body))


@router.get(f"{PREFIX}/board.css")
def board_styles() -> Response:
    return Response(drawing.stylesheet(), media_type="text/css")


@router.post(f"{PAGE}/plan")
def plan(body: Plan, context: TheContext) -> Json:
    context.change(actions.plan, body.seat, body.played, body.after, body.move)
    return {}


@router.post(f"{PAGE}/cancel-plan")
def cancel_plan(body: PlannedTurn, context: TheContext) -> Json:
    context.change(actions.cancel_plan, body.seat, body.turn)
    return {}


@router.post(f"{PAGE}/standing-order")
def standing_order(body: StandingOrder, context: TheContext) -> Json:
    context.change(actions.set_resting, body.seat, body.resting)
    return {}


@router.post(f"{PAGE}/take-back")
def ask_to_take_back(body: TakeBack, context: TheContext) -> Json:
    context.change(undo.ask, body.move)
    return {}


@router.post(f"{PAGE}/answer")
def answer(body: Answer, context: TheContext) -> Json:
    context.change(undo.answer, body.move, body.agree)
    return {}


@router.post(f"{PAGE}/leave-lesson")
def leave_lesson(context: TheContext) -> Json:
    context.change(actions.leave_lesson)
    return {}


@router.post(f"{PAGE}/played-by")
def change_player(body: PlayedBy, context: TheContext) -> Json:
    context.change(actions.change_player, body.token, body.bot, body.remote)
    return {}


@router.post(f"{PAGE}/allow-hints")
def allow_hints(body: HintSetting, context: TheContext) -> Json:
    context.change(advice.allow_hints, body.allowed)
    return {}


@router.post(f"{PAGE}/hint")
async def hint(body: ForSeat, context: WaitingContext) -> Json:
    await context.ask_bots(advice.hints, body.seat)
    return {}


@router.post(f"{PAGE}/rate")
async def rate(body: Drafted, context: WaitingContext) -> Json:
    await context.ask_bots(advice.rating, body.seat, body.version, body.move)
    return {}


@router.post(f"{PAGE}/review")
async def review(context: WaitingContext) -> Json:
    await context.ask_bots(advice.review)
    return {}
