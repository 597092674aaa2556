"""How a refused or malformed request is answered: as JSON, or as a page for a browser."""

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse
from starlette.exceptions import HTTPException

from haulage.core.json_files import Json
from haulage.core.record import FaultyRecord
from haulage.core.refusal import Refusal
from haulage.core.schema import describe
from haulage.table.refusals import (
    Forbidden,
    NoSuchPicture,
    NoSuchTable,
    NotOwner,
    Stale,
    TooFast,
    Unavailable,
)
from haulage.table.web.rendering import render

STATUSES = {
    NotOwner: 401,
    Forbidden: 403,
    NoSuchTable: 404,
    NoSuchPicture: 404,
    Stale: 409,
    TooFast: 429,
    Unavailable: 503,
}


def handle_errors(app: FastAPI) -> None:
    app.exception_handler(Refusal)(_refused)
    app.exception_handler(RequestValidationError)(_malformed)
    app.exception_handler(HTTPException)(_failed)


async def _refused(request: Request, refusal: Refusal) -> Response:
    more: Json = {"rule": refusal.rule}
    if isinstance(refusal, Stale):
        more = refusal.view
    elif isinstance(refusal, FaultyRecord):
        more["move"] = refusal.move
    status = next((code for kind, code in STATUSES.items() if isinstance(refusal, kind)), 422)
    response = _error(request, status, str(refusal), more)
    if isinstance(refusal, TooFast):
        response.headers["Retry-After"] = str(refusal.seconds)
    return response


async def _malformed(request: Request, error: RequestValidationError) -> Response:
    if request.method != "GET" and "json" not in request.headers.get("content-type", ""):
        return _error(request, 422, 'Send JSON, with "Content-Type: application/json".', {})
    return _error(request, 422, describe(error.errors()), {})


async def _failed(request: Request, error: HTTPException) -> Response:
    response = _error(request, error.status_code, f"{error.detail.rstrip('.')}.", {})
    response.headers.update(error.headers or {})
    return response


def _error(request: Request, status: int, reason: str, more: Json) -> Response:
    if "text/html" in request.headers.get("accept", ""):
        return HTMLResponse(render("web/error.html", reason=reason), status)
    return JSONResponse(more | {"error": reason}, status)
