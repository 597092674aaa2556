"""The page of one playtest: its progress, then its report. The routes are the owner's alone."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Depends, Response
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from haulage.bots.logistico.styles import UNREFEREED
from haulage.bots.talathen.policies import ADVISER, POLICIES
from haulage.core.json_files import Json
from haulage.core.refusal import Refusal
from haulage.core.words import listed
from haulage.lab import page as report_page
from haulage.lab.report import Report
from haulage.logistico.game import GAME as LOGISTICO
from haulage.table.access import OWNER_ONLY, TheHall
from haulage.table.lab import bench as limits
from haulage.table.lab.bench import Experiment, Question
from haulage.table.lab.starting import TheBench
from haulage.table.rendering import download, render
from haulage.table.viewer import Link

router = APIRouter(prefix="/lab/{key}", dependencies=[OWNER_ONLY])


class Again(BaseModel):
    bot: str
    players: Annotated[int, Field(ge=1, le=5)] = 1
    rounds: Annotated[int, Field(ge=1)] | None = None
    early: float = 1
    change: Annotated[str, Field(max_length=200)] = ""


class Chosen(BaseModel):
    number: Annotated[int, Field(ge=0)]


def _experiment(key: str, bench: TheBench) -> Experiment:
    if experiment := bench.find(key):
        return experiment
    raise HTTPException(410, "Haulage no longer has this playtest. Start it again")


TheExperiment = Annotated[Experiment, Depends(_experiment)]


def _report(experiment: TheExperiment) -> Report:
    if experiment.report is None:
        raise Refusal("This playtest has no report yet.")
    return experiment.report


TheReport = Annotated[Report, Depends(_report)]


@router.get("")
def page(key: str, experiment: TheExperiment) -> HTMLResponse:
    over, report, question = experiment.over.is_set(), experiment.report, experiment.question
    return HTMLResponse(
        render(
            "lab/page.html",
            key=key,
            over=over,
            trouble=experiment.trouble,
            article=report_page.article(report) if over and report else "",
            games=experiment.playtest.tally.games,
            question=question,
            bots=_bots(question),
            limits=limits,
        )
    )


@router.post("/progress")
def progress(experiment: TheExperiment) -> Json:
    return {
        "over": experiment.over.is_set(),
        "games": experiment.playtest.tally.games,
        "progress": experiment.progress,
        "seconds_left": experiment.seconds_left,
    }


@router.post("/stop")
def stop(experiment: TheExperiment) -> Json:
    experiment.stopping.set()
    return {}


@router.post("/again")
def again(body: Again, experiment: TheExperiment, bench: TheBench) -> Link:
    old = experiment.question
    if body.bot not in (offered := _bots(old)):  # Above all, never the name of a file to run.
        raise Refusal(f"At the table, a playtest is played by {listed(offered, 'or')}.")
    bots = (body.bot,) * body.players
    brief = replace(old.brief, bots=bots, rounds=body.rounds, early=body.early)
    return Link(bench.start(Question(old.game, brief, body.change.strip())))


@router.post("/open", dependencies=[Depends(_report)])
def open_game(body: Chosen, experiment: TheExperiment, hall: TheHall) -> Link:
    if body.number >= (games := experiment.playtest.tally.games):
        raise Refusal(f"The games of this playtest are numbered 0 to {games - 1}.")
    return Link(hall.open(experiment.playtest.study.play(body.number).record()).host)


@router.get("/style.css")
def style(report: TheReport) -> Response:
    return Response(report_page.stylesheet(report), media_type="text/css")


@router.get("/report")
def report_file(report: TheReport) -> Response:
    return download(report_page.whole_page(report), "playtest.html", "text/html")


@router.get("/results", dependencies=[Depends(_report)])
def raw_results(experiment: TheExperiment) -> Response:
    return download(b"".join(experiment.raw.lines()), "playtest.csv", "text/csv")


def _bots(question: Question) -> list[str]:
    """Those that play enough games within the limit."""
    if question.game == LOGISTICO:
        return list(UNREFEREED)
    return [ADVISER, *(policy for policy in POLICIES if policy != ADVISER), "all"]
