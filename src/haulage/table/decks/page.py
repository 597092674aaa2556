"""The page's routes. They are the owner's alone, and private to the page."""

import asyncio
import re

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from haulage import catalog, sheets
from haulage.core.files import Json, format_json
from haulage.core.refusal import Refusal
from haulage.printing.frame import Paper, static
from haulage.printing.talathen import printout
from haulage.table.access import OWNER_ONLY
from haulage.table.decks import preview, shelf
from haulage.table.decks.shelf import BUILT_IN, Shelved
from haulage.table.rendering import download, render
from haulage.talathen.campaign import GAME

router = APIRouter(prefix="/decks", dependencies=[OWNER_ONLY])

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
LETTER_COUNTRIES = re.compile(r"\w+-(US|CA|MX|PH|CL|CO)\b")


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
def print_page(key: str, reading: Shelved, request: Request) -> HTMLResponse:
    letter = LETTER_COUNTRIES.match(request.headers.get("accept-language", ""))
    paper = Paper.LETTER if letter else Paper.A4
    return HTMLResponse(printout(reading.pack).html(paper, served_at="/decks/print"))


@router.get("/print/style.css")
def print_style() -> Response:
    return Response(static("frame.css") + static("talathen.css"), media_type="text/css")


@router.get("/print/script.js")
def print_script() -> Response:
    return Response(static("frame.js"), media_type="text/javascript")


def _read(content: bytes, name: str) -> Json:
    try:
        reading = sheets.read_cards(content, name)
    except Refusal as refusal:
        return {"key": None, "shown": preview.faults(name, refusal)}
    key = shelf.shelve(reading)
    return {"key": key, "shown": preview.cards(key, reading)}
