"""The routes of the cards page, which are the owner's alone."""

from fastapi import APIRouter, Request, Response

from haulage import catalog, sheets
from haulage.core.json_files import Json, format_json
from haulage.core.refusal import Refusal
from haulage.printing.talathen import printout
from haulage.table.talathen.cards import preview
from haulage.table.talathen.cards.uploads import BUILT_IN, TheUploads, Uploaded, uploaded
from haulage.table.web.access import OWNER_ONLY
from haulage.table.web.forms import Upload, download
from haulage.table.web.printouts import served
from haulage.table.web.rendering import page, render
from haulage.talathen.campaign import GAME

router = APIRouter(prefix="/decks", dependencies=[OWNER_ONLY])

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@router.get("")
def cards_page(uploads: TheUploads, pack: str = BUILT_IN) -> Response:
    reading = uploads.find(pack)
    shown = preview.cards(pack, reading) if reading else render("cards/gone.html")
    return page("cards/page.html", shown=shown)


@router.post("/read")
def read(content: Upload, name: str, uploads: TheUploads, into: str = "") -> Json:
    base = uploaded(into, uploads).pack if into else None
    try:
        reading = sheets.read_cards(content, name, base, merge=bool(into))
    except Refusal as refusal:
        return {"key": None, "shown": preview.faults(name, refusal)}
    key = uploads.add(reading)
    return {"key": key, "shown": preview.cards(key, reading)}


@router.get("/{key}/workbook")
def workbook(reading: Uploaded) -> Response:
    from haulage.sheets.workbook import write_workbook  # which is slow to import

    return download(write_workbook(reading.pack), "talathen-cards.xlsx", XLSX)


@router.get("/{key}/pack")
def pack_file(reading: Uploaded) -> Response:
    written = format_json(catalog.PACKS[GAME].written(reading.pack))
    return download(written.encode(), "talathen-pack.json", "application/json")


@router.get("/{key}/print")
def print_page(reading: Uploaded, request: Request) -> Response:
    return served(printout(reading.pack), GAME, request)
