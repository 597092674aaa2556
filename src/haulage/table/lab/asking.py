"""The page on which a deck, a map or a campaign is asked its questions. It is the owner's alone."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from haulage.core.json_files import Json
from haulage.lab.study import Demand
from haulage.lab.talathen.demand import USUAL_CARDS, USUAL_REQUESTS
from haulage.lab.talathen.goals.goals import GOALS
from haulage.lab.talathen.goals.movable import movable
from haulage.table.lab import questions
from haulage.table.lab.jobs import TheJobs
from haulage.table.lab.questions import MOST_WHAT_IFS, Choices, Typed
from haulage.table.lab.setting_list import groups, settings_of
from haulage.table.lab.subject import Subject, TheSubjects
from haulage.table.web.access import OWNER_ONLY
from haulage.table.web.forms import NextPage
from haulage.table.web.rendering import page, render
from haulage.talathen.campaign import GAME as TALATHEN
from haulage.talathen.pack import Pack

router = APIRouter(prefix="/lab/of/{key}", dependencies=[OWNER_ONLY])


class Searched(BaseModel):
    search: Typed = ""
    costs: bool = False  # only the cards' costs


class Picked(BaseModel):
    what_if: Annotated[list[str], Field(max_length=MOST_WHAT_IFS)] = []
    compared: str = ""
    priced: str = ""


def _subject(key: str, subjects: TheSubjects, request: Request) -> Subject:
    if subject := subjects.get(key):
        return subject.now(request)
    raise HTTPException(410, "Haulage no longer has this page. Press “Playtest” again")


TheSubject = Annotated[Subject, Depends(_subject)]


@router.get("")
def questions_page(subject: TheSubject, jobs: TheJobs) -> Response:
    pack = subject.pack
    numbers = movable(pack) if isinstance(pack, Pack) else {}
    fixed = {"questions": questions, "goals": GOALS, "usual": Demand(USUAL_REQUESTS, USUAL_CARDS)}
    return page("lab/ask.html", subject=subject, movable=numbers, jobs=jobs.newest_first(), **fixed)


@router.post("/settings")
def settings(body: Searched, subject: TheSubject) -> Json:
    offered = (each for each in settings_of(subject).values() if each.is_cost or not body.costs)
    found = groups(offered, body.search)
    return {"markup": render("lab/settings.html", groups=found, searched=body.search.strip())}


@router.post("/picked")
def picked(body: Picked, subject: TheSubject) -> Json:
    """The page's parts for what has been picked, less what the subject can no longer take."""
    offered = settings_of(subject)
    what_if = [offered[name] for name in dict.fromkeys(body.what_if) if name in offered]
    parts = {
        "what-if": render("lab/what_if.html", settings=what_if, most=MOST_WHAT_IFS),
        "compared": render("lab/compared.html", setting=offered.get(body.compared)),
    }
    if subject.game == TALATHEN:
        parts["priced"] = render("lab/priced.html", cost=offered.get(body.priced), subject=subject)
    return parts


@router.post("/ask")
def ask(body: Choices, subject: TheSubject, jobs: TheJobs) -> NextPage:
    return jobs.start(questions.asked(subject, body))
