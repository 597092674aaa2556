"""The page of one playtest: its progress, then its report. The routes are the owner's alone."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Depends, Response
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
from haulage.logistico.pack import Pack
from haulage.logistico.rules import MOST_PLAYERS
from haulage.table.lab import jobs as limits
from haulage.table.lab.jobs import Job, Question, TheJobs
from haulage.table.logistico.photos import Photos, ThePhotos
from haulage.table.play.table_settings import Settings
from haulage.table.storage.rows import Origin, Purpose
from haulage.table.web.access import OWNER_ONLY, TheTables
from haulage.table.web.forms import NextPage, download
from haulage.table.web.rendering import page

router = APIRouter(prefix="/lab/{key}", dependencies=[OWNER_ONLY])


class Again(BaseModel):
    bot: str
    players: Annotated[int, Field(ge=1, le=MOST_PLAYERS)] = 1
    rounds: Annotated[int, Field(ge=1)] | None = None
    early: float = 1
    change: Annotated[str, Field(max_length=200)] = ""


class Chosen(BaseModel):
    number: Annotated[int, Field(ge=0)]


def _job(key: str, jobs: TheJobs) -> Job:
    if job := jobs.get(key):
        return job
    raise HTTPException(410, "Haulage no longer has this playtest. Start it again")


TheJob = Annotated[Job, Depends(_job)]


def _report(job: TheJob) -> Report:
    if job.answer is None:
        raise Refusal("This playtest has no report yet.")
    return job.answer.report


TheReport = Annotated[Report, Depends(_report)]


@router.get("")
def playtest_page(key: str, job: TheJob, photos: ThePhotos) -> Response:
    over, report, question = job.over.is_set(), job.answer and job.answer.report, job.question
    return page(
        "lab/page.html",
        key=key,
        over=over,
        trouble=job.trouble,
        article=_article(report, question, photos) if over and report else "",
        games=job.answer.games if job.answer else 0,
        question=question,
        bots=_bots(question),
        limits=limits,
    )


@router.post("/progress")
def progress(job: TheJob) -> Json:
    return {
        "over": job.over.is_set(),
        "games": job.runner.games,
        "progress": job.runner.progress,
        "seconds_left": job.runner.seconds_left,
    }


@router.post("/stop")
def stop(job: TheJob) -> Json:
    job.runner.stop()
    return {}


@router.post("/again")
def again(body: Again, job: TheJob, jobs: TheJobs) -> NextPage:
    old = job.question
    if body.bot not in (offered := _bots(old)):  # Above all, never the name of a file to run.
        raise Refusal(f"At the table, a playtest is played by {listed(offered, 'or')}.")
    bots = (body.bot,) * body.players
    brief = replace(old.brief, bots=bots, rounds=body.rounds, early=body.early)
    return jobs.start(Question(old.game, brief, body.change.strip()))


@router.post("/open", dependencies=[Depends(_report)])
def open_game(body: Chosen, job: TheJob, tables: TheTables) -> NextPage:
    if body.number >= (games := job.answer.games if job.answer else 0):
        raise Refusal(f"The games of this playtest are numbered 0 to {games - 1}.")
    record = job.playtest.study.play(body.number).record()
    settings = Settings(title=f"Playtest game {body.number}")
    return NextPage.table(tables.open(record, origin=Origin(Purpose.LAB), settings=settings).host)


@router.get("/style.css")
def style(report: TheReport) -> Response:
    return Response(report_page.stylesheet(report), media_type="text/css")


@router.get("/report")
def report_file(report: TheReport) -> Response:
    return download(report_page.whole_page(report), "playtest.html", "text/html")


@router.get("/results", dependencies=[Depends(_report)])
def raw_results(job: TheJob) -> Response:
    return download(b"".join(job.raw.lines()), "playtest.csv", "text/csv")


def _article(report: Report, question: Question, photos: Photos) -> str:
    """The report, with its map's photo named by a URL, as a page at the table must."""
    article, pack = report_page.article(report), question.brief.pack
    if isinstance(pack, Pack) and (photo := pack.drawing.photo):
        return article.replace(f'href="{photo}"', f'href="{photos.url(photo)}"')
    return article


def _bots(question: Question) -> list[str]:
    """The bots that play enough games within the limit."""
    if question.game == LOGISTICO:
        return list(UNREFEREED)
    return [ADVISER, *(policy for policy in POLICIES if policy != ADVISER), "all"]
