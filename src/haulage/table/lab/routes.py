"""The page of one playtest: its progress, then its report. The routes are the owner's alone."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from markupsafe import Markup
from pydantic import BaseModel, Field

from haulage.core.json_files import Json
from haulage.core.refusal import Refusal
from haulage.core.words import duration
from haulage.lab import page as report_page
from haulage.lab.report import Report
from haulage.logistico.pack import Pack
from haulage.table.lab import questions
from haulage.table.lab.changes import own_changes, remedies_together
from haulage.table.lab.jobs import MOST_KEPT, Job, TheJob, TheJobs
from haulage.table.lab.questions import LENGTHS, Playing, Typed, playtest
from haulage.table.lab.subject import TheSubjects
from haulage.table.logistico.photos import Photos, ThePhotos
from haulage.table.play.table_settings import Settings
from haulage.table.storage.rows import Origin, Purpose
from haulage.table.web.access import OWNER_ONLY, TheTables
from haulage.table.web.forms import NextPage, download
from haulage.table.web.rendering import page, render

router = APIRouter(prefix="/lab/{key}", dependencies=[OWNER_ONLY])


class Again(Playing):
    change: Typed = ""


class Chosen(BaseModel):
    number: Annotated[int, Field(ge=0)]


def _report(job: TheJob) -> Report:
    if job.answer is None:
        raise Refusal("This playtest has no report yet.")
    return job.answer.report


TheReport = Annotated[Report, Depends(_report)]


@router.get("")
def playtest_page(key: str, job: TheJob, photos: ThePhotos, subjects: TheSubjects) -> Response:
    over, answer, asked = job.over.is_set(), job.answer, job.asked
    subjects.open(asked.subject)  # The page links to it, however long ago that was last open.
    length, remedies = LENGTHS.get(_next_seconds(job)), len(remedies_together(job))
    steps = Markup(
        render("lab/next_steps.html", key=key, job=job, length=length, remedies=remedies)
    )
    return page(
        "lab/page.html",
        key=key,
        over=over,
        next_steps=steps,
        article=_article(answer.report, job, steps, photos) if over and answer else "",
        games=answer.games if answer else 0,
        asked=asked,
        tried={offer: asked.brief.words_for(*each) for offer, each in own_changes(job).items()},
        within=duration(asked.seconds),
        most_kept=MOST_KEPT,
    )


@router.post("/progress")
def progress(job: TheJob) -> Json:
    return {
        "over": job.over.is_set(),
        "stopped": job.runner.stopped,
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
    subject, old = job.asked.subject, job.asked.brief
    return jobs.start(playtest(subject, body.brief(subject, old), body.change.strip()))


@router.post("/repeat")
def repeat(job: TheJob, jobs: TheJobs, request: Request) -> NextPage:
    if not (job.asked.choices and (seconds := _next_seconds(job))):
        raise Refusal("This question cannot be given more time.")
    choices = job.asked.choices.model_copy(update={"seconds": seconds})
    return jobs.start(questions.asked(job.asked.subject.now(request), choices))


@router.post("/open", dependencies=[Depends(_report)])
def open_game(body: Chosen, job: TheJob, tables: TheTables) -> NextPage:
    if not (study := job.asked.study):
        raise Refusal("This question keeps none of its games.")
    if body.number >= (games := job.answer.games if job.answer else 0):
        raise Refusal(f"The games of this playtest are numbered 0 to {games - 1}.")
    record = study.play(body.number).record()
    settings = Settings(title=f"Playtest game {body.number}")
    return NextPage.table(tables.open(record, origin=Origin(Purpose.LAB), settings=settings).host)


@router.get("/style.css")
def style(report: TheReport) -> Response:
    return Response(report_page.stylesheet(report), media_type="text/css")


@router.get("/report")
def report_file(report: TheReport, job: TheJob) -> Response:
    whole = report_page.whole_page(report, question=job.asked.title)
    return download(whole, "playtest.html", "text/html")


@router.get("/results", dependencies=[Depends(_report)])
def raw_results(job: TheJob) -> Response:
    if not (raw := job.asked.raw):
        raise Refusal("Only a plain playtest or a comparison keeps a row for each game.")
    return download(b"".join(raw.lines()), "playtest.csv", "text/csv")


def _next_seconds(job: Job) -> int:
    """The time for the same question again: more, unless it was cut short. With 0, it has none."""
    if not job.asked.choices:
        return 0
    least = job.asked.seconds if job.trouble else job.asked.seconds + 1
    return min((seconds for seconds in LENGTHS if seconds >= least), default=0)


def _article(report: Report, job: Job, steps: Markup, photos: Photos) -> str:
    """The report, with its map's photo named by a URL, as a page at the table must."""
    article, pack = report_page.article(report, job.asked.title, steps), job.asked.brief.pack
    if isinstance(pack, Pack) and (photo := pack.drawing.photo):
        return article.replace(f'href="{photo}"', f'href="{photos.url(photo)}"')
    return article
