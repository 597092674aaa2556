"""The page's routes. They are the owner's alone, and private to the page."""

import asyncio

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from haulage import catalog, sheets
from haulage.core.json_files import Json, format_json
from haulage.core.refusal import Refusal
from haulage.printing.talathen import printout
from haulage.table.access import OWNER_ONLY
from haulage.table.decks import preview, shelf
from haulage.table.decks.shelf import BUILT_IN, Shelved
from haulage.table.printouts import served
from haulage.table.rendering import download, render
from haulage.talathen.campaign import GAME

router = APIRouter(prefix="/decks", dependencies=[OWNER_ONLY])

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@router.get("")
def page(pack: str = BUILT_IN) -> HTMLResponse:
    reading = shelf.find(pack)
    shown = preview.cards(pack, reading) if reading else render("decks/gone.html")
    return HTMLResponse(render("decks/page.html", shown=shown))


@router.post("/read")
async def read(request: Request, name: str) -> Json:
    return await asyncio.to_thread(_read, await request.body(), name)


@router.get("/{key}/workbook")
def workbook(reading: Shelved) -> Response:
    from haulage.sheets.workbook import write_workbook  # which is slow to import

    return download(write_workbook(reading.pack), "talathen-cards.xlsx", XLSX)


@router.get("/{key}/pack")
def pack_file(reading: Shelved) -> Response:
    written = format_json(catalog.PACKS[GAME].written(reading.pack))
    return download(written.encode(), "talathen-pack.json", "application/json")


@router.get("/{key}/print")
def print_page(reading: Shelved, request: Request) -> HTMLResponse:
    return served(printout(reading.pack), GAME, request)


def _read(content: bytes, name: str) -> Json:
    try:
        reading = sheets.read_cards(content, name)
    except Refusal as refusal:
        return {"key": None, "shown": preview.faults(name, refusal)}
    key = shelf.shelve(reading)
    return {"key": key, "shown": preview.cards(key, reading)}
