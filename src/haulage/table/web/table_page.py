"""The page of any table: the frame that a game fills, and the updates that keep it current."""

from collections.abc import Callable, Mapping, Sequence
from itertools import islice
from typing import Annotated, Any, NamedTuple

from fastapi import APIRouter, Response
from markupsafe import Markup
from pydantic import BaseModel, Field

from haulage.core.event import LogEntry
from haulage.core.json_files import Json
from haulage.table.play.log_lines import Line, lines_of
from haulage.table.play.table_view import TableView, game_name
from haulage.table.storage.rows import Purpose
from haulage.table.storage.viewer import Role
from haulage.table.web.context import AnyContext, Context
from haulage.table.web.timestamps import timestamp

LATEST_LINES, LOG_PAGE = 6, 30  # lines
MOST_PARTS = 2000
DIGEST_BITS = 40

router = APIRouter()


class PageState(BaseModel):
    """What a page says of itself when it asks for an update. Each game adds to it."""

    have: set[int] = Field(default=set(), max_length=MOST_PARTS)  # its parts' digests
    log_pages: Annotated[int, Field(ge=1)] = 1


class GamePage(NamedTuple):
    """What a game puts into the frame."""

    frame: Callable[[Context[Any]], Response]
    state: type[PageState]
    update: Callable[[Context[Any], Any], Json]


class GamePages(dict[str, GamePage]):
    """Each game's page, by the game's name."""


@router.get("/t/{token}")
def table_page(context: AnyContext) -> Response:
    return _page_of(context).frame(context)


def update_for(context: Context[Any], request: str) -> Json:
    page = _page_of(context)
    return page.update(context, page.state.model_validate_json(request))


def page_update(
    context: Context[Any],
    table: TableView,
    page: PageState,
    parts: Mapping[str, str],
    *,
    title: str,
    call: str | None,
    **facts: object,
) -> Json:
    """The parts that a page lacks, by id, and the `facts` that its game's script needs.

    `call` names what the table awaits of this page, if anything. A new one gives the turn signal.
    """
    parts = {**parts, **_frame_parts(context, table)}
    digests = {id: hash((id, markup)) % 2**DIGEST_BITS for id, markup in parts.items()}
    changed = [id for id, digest in digests.items() if digest not in page.have]
    return {
        "revision": context.revision,
        "version": table.version,
        "title": f"{title} · {table.title if table.titled else table.game.title()}",
        "call": call,
        "downloadable": table.downloadable,
        "parts": {id: parts[id] for id in changed},
        "digests": {id: digests[id] for id in changed},
        **facts,
    }


def draw_log(
    context: Context[Any],
    table: TableView,
    page: PageState,
    log: Sequence[LogEntry],
    draw_entry: Callable[..., Markup] | None = None,
    **options: object,
) -> dict[str, str]:
    """The log's two parts: the latest few lines, and earlier ones, which thus seldom change.

    Notices and messages stand among the moves. A move is drawn by the game's `log_entry.html`,
    under a heading for its round, or else by `draw_entry`, which must mark the rounds itself.
    Either gets the `options`.
    """

    def draw_move(entry: LogEntry) -> Markup:
        if draw_entry:
            return draw_entry(context, entry, **options)
        return context.part(f"{table.game}/log_entry.html", entry.move, entry=entry, **options)

    inputs = log, table.times, table.notices, table.messages, page.log_pages, options
    return context.memo.get(
        "log", inputs, lambda: _log_parts(context, table, page, log, draw_move, not draw_entry)
    )


def _log_parts(
    context: Context[Any],
    table: TableView,
    page: PageState,
    log: Sequence[LogEntry],
    draw_move: Callable[[LogEntry], Markup],
    headings: bool,
) -> dict[str, str]:
    count, newest_first = lines_of(table, log)
    earlier_count = max(0, count - 1) // LATEST_LINES * LATEST_LINES
    latest = list(islice(newest_first, count - earlier_count))
    earlier = list(islice(newest_first, min(earlier_count, page.log_pages * LOG_PAGE)))
    rounds = [line.content.round for line in latest if isinstance(line.content, LogEntry)]

    def draw(id: str, lines: list[Line], **inputs: object) -> str:
        # Asking for each move at every revision keeps it in the memo, so it is drawn only once.
        moves = {e.move: draw_move(e) for _, _, e in lines if isinstance(e, LogEntry)}
        inputs |= {"lines": lines, "moves": moves, "headings": headings, "timestamp": timestamp}
        return context.part("web/log_lines.html", id, **inputs)

    return {
        "log-latest": draw("log-latest", lines=latest, round_above=None, more=False),
        "log-earlier": draw(
            "log-earlier",
            lines=earlier,
            round_above=rounds[-1] if rounds else None,
            more=len(earlier) < earlier_count,
        ),
    }


def _frame_parts(context: Context[Any], table: TableView) -> dict[str, str]:
    """The parts that every table's page has above its game's own."""
    viewer, shared = table.viewer, {"timestamp": timestamp}
    waits: dict[tuple[float, float | None], list[str]] = {}  # who is awaited, by since and due
    for wait in sorted(table.waits, key=lambda wait: (wait.since, wait.seat)):
        name = "" if wait.seat is None else table.seats[wait.seat].name
        waits.setdefault((wait.since, wait.due), []).append(name)
    last = table.messages[-1] if table.messages else None
    own = last is not None and viewer.role is not Role.WATCH and last.seat == viewer.seat
    return {
        "awaited": context.part(
            "web/awaited.html",
            title=table.title if table.titled else "",
            lab=table.origin.purpose is Purpose.LAB,
            waits={} if table.origin.purpose is Purpose.LESSON else waits,
            paused=bool(table.paused and table.deadline and waits),
            **shared,
        ),
        "unread": context.part(
            "web/unread.html", message=last, count=len(table.messages), own=own, **shared
        ),
    }


def _page_of(context: Context[Any]) -> GamePage:
    return context.service(GamePages)[context.read(game_name)]
