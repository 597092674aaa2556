"""The routes of the cards page, which are the owner's alone."""

from dataclasses import replace

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from haulage import catalog, sheets
from haulage.core.json_files import Json, format_json
from haulage.core.refusal import Refusal
from haulage.core.schema import LONGEST_NAME, plain_name
from haulage.printing.talathen import printout
from haulage.sheets.reading import name_from_file
from haulage.table.storage.decks import MOST_DECKS
from haulage.table.talathen.cards import preview
from haulage.table.talathen.cards.decks import (
    BUILT_IN,
    ChosenDeck,
    Decks,
    TheDecks,
    chosen_deck,
    with_own_name,
)
from haulage.table.web.access import OWNER_ONLY
from haulage.table.web.forms import Upload, download
from haulage.table.web.printouts import served
from haulage.table.web.rendering import page, render
from haulage.table.web.timestamps import timestamp
from haulage.talathen.campaign import GAME
from haulage.talathen.pack import Pack

router = APIRouter(prefix="/decks", dependencies=[OWNER_ONLY])

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
NEW = "Kept under “Your decks”, for this campaign and the next."
KNOWN = "What you brought is the same as this, so nothing was added."


class Renaming(BaseModel):
    name: str


class Removal(BaseModel):
    keys: set[str]


@router.get("")
def cards_page(decks: TheDecks, pack: str = BUILT_IN, table: str = "") -> Response:
    """`table` is the token of the campaign from which the owner has come."""
    deck = decks.find(pack)
    shown = preview.cards(deck) if deck else render("cards/gone.html")
    kept = _kept(decks, pack)
    return page("cards/page.html", shown=shown, kept=kept, back=table, longest_name=LONGEST_NAME)


@router.post("/read")
def read(content: Upload, name: str, decks: TheDecks, into: str = "") -> Json:
    base = chosen_deck(into, decks).pack if into else None
    try:
        reading = sheets.read_cards(content, name, base, merge=bool(into))
    except Refusal as refusal:
        return {"key": None, "shown": preview.faults(name, refusal), "kept": _kept(decks, None)}
    pack = with_own_name(reading.pack, name_from_file(name))
    key, is_new = decks.keep(pack, reading.scope("the built-in pack"), reading.warnings)
    # What was not read may be the very change that the GM made, so the warnings always show.
    deck = replace(chosen_deck(key, decks), warnings=reading.warnings)
    shown = preview.cards(deck, NEW if is_new else KNOWN)
    return {"key": key, "shown": shown, "kept": _kept(decks, key)}


@router.post("/remove")
def remove(body: Removal, decks: TheDecks) -> Json:
    decks.remove(body.keys)
    return {}


@router.post("/{key}/rename")
def rename(key: str, body: Renaming, decks: TheDecks) -> Json:
    decks.rename(key, plain_name(body.name))
    return {}


@router.get("/{key}/workbook")
def workbook(deck: ChosenDeck) -> Response:
    return workbook_of(deck.pack)


@router.get("/{key}/pack")
def pack_file(deck: ChosenDeck) -> Response:
    written = format_json(catalog.PACKS[GAME].written(deck.pack))
    return download(written.encode(), "talathen-pack.json", "application/json")


@router.get("/{key}/print")
def print_page(deck: ChosenDeck, request: Request) -> Response:
    return served(printout(deck.pack), GAME, request)


def workbook_of(pack: Pack) -> Response:
    from haulage.sheets.workbook import write_workbook  # which is slow to import

    return download(write_workbook(pack), "talathen-cards.xlsx", XLSX)


def _kept(decks: Decks, shown: str | None) -> str:
    """The list of kept decks, in which the one with this key is marked."""
    fixed = {"most": MOST_DECKS, "timestamp": timestamp}
    return render("cards/kept.html", series=decks.series(), shown=shown, **fixed)
