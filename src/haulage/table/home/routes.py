"""The home page, for the owner, a friend or a guest, and opening a saved game from it."""

from typing import Annotated

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from haulage.core.decoding import decode, encoding_warnings
from haulage.core.json_files import Json, parse_json
from haulage.table.home import backups, friends, lists
from haulage.table.logistico.picture import picture as board_picture
from haulage.table.play import record_notes
from haulage.table.play.recovery import Recovery
from haulage.table.play.table_settings import LONGEST_TITLE
from haulage.table.play.tables import Tables
from haulage.table.storage.friends import friend_with_key
from haulage.table.storage.listings import Stage
from haulage.table.talathen.cards.decks import TheDecks
from haulage.table.talathen.picture import picture as cards_picture
from haulage.table.web import access
from haulage.table.web.access import OWNER_OR_FRIEND, BadKey, TheKeyHolder, TheOwner, TheTables
from haulage.table.web.forms import NextPage, Upload
from haulage.table.web.owner import Owner
from haulage.table.web.rendering import page
from haulage.table.web.static_files import PREFIX

YEAR = 365 * 24 * 60 * 60
MOST_PLAYING, MOST_FINISHED = 10, 3  # The rest are a click away.

TheRecovery = Annotated[Recovery, access.service(Recovery)]

router = APIRouter()
for each in (lists, friends, backups):
    router.include_router(each.router)


@router.get("/")
def home(
    request: Request,
    tables: TheTables,
    owner: TheOwner,
    recovery: TheRecovery,
    decks: TheDecks,
    key: str | None = None,
) -> Response:
    if key is not None:
        # The key moves into a cookie, and out of the address bar.
        cookie, response = _cookie_for(key, owner, tables), RedirectResponse("/", 303)
        response.set_cookie(*cookie, YEAR, secure=request.url.scheme == "https", httponly=True)
        return response
    if not (holder := access.key_holder(request)):
        notice = access.REVOKED if access.friend_of(request) else ""
        return page("home/page.html", holder=None, notice=notice, cards_picture=cards_picture())
    own = lists.lists_of(holder, tables)
    return page(
        "home/page.html",
        holder=holder,
        notice=recovery.notice if holder.is_owner else "",
        cards_picture=cards_picture(),
        decks=decks.offered_to(holder),
        counts=own.counts(),
        playing=own.page(Stage.PLAYING, MOST_PLAYING),
        finished=own.page(Stage.FINISHED, MOST_FINISHED),
        longest_title=LONGEST_TITLE,
    )


@router.get(f"{PREFIX}/logistico.svg")
def picture() -> Response:
    return Response(board_picture(), media_type="image/svg+xml")


@router.post("/new/record")
def open_file(holder: TheKeyHolder, content: Upload, tables: TheTables) -> NextPage:
    record = parse_json(content)
    host = tables.open(record, record_notes.seats(record), origin=holder.origin).host
    with tables.find(host).reading() as state:
        warnings = state.hosted.opening_warnings()
    return NextPage.table(host, [*encoding_warnings(content), *warnings])


@router.post("/text", dependencies=[OWNER_OR_FRIEND])
def read_text(content: Upload) -> Json:
    """A file's text, for a form to send on. A browser would take any file for UTF-8."""
    return {"text": decode(content), "warnings": encoding_warnings(content)}


def _cookie_for(key: str, owner: Owner, tables: Tables) -> tuple[str, str]:
    """The name and value of the cookie that stands for a key."""
    if owner.has_key(key):
        return owner.cookie_name, owner.cookie
    if not (friend := friend_with_key(tables.store.database, key)):
        raise BadKey(access.WRONG_KEY)
    if friend.revoked:
        raise BadKey(access.REVOKED)
    return access.FRIEND_COOKIE, friend.key
