"""The public routes. `docs/api.md` describes them, and they keep working."""

from typing import Annotated, Any

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

from haulage.core.json_files import Json, format_json, parse_json
from haulage.core.schema import Model, Switch
from haulage.table.play.bot_seats import chosen_seats
from haulage.table.play.table_settings import Settings, Title
from haulage.table.storage.tokens import Tokens
from haulage.table.web.access import TheKeyHolder, TheTables
from haulage.table.web.context import AT_ANY_TABLE
from haulage.table.web.forms import Upload, download

REFUSALS = {
    400: "The request is garbled, or the table does not go by its Host.",
    401: "The key is missing, wrong or revoked.",
    403: "It is not this viewer's to do, or another site's page sent it.",
    404: "There is no such token, or its table was deleted.",
    409: "The version is stale. The answer holds the present view too.",
    413: "The body is too large.",
    422: "The rules refuse it, or the body is malformed.",
    429: "This link has sent too many. `Retry-After` gives the seconds to wait.",
    503: "The database cannot be written, or the table is damaged. Nothing was changed.",
}


class Refused(BaseModel):
    error: str


def refusals(*statuses: int) -> dict[int | str, dict[str, Any]]:
    return {status: {"model": Refused, "description": REFUSALS[status]} for status in statuses}


def public_router() -> APIRouter:
    """A router for public routes, which `/openapi.json` describes."""
    return APIRouter(prefix="/api", responses=refusals(400, 403, 404, 422, 503))


router = public_router()


class NewTable(Model, extra="ignore"):
    record: Json
    title: Title = ""
    bots: tuple[str | None, ...] = ()


# That body is read as a file would be, so FastAPI is only told of its shape.
NEW_TABLE = {"application/json": {"schema": NewTable.model_json_schema()}}


class SentMove(BaseModel):
    move: str
    version: Annotated[int, Field(strict=True)]
    view: Switch = True
    id: Annotated[str, Field(pattern=r"^[\w.:-]{1,100}$")] | None = None


@router.get("/health")
async def health() -> dict[str, bool]:
    return {"ok": True}


@router.post(
    "/tables",
    responses=refusals(401, 413),
    openapi_extra={"requestBody": {"required": True, "content": NEW_TABLE}},
)
def open_table(holder: TheKeyHolder, body: Upload, tables: TheTables) -> Tokens:
    """Open a table at the end of a record, with people in the seats that `bots` leaves."""
    new = NewTable.read(parse_json(body))
    seats = chosen_seats(new.record, new.bots)
    return tables.open(new.record, seats, origin=holder.origin, settings=Settings(title=new.title))


@router.get("/seats/{token}", dependencies=[AT_ANY_TABLE], response_model=Json)
def view(token: str, tables: TheTables) -> Response:
    """What this viewer may know."""
    return JSONResponse(tables.find(token).view(token))


@router.post(
    "/seats/{token}/moves",
    dependencies=[AT_ANY_TABLE],
    response_model=Json,
    responses=refusals(409, 413),
)
def move(token: str, body: SentMove, tables: TheTables) -> Response:
    """Play a move. It is on disk before the answer is sent."""
    return JSONResponse(
        tables.find(token).play(token, body.move, body.version, body.id, view=body.view)
    )


@router.get("/seats/{token}/record", dependencies=[AT_ANY_TABLE])
def record(token: str, tables: TheTables) -> Response:
    """The game as a file."""
    table = tables.find(token)
    data = table.record(token)
    return download(format_json(data), f"{data['game']}-{table.number}.json", "application/json")
