"""Opening a Logistico table: a new deal, the guided game, a rematch, or an earlier position."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, Field

from haulage.core.json_files import Json, parse_json
from haulage.core.refusal import Refusal
from haulage.logistico.game import dealt, read_pack
from haulage.table.access import OWNER_ONLY, TheHall, TheSeat
from haulage.table.editor.choices import chosen_map
from haulage.table.logistico import lesson
from haulage.table.logistico.screen import Screen
from haulage.table.logistico.wishes import Wishes
from haulage.table.viewer import Link, Role, Viewer

router = APIRouter(dependencies=[OWNER_ONLY])


class NewPlayer(BaseModel):
    name: str
    bot: str | None = None
    remote: bool = False


class NewGame(BaseModel):
    players: list[NewPlayer]
    map: str = ""  # a built-in one, or a fresh one
    pack: str | None = None  # or the text of a file
    rules: Json


class Moment(BaseModel):
    played: Annotated[int, Field(ge=0)]


@router.post("/new/logistico")
def new_game(body: NewGame, hall: TheHall) -> Link:
    pack = chosen_map(body.map) if body.pack is None else read_pack(parse_json(body.pack.encode()))
    game = dealt(pack.with_rules(body.rules), [player.name for player in body.players])
    seats = [Viewer(Role.SEAT, bot=player.bot, remote=player.remote) for player in body.players]
    return Link(token=hall.open(game.record(), seats).host)


@router.post("/new/lesson")
def guided_game(hall: TheHall) -> Link:
    seats = [Viewer(Role.SEAT), Viewer(Role.SEAT, bot=lesson.RIVAL)]
    return Link(token=hall.open(lesson.record(), seats, Wishes(guided=True).model_dump()).host)


@router.post("/t/{token}/logistico/rematch")
def rematch(seat: TheSeat, hall: TheHall) -> Link:
    """The same players and rules on a new deal. The first seat has an edge, so it passes on."""
    with seat.table.changing() as now:
        screen = Screen.of(now, seat.token)
        game, wishes = screen.game, screen.sitting.wishes
        if not game.over:
            raise Refusal("A rematch waits for the end of this game.")
        if not wishes.rematch:
            record = dealt(game.view().pack, [*game.names[1:], game.names[0]]).record()
            aside = Wishes(hints_allowed=wishes.hints_allowed).model_dump()
            new = hall.open(record, [*now.seats[1:], now.seats[0]], aside)
            wishes.rematch = replace(new, seats=[new.seats[-1], *new.seats[:-1]])
        return Link(token=wishes.rematch.of(screen.viewer))


@router.post("/t/{token}/logistico/branch")
def branch(moment: Moment, seat: TheSeat, hall: TheHall) -> Link:
    """Its host will see every card, so this asks for and announces what a download does."""
    with seat.table.changing() as now:
        record = now.release_record(Screen.of(now, seat.token).viewer)
        seats = [replace(sitter, remote=False) for sitter in now.seats]
    earlier = record | {"moves": record["moves"][: moment.played]}
    return Link(token=hall.open(earlier, seats).host)
