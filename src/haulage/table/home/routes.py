"""The home page, and the owner's care for tables: opening, deleting and backing them up."""

from datetime import date
from typing import Annotated

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from haulage import catalog
from haulage.core.decoding import decode, encoding_warnings
from haulage.core.json_files import Json, parse_json
from haulage.logistico.game import BUILT_IN, built_in_map
from haulage.logistico.rules import MOST_PLAYERS
from haulage.table.play import record_notes
from haulage.table.play.backup import unchecked_backup
from haulage.table.play.recovery import Recovery
from haulage.table.refusals import NotOwner
from haulage.table.talathen.rulings import RULINGS
from haulage.table.web.access import OWNER_ONLY, TheOwner, TheTables, service
from haulage.table.web.forms import NextPage, Upload, download
from haulage.table.web.rendering import page

router = APIRouter()
YEAR = 365 * 24 * 60 * 60

TheRecovery = Annotated[Recovery, service(Recovery)]


@router.get("/")
def home(
    request: Request,
    tables: TheTables,
    owner: TheOwner,
    recovery: TheRecovery,
    key: str | None = None,
) -> Response:
    if key is not None and owner.has_key(key):
        # The key moves into a cookie, and out of the address bar.
        response = RedirectResponse("/", 303)
        secure = request.url.scheme == "https"
        response.set_cookie(owner.cookie_name, owner.cookie, YEAR, secure=secure, httponly=True)
        return response
    if not owner.has_cookie(request.cookies.get(owner.cookie_name, "")):
        raise NotOwner
    return page(
        "home/page.html",
        notice=recovery.notice,
        tables=tables.store.listings(),
        bots=catalog.BOT_DESCRIPTIONS,
        default_bot=catalog.DEFAULT_BOT,
        most_players=MOST_PLAYERS,
        maps={key: built_in_map(key) for key in BUILT_IN},
        rulings=RULINGS,
    )


@router.post("/new/record", dependencies=[OWNER_ONLY])
def open_file(content: Upload, tables: TheTables) -> NextPage:
    record = parse_json(content)
    host = tables.open(record, record_notes.seats(record)).host
    with tables.find(host).reading() as state:
        warnings = state.hosted.opening_warnings()
    return NextPage.table(host, [*encoding_warnings(content), *warnings])


@router.post("/text", dependencies=[OWNER_ONLY])
def read_text(content: Upload) -> Json:
    """A file's text, for a form to send on. A browser would take any file for UTF-8."""
    return {"text": decode(content), "warnings": encoding_warnings(content)}


@router.get("/backup", dependencies=[OWNER_ONLY])
def download_backup(tables: TheTables) -> Response:
    content = unchecked_backup(tables.store)
    return download(content, f"haulage-{date.today()}.sqlite", "application/vnd.sqlite3")


@router.post("/t/{token}/delete", dependencies=[OWNER_ONLY])
def delete(token: str, tables: TheTables) -> Json:
    tables.find(token).delete()
    tables.refresh_pages()
    return {}


@router.post("/t/{token}/bring-back", dependencies=[OWNER_ONLY])
def bring_back(token: str, tables: TheTables) -> Json:
    tables.find(token).bring_back()
    tables.refresh_pages()
    return {}
