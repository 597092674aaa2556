"""Logistico's set-up page, and opening a table: a deal, the lesson or an earlier position."""

from random import SystemRandom
from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from haulage import catalog
from haulage.core.json_files import Json
from haulage.logistico.drawing.layout import lay_out
from haulage.logistico.game import BUILT_IN, built_in_map, dealt
from haulage.logistico.rules import MOST_PLAYERS
from haulage.table.logistico.map_choice import MapChoice
from haulage.table.logistico.photos import ThePhotos
from haulage.table.logistico.player_names import distinct_names
from haulage.table.logistico.routes import TheContext
from haulage.table.play.logistico import actions, lesson
from haulage.table.play.logistico.extras import Extras
from haulage.table.play.table_settings import LONGEST_TITLE, Settings, Title
from haulage.table.storage.rows import Deal
from haulage.table.storage.viewer import Role, Viewer
from haulage.table.web.access import OWNER_OR_FRIEND, TheKeyHolder, TheTables
from haulage.table.web.forms import NextPage
from haulage.table.web.rendering import page

router = APIRouter(dependencies=[OWNER_OR_FRIEND])


class NewPlayer(BaseModel):
    name: str
    bot: str | None = None
    remote: bool = False


class NewGame(MapChoice):
    players: list[NewPlayer]
    title: Title = ""
    shuffled: bool = False  # whether the seats are drawn by lot


class Branch(BaseModel):
    played: Annotated[int, Field(ge=0)]


@router.get("/setup/logistico")
def setup_page(holder: TheKeyHolder) -> Response:
    return page(
        "logistico/new.html",
        holder=holder,
        bots=catalog.table_bot_descriptions(),
        default_bot=catalog.DEFAULT_BOT,
        maps={key: built_in_map(key) for key in BUILT_IN},
        most_players=MOST_PLAYERS,
        longest_title=LONGEST_TITLE,
    )


@router.post("/setup/logistico/board")
def preview(choice: MapChoice, photos: ThePhotos) -> Json:
    pack = choice.chosen()
    return {"name": pack.name, "board": str(photos.board(lay_out(pack)))}


@router.post("/new/logistico")
def new_game(body: NewGame, tables: TheTables, holder: TheKeyHolder) -> NextPage:
    names = distinct_names(player.name for player in body.players)
    players = list(zip(names, body.players, strict=True))
    if body.shuffled:
        SystemRandom().shuffle(players)
    record = dealt(body.chosen(), [name for name, _ in players]).record()
    seats = [Viewer(Role.SEAT, bot=player.bot, remote=player.remote) for _, player in players]
    origin, settings = holder.origin._replace(deal=Deal()), Settings(title=body.title)
    return NextPage.table(tables.open(record, seats, origin=origin, settings=settings).host)


@router.post("/new/lesson")
def guided_game(tables: TheTables, holder: TheKeyHolder) -> NextPage:
    seats = [Viewer(Role.SEAT), Viewer(Role.SEAT, bot=lesson.RIVAL)]
    extras = Extras(guided=True).model_dump()
    return NextPage.table(tables.open(lesson.record(), seats, extras, origin=holder.origin).host)


@router.post("/t/{token}/logistico/branch")
def branch(body: Branch, context: TheContext, tables: TheTables, holder: TheKeyHolder) -> NextPage:
    holder.managed(tables, context.token)
    return NextPage.table(context.change(actions.branch, body.played, tables, holder.origin))
