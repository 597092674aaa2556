"""The Logistico page: a board that is drawn once, and the parts that change, made from a view."""

from dataclasses import replace
from typing import NamedTuple

from fastapi import APIRouter, Response
from pydantic import BaseModel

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
from haulage.logistico.steps import stages_of, take_steps
from haulage.logistico.turn import Turn
from haulage.logistico.view import own_turn
from haulage.table.access import OWNER_ONLY, TheHall, TheSeat
from haulage.table.logistico.draft import click, options
from haulage.table.rendering import LogPages, render
from haulage.table.table import Present
from haulage.table.viewer import NoSuchTable, Role, Viewer

router = APIRouter()


class NewPlayer(BaseModel):
    name: str
    bot: str | None


class NewGame(BaseModel):
    players: list[NewPlayer]
    rules: Json


class Sketch(LogPages):
    """What a page is showing: a draft for one version, and the click that extends it."""

    version: int | None = None
    draft: str = ""
    click: str = ""


class Draft(NamedTuple):
    stages: list[Turn]
    destinations: dict[str, int]  # what getting to each place in range would add to the bill

    @property
    def turn(self) -> Turn:
        return self.stages[-1]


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
    draft, refusal = None, ""
    if view.due and view.due.seat == eyes.seat and not eyes.bot:
        current = sketch if sketch.version == now.version else Sketch()
        draft, refusal = _drafted(own_turn(view), current)
    turn = draft.turn if draft else None
    context = {
        "view": view,
        "icons": icons,
        "bots": [seat.bot for seat in now.seats],
        "shared": shared,
        "turn": turn,
        "notices": now.notices,
        "standings": sorted(enumerate(view.players), key=lambda seat: -seat[1].money),
    } | sketch.context(game.log())
    if draft:
        context |= _draft_context(draft)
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
        | {"pieces": str(_pieces(view, draft))},
    }


def _eyes(viewer: Viewer, people: list[Viewer], seat_due: int | None) -> Viewer:
    """The host's screen is the shared one: it stands in for whichever person is due."""
    if viewer.role is not Role.HOST:
        return viewer
    if len(people) == 1:
        return people[0]
    return next((person for person in people if person.seat == seat_due), viewer)


def _drafted(start: Turn, sketch: Sketch) -> tuple[Draft, str]:
    turn, reason = start, ""
    try:
        turn = take_steps(start, parse_move(sketch.draft).steps)
        if sketch.click:
            turn = click(turn, sketch.click)
    except Refusal as refusal:
        reason = str(refusal)
    trips = {far.place: far.cost - turn.cost for far in journeys(turn) if far.place != turn.place}
    return Draft(stages_of(start, turn.steps), trips), reason


def _draft_context(draft: Draft) -> dict[str, object]:
    turn = draft.turn
    more = turn.actions < turn.most_actions
    return {
        "phrases": phrases(draft.stages),
        "options": list(options(turn)),
        "destinations": draft.destinations,
        "objection": objection(turn),
        "next_action": turn.rules.costs[turn.actions + 1] - turn.cost if more else None,
        "storage": storage_due(turn.rules, players_after(turn)[turn.seat]),
    }


def _pieces(view: logistico.View, draft: Draft | None) -> Element:
    layout = lay_out(view.pack)
    if draft is None:
        return draw_tokens(layout, view, view.cards)
    turn = draft.turn
    drafted = replace(view, goods=turn.goods, demands=turn.demands, players=players_after(turn))
    prices = {place: signed(-cost) for place, cost in draft.destinations.items()}
    return element(
        "g",
        draw_route(layout, [stage.place for stage in draft.stages]),
        draw_tokens(layout, drafted, turn.cards, prices),
    )
