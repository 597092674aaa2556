"""The public routes. `docs/table.md` describes them, and they keep working."""

from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from haulage.core.files import Json, format_json
from haulage.table.access import OWNER_ONLY, TheHall, TheSeat
from haulage.table.rendering import download
from haulage.table.viewer import Tokens

router = APIRouter(prefix="/api")


class NewTable(BaseModel):
    record: Json


class SentMove(BaseModel):
    move: str
    version: Annotated[int, Field(strict=True)]
    id: Annotated[str, Field(pattern=r"^[\w.:-]{1,100}$")] | None = None


@router.get("/health")
async def health() -> dict[str, bool]:
    return {"ok": True}


@router.post("/tables", dependencies=[OWNER_ONLY])
def open_table(body: NewTable, hall: TheHall) -> Tokens:
    """Open a table at the end of a record, with people in every seat."""
    return hall.open(body.record)


@router.get("/seats/{token}")
def view(seat: TheSeat) -> Json:
    """What this viewer may know."""
    return seat.table.view(seat.token)


@router.post("/seats/{token}/moves")
def move(body: SentMove, seat: TheSeat) -> Json:
    """Play a move. It is on disk before the answer is sent."""
    return seat.table.play(seat.token, body.move, body.version, body.id)


@router.get("/seats/{token}/record")
def record(seat: TheSeat) -> Response:
    """The game as a file."""
    data = seat.table.record(seat.token)
    name = f"{data['game']}-{seat.table.number}.json"
    return download(format_json(data), name, "application/json")
