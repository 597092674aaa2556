"""The public routes. `docs/api.md` describes them, and they keep working."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

from haulage.core.json_files import Json, format_json, parse_json
from haulage.table.access import OWNER_ONLY, TheHall, TheSeat
from haulage.table.rendering import download
from haulage.table.viewer import Tokens

REFUSALS = {
    400: "The request is garbled, or the table does not go by its Host.",
    401: "The owner's key is missing or wrong.",
    403: "It is not this viewer's to do, or another site's page sent it.",
    404: "There is no such token, or its table was deleted.",
    409: "The version is stale. The answer holds the present view too.",
    413: "The body is too large.",
    422: "The rules refuse it, or the body is malformed.",
    503: "The database cannot be written, or the table is damaged. Nothing was changed.",
}


class Refused(BaseModel):
    error: str


def _refusals(*statuses: int) -> dict[int | str, dict[str, Any]]:
    return {status: {"model": Refused, "description": REFUSALS[status]} for status in statuses}


router = APIRouter(prefix="/api", responses=_refusals(400, 403, 404, 422, 503))


class NewTable(BaseModel):
    record: Json


class SentMove(BaseModel):
    move: str
    version: Annotated[int, Field(strict=True)]
    id: Annotated[str, Field(pattern=r"^[\w.:-]{1,100}$")] | None = None


@router.get("/health")
async def health() -> dict[str, bool]:
    return {"ok": True}


@router.post("/tables", dependencies=[OWNER_ONLY], responses=_refusals(401, 413))
async def open_table(body: NewTable, request: Request, hall: TheHall) -> Tokens:
    """Open a table at the end of a record, with people in every seat."""
    sent = await request.body()  # `body` gives the shape, and this is read as a file would be.
    return await asyncio.to_thread(lambda: hall.open(parse_json(sent)["record"]))


@router.get("/seats/{token}")
def view(seat: TheSeat) -> Json:
    """What this viewer may know."""
    return seat.table.view(seat.token)


@router.post("/seats/{token}/moves", response_model=Json, responses=_refusals(409, 413))
async def move(token: str, body: SentMove, hall: TheHall) -> Response:
    """Play a move. It is on disk before the answer is sent."""

    def play() -> Json:  # In one piece: FastAPI would change threads three times for it.
        return hall.seat(token).table.play(token, body.move, body.version, body.id)

    return JSONResponse(await asyncio.to_thread(play))


@router.get("/seats/{token}/record")
def record(seat: TheSeat) -> Response:
    """The game as a file."""
    data = seat.table.record(seat.token)
    name = f"{data['game']}-{seat.table.number}.json"
    return download(format_json(data), name, "application/json")
