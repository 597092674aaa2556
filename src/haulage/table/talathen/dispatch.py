"""The dialogs of a round's dispatch and its full log, the dispatch's files, and the GM's words."""

from typing import Annotated, Literal, NamedTuple

from fastapi import APIRouter, Response
from pydantic import BaseModel

from haulage.core.chat import as_messages
from haulage.core.json_files import Json
from haulage.core.refusal import Refusal
from haulage.core.schema import LONGEST_TEXT
from haulage.table.play.alerts.dispatcher import Dispatcher
from haulage.table.play.alerts.schedule import Heard
from haulage.table.play.talathen import actions
from haulage.table.play.talathen.hosted import HostedTalathen, State
from haulage.table.play.talathen.reports import Reports
from haulage.table.storage.viewer import Viewer
from haulage.table.web.context import Context, context_of
from haulage.table.web.forms import download
from haulage.table.web.rendering import render
from haulage.talathen.dispatch.markdown import markdown_lines

DIALOGS = ("report", "log")

router = APIRouter(prefix="/t/{token}/talathen/dispatch")

TheContext = Annotated[Context[HostedTalathen], context_of(HostedTalathen)]
Delivery = Literal["no channel", "at the end", "sent", "owed", "missed"]


class GmWords(BaseModel):
    round: int
    words: str


class _Seen(NamedTuple):
    reports: Reports
    times: tuple[float, ...]  # of the moves
    gm: bool


def _see(state: State, viewer: Viewer) -> _Seen:
    return _Seen(Reports(state.hosted), tuple(state.times), viewer.is_host)


def draw(context: Context[HostedTalathen], dialog: str, about: str) -> str:
    """One of the two dialogs. Each plays the campaign through, so a link's pages share one."""
    seen = context.read(_see)
    heard = context.service(Dispatcher).addresses.heard(context.token) if seen.gm else None

    def markup() -> str:
        reports, numbers = seen.reports, seen.reports.numbers
        round = int(about) if about in map(str, numbers) else reports.latest
        shared = {"dialog": dialog, "same_round": DIALOGS, "numbers": numbers, "chosen": round}
        if dialog == "log":
            return render("talathen/dialogs/log.html", messages=reports.full_log(round), **shared)
        dispatch, move = reports.dispatch(round), reports.ending_move(round)
        return render(
            "talathen/dialogs/report.html",
            dispatch=dispatch,
            messages=as_messages(markdown_lines(dispatch)),
            html=render("talathen/dispatch/article.html", dispatch=dispatch),
            gm=seen.gm,
            gm_words=reports.gm_words(round),
            longest=LONGEST_TEXT,
            delivery=_delivery(heard, None if move is None else seen.times[move]),
            token=context.token,
            **shared,
        )

    told = heard and (heard.reported, heard.reports_until)
    return context.memo.get(
        "dispatch", (dialog, about, context.token, context.revision, told), markup
    )


def _delivery(heard: Heard | None, ended: float | None) -> Delivery:
    """How the channel's copy stands, of a round that ended at this time."""
    if heard is None:
        return "no channel"
    if ended is None:
        return "at the end"
    if ended in heard.reported:
        return "sent"
    return "owed" if ended > heard.reports_until else "missed"


@router.get("")
def download_dispatch(
    context: TheContext, round: int | None = None, kind: Literal["html", "md"] = "html"
) -> Response:
    reports = context.read(_see).reports
    if round is not None and round not in reports.numbers:
        raise Refusal(f"This campaign has no round {round}.")
    dispatch = reports.dispatch(round or reports.latest)
    name = f"talathen-round-{dispatch.round}.{kind}"
    if kind == "md":
        return download("\n".join(markdown_lines(dispatch)) + "\n", name, "text/markdown")
    return download(render("talathen/dispatch/file.html", dispatch=dispatch), name, "text/html")


@router.post("")
def save_gm_words(body: GmWords, context: TheContext) -> Json:
    context.change(actions.set_gm_words, body.round, body.words)
    return {}
