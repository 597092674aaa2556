"""Printouts as the table serves them, with their style and script apart, as its policy demands."""

import re

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from haulage.printing import logistico, talathen
from haulage.printing.frame import Paper, Printout, static
from haulage.table.web.static_files import static_url

router = APIRouter(prefix="/print")
LETTER_COUNTRIES = re.compile(r"\w+-(US|CA|MX|PH|CL|CO)\b")


def served(printout: Printout, game: str, request: Request) -> HTMLResponse:
    """A printout's page, on the paper that the browser's language suggests."""
    letter = LETTER_COUNTRIES.match(request.headers.get("accept-language", ""))
    paper = Paper.LETTER if letter else Paper.A4
    return HTMLResponse(printout.html(paper, served_at=f"{router.prefix}/{game}"))


@router.get("/icon.svg")
def icon() -> Response:
    return RedirectResponse(static_url("web/icon.svg"))


@router.get("/logistico/style.css")
def logistico_style() -> Response:
    return Response(logistico.stylesheet(), media_type="text/css")


@router.get("/talathen/style.css")
def talathen_style() -> Response:
    return Response(talathen.stylesheet(), media_type="text/css")


@router.get("/logistico/script.js")
@router.get("/talathen/script.js")
def script() -> Response:
    return Response(static("frame.js"), media_type="text/javascript")
