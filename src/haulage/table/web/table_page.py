"""The page of any table: the frame that a game fills, and the updates that keep it current."""

from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any

from fastapi import APIRouter, Response
from markupsafe import Markup
from pydantic import BaseModel, Field
from pydantic_core import to_json

from haulage.core.event import LogEntry
from haulage.table.play.table_view import TableView, table_view
from haulage.table.storage.store import Notice
from haulage.table.web.access import service
from haulage.table.web.context import AnyContext, Context

LOG_PAGE = 30  # moves
DIGEST_BITS = 40

router = APIRouter()


class GamePages(dict[str, Callable[[Context[Any]], Response]]):
    """What makes each game's page, by the game's name."""


class PageState(BaseModel):
    """What a page says of itself when it asks for an update. Each game adds to it."""

    have: set[int] = set()  # the digests of the parts that it shows
    log_pages: Annotated[int, Field(ge=1)] = 1


@router.get("/t/{token}")
def table_page(context: AnyContext, pages: Annotated[GamePages, service(GamePages)]) -> Response:
    return pages[context.read(table_view).game](context)


def page_update(
    context: Context[Any],
    table: TableView,
    page: PageState,
    parts: Mapping[str, str],
    *,
    title: str,
    call: str | None,
    **facts: object,
) -> Response:
    """The parts that a page lacks, by id, and the `facts` that its game's script needs.

    `call` names what the table awaits of this page, if anything. A new one gives the turn signal.
    """
    digests = {id: hash((id, markup)) % 2**DIGEST_BITS for id, markup in parts.items()}
    changed = [id for id, digest in digests.items() if digest not in page.have]
    update = {
        "revision": context.revision,
        "version": table.version,
        "title": f"{title} · {table.game.title()}",
        "call": call,
        "downloadable": table.downloadable,
        "parts": {id: parts[id] for id in changed},
        "digests": {id: digests[id] for id in changed},
    }
    return Response(to_json(update | facts), media_type="application/json")


def draw_log(
    context: Context[Any],
    table: TableView,
    page: PageState,
    log: Sequence[LogEntry],
    **options: object,
) -> Markup:
    """The latest moves and the notices among them. A game's `log_entry.html` gets the `options`."""
    first = max(0, len(log) - page.log_pages * LOG_PAGE)
    notices = [notice for notice in table.notices if first <= notice.played <= len(log)]
    lines: list[Notice | LogEntry] = [*notices, *log[first:]]
    return context.part(
        "web/log.html",
        lines=sorted(lines, key=_place),
        more=first > 0,
        entry_template=f"{table.game}/log_entry.html",
        options=options,
    )


def _place(line: Notice | LogEntry) -> int:
    return line.played if isinstance(line, Notice) else line.move
