"""What only the GM does to the table: going back, private notes, trust, and a change of pack."""

import asyncio

from fastapi import APIRouter, Request
from pydantic import BaseModel

from haulage import sheets
from haulage.core.json_files import Json
from haulage.core.refusal import Refusal
from haulage.table.access import TheSeat
from haulage.table.rendering import render
from haulage.table.talathen.back import WayBack
from haulage.table.talathen.binder import Notes, Trust
from haulage.table.talathen.visit import TheVisit, Visit, sitting_of
from haulage.table.viewer import require_host
from haulage.talathen.checks import box_warnings
from haulage.talathen.notation import write_order
from haulage.talathen.orders import Repack

router = APIRouter(prefix="/t/{token}/talathen")
GM_ONLY = "That is for the GM."


class Back(BaseModel):
    version: int
    played: int
    anew: bool = False


class Entries(BaseModel):
    notes: Notes | None = None
    trust: Trust | None = None
    former_notes: Notes | None = None  # as this screen last had them


@router.post("/back")
def go_back(body: Back, seat: TheSeat) -> Json:
    with seat.table.changing() as now:
        sitting, viewer = sitting_of(now), now.viewer(seat.token)
        require_host(viewer, GM_ONLY)
        now.require_version(viewer, body.version)
        way = WayBack.to(sitting.game, body.played)
        sitting.binder = way.noted_in(sitting.binder, anew=body.anew)
        now.rewind(way.played)
    return {}


@router.post("/binder")
def write_in_binder(body: Entries, seat: TheSeat) -> Json:
    with seat.table.changing() as now:
        sitting = sitting_of(now)
        require_host(now.viewer(seat.token), GM_ONLY)
        entries = {name: entry for name, entry in body if entry is not None}
        present = sitting.binder.notes
        if present not in (entries.pop("former_notes", present), body.notes):
            raise Refusal("The notes were changed on another screen. Copy yours, then reload.")
        sitting.binder = sitting.binder.model_copy(update=entries)
    return {}


@router.post("/pack")
async def offer_pack(request: Request, name: str, visit: TheVisit) -> Json:
    """Show what a sheet or a pack would change. The order that it offers makes the change."""
    require_host(visit.viewer, GM_ONLY)
    return await asyncio.to_thread(_trial, await request.body(), name, visit)


def _trial(content: bytes, name: str, visit: Visit) -> Json:
    reading = sheets.read_cards(content, name, visit.campaign.pack)
    order, view = write_order(Repack(reading.pack)), visit.view
    lost = [
        f"{view.resources[key]} is no longer a resource, so its manufacturing of {value} is lost."
        for key, value in view.manufacturing.items()
        if value and key not in reading.pack.resources
    ]
    warnings = [*reading.warnings, *lost, *box_warnings(reading.pack)]
    _, *changes = visit.campaign.play(order)  # On the visit's own copy.
    context = {"reading": reading, "warnings": warnings, "changes": changes, "order": order}
    markup = render("talathen/sheets/pack.html", **context)
    return {"parts": {"differences": markup}}
