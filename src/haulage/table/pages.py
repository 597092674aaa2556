"""The home page, and the page of any table. These routes are private to the pages."""

import asyncio
from datetime import date

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from haulage import catalog
from haulage.core.json_files import Json, parse_json
from haulage.logistico.game import BUILT_IN, built_in_map
from haulage.table.access import OWNER_ONLY, IsOwner, TheHall, TheOwner, TheSeat
from haulage.table.backup import back_up
from haulage.table.logistico import page as logistico_page
from haulage.table.logistico.sitting import LogisticoSitting
from haulage.table.rendering import download, render
from haulage.table.talathen import page as talathen_page
from haulage.table.talathen.rulings import RULINGS
from haulage.table.viewer import Link, NotOwner, Role, Viewer

router = APIRouter()
YEAR = 365 * 24 * 60 * 60


@router.get("/")
def home(request: Request, hall: TheHall, owner: TheOwner, key: str | None = None) -> Response:
    if key is not None and owner.has_key(key):
        # The key moves into a cookie, and out of the address bar.
        response = RedirectResponse("/", 303)
        secure = request.url.scheme == "https"
        response.set_cookie(owner.cookie_name, owner.cookie, YEAR, secure=secure, httponly=True)
        return response
    if not owner.has_cookie(request.cookies.get(owner.cookie_name, "")):
        raise NotOwner
    page = render(
        "home.html",
        tables=hall.store.listings(),
        bots=catalog.BOT_DESCRIPTIONS,
        default_bot=catalog.DEFAULT_BOT,
        maps={key: built_in_map(key) for key in BUILT_IN},
        rulings=RULINGS,
    )
    return HTMLResponse(page)


@router.post("/new/record", dependencies=[OWNER_ONLY])
async def open_file(request: Request, hall: TheHall) -> Link:
    record = await asyncio.to_thread(parse_json, await request.body())
    seats = [Viewer(Role.SEAT, bot=bot) for bot in _noted_bots(record)]
    return Link((await asyncio.to_thread(hall.open, record, seats)).host)


@router.get("/backup", dependencies=[OWNER_ONLY])
def download_backup(hall: TheHall) -> Response:
    name = f"haulage-{date.today()}.sqlite"
    return download(back_up(hall.store.database.path).content, name, "application/vnd.sqlite3")


@router.post("/t/{token}/delete", dependencies=[OWNER_ONLY])
def delete(seat: TheSeat) -> Json:
    seat.table.delete()
    return {}


@router.post("/t/{token}/bring-back", dependencies=[OWNER_ONLY])
def bring_back(seat: TheSeat) -> Json:
    seat.table.bring_back()
    return {}


@router.get("/t/{token}")
def table_page(seat: TheSeat, owner: IsOwner) -> HTMLResponse:
    with seat.table.present() as now:
        viewer = now.viewer(seat.token)
        if isinstance(now.sitting, LogisticoSitting):
            return logistico_page.frame(now.sitting.game, viewer, owner)
        return HTMLResponse(talathen_page.frame(now, viewer, owner))


def _noted_bots(record: Json) -> list[str | None]:
    """A table's download notes its bots. That is no part of the format, so it is never a fault."""
    noted = record.get("bots")
    if not isinstance(noted, list):
        return []
    return [bot if str(bot) in catalog.BOTS else None for bot in noted]
