"""The Logistico page: a board that is drawn once, and the parts that change, made from a view."""

from dataclasses import replace
from itertools import accumulate
from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from haulage import logistico
from haulage.core.files import Json
from haulage.core.refusal import Refusal
from haulage.core.svg import Element, element
from haulage.core.words import signed
from haulage.logistico import drawing
from haulage.logistico.drawing import icons
from haulage.logistico.drawing.layout import lay_out
from haulage.logistico.drawing.tokens import draw_route, draw_tokens
from haulage.logistico.narration import phrases
from haulage.logistico.notation import parse_move
from haulage.logistico.options import journeys, objection
from haulage.logistico.referee import players_after
from haulage.logistico.round import storage_due
from haulage.logistico.steps import take_step, take_steps
from haulage.logistico.turn import Turn
from haulage.logistico.view import own_turn
from haulage.table.access import OWNER_ONLY, TheHall, TheSeat
from haulage.table.logistico.draft import click, options
from haulage.table.rendering import LOG_PAGE, render
from haulage.table.table import Present
from haulage.table.viewer import NoSuchTable, Role, Viewer

router = APIRouter()


class NewPlayer(BaseModel):
    name: str
    bot: str | None


class NewGame(BaseModel):
    players: list[NewPlayer]
    rules: Json


class Sketch(BaseModel):
    """What a page is showing: a draft for one version, and the click that extends it."""

    version: int | None = None
    draft: str = ""
    click: str = ""
    log_pages: Annotated[int, Field(ge=1)] = 1


@router.post("/new/logistico", dependencies=[OWNER_ONLY])
async def new_game(body: NewGame, hall: TheHall) -> dict[str, str]:
    game = logistico.new_game([player.name for player in body.players], rules=body.rules)
    return {"host": (await hall.open(game.record(), [p.bot for p in body.players])).host}


@router.get("/table/logistico/board.css")
async def board_styles() -> Response:
    return Response(drawing.stylesheet(), media_type="text/css")


@router.post("/t/{token}/logistico")
def scene(sketch: Sketch, seat: TheSeat) -> Json:
    with seat.table.present() as now:
        game = now.sitting.game
        if not isinstance(game, logistico.Game):
            raise NoSuchTable
        return _scene(now, game, seat.viewer, sketch)


def frame(game: logistico.Game, viewer: Viewer) -> str:
    pack = game.view().pack
    board = drawing.draw_board(lay_out(pack), element("g", id="pieces"))
    return render("logistico/page.html", board=board, viewer=viewer, rules=pack.rules, icons=icons)


def _scene(now: Present, game: logistico.Game, viewer: Viewer, sketch: Sketch) -> Json:
    people = [seat for seat in now.seats if not seat.bot]
    shared = viewer.role is Role.HOST and len(people) > 1
    eyes = _eyes(viewer, people, game.seat)
    view = game.view(eyes.seat)
    turn, refusal = None, ""
    if view.due and view.due.seat == eyes.seat and not eyes.bot:
        turn, refusal = _drafted(
            own_turn(view), sketch if sketch.version == now.version else Sketch()
        )
    log = game.log()
    context = {
        "view": view,
        "icons": icons,
        "bots": [seat.bot for seat in now.seats],
        "shared": shared,
        "turn": turn,
        "notices": now.notices,
        "log": log[-sketch.log_pages * LOG_PAGE :],
        "more_log": len(log) > sketch.log_pages * LOG_PAGE,
        "standings": sorted(enumerate(view.players), key=lambda seat: -seat[1].money),
    } | (_draft_context(turn) if turn else {})
    parts = ("status", "turn", "players", "prices", "log")
    return {
        "version": now.version,
        "title": now.sitting.status,
        "downloadable": viewer.role is Role.HOST or view.over,
        "mover": eyes.token if turn else None,
        "shared": shared,
        "draft": str(turn.move) if turn else "",
        "refusal": refusal,
        "parts": {part: render(f"logistico/{part}.html", **context) for part in parts}
        | {"pieces": str(_pieces(view, turn))},
    }


def _eyes(viewer: Viewer, people: list[Viewer], seat_due: int | None) -> Viewer:
    """The host's screen is the shared one: it stands in for whichever person is due."""
    if viewer.role is not Role.HOST:
        return viewer
    if len(people) == 1:
        return people[0]
    return next((person for person in people if person.seat == seat_due), viewer)


def _drafted(start: Turn, sketch: Sketch) -> tuple[Turn, str]:
    turn = start
    try:
        turn = take_steps(start, parse_move(sketch.draft).steps)
        return click(turn, sketch.click) if sketch.click else turn, ""
    except Refusal as refusal:
        return turn, str(refusal)


def _stages(turn: Turn) -> list[Turn]:
    assert isinstance(turn.start, logistico.View)
    return list(accumulate(turn.steps, take_step, initial=own_turn(turn.start)))


def _destinations(turn: Turn) -> dict[str, int]:
    """What getting to each place in range would add to the bill."""
    return {far.place: far.cost - turn.cost for far in journeys(turn) if far.place != turn.place}


def _draft_context(turn: Turn) -> dict[str, object]:
    more = turn.actions < turn.most_actions
    return {
        "phrases": phrases(_stages(turn)),
        "options": list(options(turn)),
        "destinations": _destinations(turn),
        "objection": objection(turn),
        "next_action": turn.rules.costs[turn.actions + 1] - turn.cost if more else None,
        "storage": storage_due(turn.rules, players_after(turn)[turn.seat]),
    }


def _pieces(view: logistico.View, turn: Turn | None) -> Element:
    layout = lay_out(view.pack)
    if turn is None:
        return draw_tokens(layout, view, view.cards)
    drafted = replace(view, goods=turn.goods, demands=turn.demands, players=players_after(turn))
    prices = {place: signed(-cost) for place, cost in _destinations(turn).items()}
    return element(
        "g",
        draw_route(layout, [stage.place for stage in _stages(turn)]),
        draw_tokens(layout, drafted, turn.cards, prices),
    )
