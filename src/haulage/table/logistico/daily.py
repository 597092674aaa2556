"""The page of the deal of the day and of a person's record, and starting a game from it."""

from datetime import date
from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from haulage.core.json_files import Json
from haulage.table.logistico.player_names import distinct_names
from haulage.table.logistico.routes import PAGE, TheContext
from haulage.table.play.logistico import bot_record, daily, par
from haulage.table.play.logistico.person import Person
from haulage.table.play.table_view import table_view
from haulage.table.play.tables import Tables
from haulage.table.storage.visited import MOST_VISITS
from haulage.table.web.access import TheTables, key_holder
from haulage.table.web.forms import NextPage
from haulage.table.web.rendering import page, render

router = APIRouter()

Token = Annotated[str, Field(pattern=r"^[!-~]{1,200}$")]


class Links(BaseModel):
    """The links that a browser has opened, the latest first."""

    tokens: Annotated[list[Token], Field(max_length=MOST_VISITS)]

    def person(self, request: Request, tables: Tables) -> Person:
        holder = key_holder(request)
        return Person(tables, self.tokens, holder.origin if holder else None)


class Today(Links):
    day: date  # by the browser's clock and time zone


class NewTry(Today):
    name: Annotated[str, Field(max_length=1000)]


@router.get("/daily")
def daily_page(request: Request) -> Response:
    return page("logistico/daily.html", table=None, holder=key_holder(request))


@router.get(f"{PAGE}/daily")
def daily_page_of_a_link(context: TheContext) -> Response:
    return page("logistico/daily.html", table=context.read(table_view), holder=None)


@router.post("/daily")
def daily_parts(body: Today, request: Request, tables: TheTables) -> Json:
    person, day = body.person(request, tables), daily.nearest_day(body.day)
    tries = person.tries(day)
    plays = person.may_start or bool(tries)  # A stranger sets the bots no work.
    today = render(
        "logistico/today.html",
        title=daily.title(day),
        game=daily.game_of(day),
        par=par.wanted(tables, day) if plays else None,
        plays=plays,
        tries=tries,
        person=person,
    )
    record = render("logistico/bot_record.html", record=person.record, rule=bot_record)
    return {"day": day.isoformat(), "parts": {"today": today, "bot-record": record}}


@router.post("/daily/play")
def play(body: NewTry, request: Request, tables: TheTables) -> NextPage:
    [name] = distinct_names([body.name])
    day = daily.nearest_day(body.day)
    return NextPage.table(body.person(request, tables).play_daily(day, name))


@router.post("/next-level")
def suggestion(body: Links, request: Request, tables: TheTables) -> Json:
    record = body.person(request, tables).record
    return {"markup": render("logistico/next_level.html", record=record).strip()}


@router.post("/next-level/play")
def move_up(body: Links, request: Request, tables: TheTables) -> NextPage:
    return NextPage.table(body.person(request, tables).move_up())
