"""The tables that a device has visited, for the home page to list. Its tokens are its only key."""

import time
from typing import Annotated, NamedTuple

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from haulage.core.json_files import Json
from haulage.core.words import rough_duration
from haulage.logistico.game import GAME as LOGISTICO
from haulage.table.storage.viewer import Role
from haulage.table.storage.visited import MOST_VISITS, Visited, visited_tables
from haulage.table.web.access import TheTables, key_holder
from haulage.table.web.rendering import render

router = APIRouter()

Remembered = Annotated[str, Field(max_length=1000)]


class Visit(BaseModel):
    """What a browser remembers of a link. Its words are only ever shown back to it."""

    token: Annotated[str, Field(pattern=r"^[!-~]{1,200}$")]
    name: Remembered = ""  # a seat's
    title: Remembered = ""


class Visits(BaseModel):
    visits: Annotated[list[Visit], Field(max_length=MOST_VISITS)]


class Line(NamedTuple):
    table: Visited
    visit: Visit
    awaited_since: float | None  # if it awaits this link


@router.post("/device-tables")
def device_tables(body: Visits, request: Request, tables: TheTables) -> Json:
    visits = {visit.token: visit for visit in body.visits}
    found = visited_tables(tables.store.database, visits)
    played = {table.number for table in found if table.role is not Role.WATCH}
    lines = [
        Line(table, visits[table.token], _awaited_since(table))
        for table in sorted(found, key=lambda table: -table.changed)
        if table.role is not Role.WATCH or table.number not in played
    ]
    rest = [line for line in lines if not line.awaited_since]
    alive, now = {table.token for table in found}, time.time()
    markup = render(
        "home/device_list.html",
        awaiting=sorted((n for n in lines if n.awaited_since), key=lambda n: n.awaited_since or 0),
        playing=[line for line in rest if not line.table.finished],
        finished=[line for line in rest if line.table.finished],
        lost=[visit for visit in visits.values() if visit.name and visit.token not in alive],
        age=lambda since: rough_duration(now - since),
    )
    parts = {"device-tables": markup.strip()}
    games = [line.table.token for line in lines if line.table.game == LOGISTICO]
    if games and not key_holder(request):
        parts["daily-links"] = render("home/daily_links.html", holder=None, token=games[0])
    return {"parts": parts}


def _awaited_since(table: Visited) -> float | None:
    # Logistico's host plays the seats that have no link of their own, and Talathen's GM plays none.
    shared_screen = table.role is Role.HOST and table.game == LOGISTICO
    return table.local_since if shared_screen else table.own_since
