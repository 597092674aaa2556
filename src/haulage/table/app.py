"""The application: its routes, its files, and how a refusal is answered."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from haulage.core.json_files import Json
from haulage.core.record import FaultyRecord
from haulage.core.refusal import Refusal
from haulage.core.schema import describe
from haulage.table import api, invite, live, pages, printouts
from haulage.table.database import StoreFailure
from haulage.table.decks import page as decks_page
from haulage.table.editor import page as editor_page
from haulage.table.guard import Guard
from haulage.table.hall import Hall
from haulage.table.lab import page as lab_page
from haulage.table.lab import starting
from haulage.table.lab.bench import Bench
from haulage.table.logistico import advising, opening, wishing
from haulage.table.logistico import page as logistico_page
from haulage.table.network import Network
from haulage.table.owner import Owner
from haulage.table.rendering import FOLDERS, render
from haulage.table.store import Store
from haulage.table.talathen import page as talathen_page
from haulage.table.viewer import Damaged, Deleted, Forbidden, NoSuchTable, NotOwner, Stale

STATUSES = {
    NotOwner: 401,
    Forbidden: 403,
    NoSuchTable: 404,
    Deleted: 404,
    Stale: 409,
    StoreFailure: 503,
    Damaged: 503,
}


def make_app(store: Store, owner: Owner, host: str, network: Network) -> FastAPI:
    hall, bench = Hall(store), Bench()

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        await hall.start()
        await network.start(app)
        yield
        bench.stop()
        await network.stop()
        await hall.stop()

    # No /docs or /redoc: they would load scripts from another host.
    app = FastAPI(
        title="Haulage",
        version=version("haulage"),
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
    )
    app.state.hall, app.state.owner, app.state.network = hall, owner, network
    app.state.bench = bench
    app.add_middleware(Guard, names=[host], public_url=network.public_url)
    app.include_router(api.router)
    app.include_router(page_routes(), include_in_schema=False)
    # A game's scripts import the shared ones by the same relative path as on disk.
    app.mount("/table/static", StaticFiles(packages=[("haulage.table", "static")]))
    for folder in FOLDERS:
        files = StaticFiles(packages=[(f"haulage.table.{folder}", "static")])
        app.mount(f"/table/{folder}/static", files)
    app.exception_handler(Refusal)(_refused)
    app.exception_handler(RequestValidationError)(_malformed)
    app.exception_handler(HTTPException)(_failed)
    return app


def page_routes() -> APIRouter:
    """Those that are private to the pages, and may change with them."""
    routes = APIRouter()
    for module in (
        *(live, pages, invite, printouts),
        *(logistico_page, opening, wishing, advising, editor_page),
        *(talathen_page, decks_page),
        *(starting, lab_page),
    ):
        routes.include_router(module.router)
    return routes


def _refused(request: Request, refusal: Refusal) -> Response:
    more: Json = {"rule": refusal.rule}
    if isinstance(refusal, Stale):
        more = refusal.view
    elif isinstance(refusal, FaultyRecord):
        more["move"] = refusal.move
    return _error(request, STATUSES.get(type(refusal), 422), str(refusal), more)


def _malformed(request: Request, error: RequestValidationError) -> Response:
    if "json" not in request.headers.get("content-type", ""):
        return _error(request, 422, 'Send JSON, with "Content-Type: application/json".', {})
    return _error(request, 422, describe(error.errors()), {})


def _failed(request: Request, error: HTTPException) -> Response:
    response = _error(request, error.status_code, f"{error.detail.rstrip('.')}.", {})
    response.headers.update(error.headers or {})
    return response


def _error(request: Request, status: int, reason: str, more: Json) -> Response:
    if "text/html" in request.headers.get("accept", ""):
        return HTMLResponse(render("error.html", reason=reason), status)
    return JSONResponse(more | {"error": reason}, status)
