"""A card's fair price, shown in place: in the editor for a draft, and on a deck's page."""

from dataclasses import replace

from fastapi import APIRouter
from pydantic import BaseModel

from haulage.core.json_files import Json
from haulage.core.refusal import Refusal
from haulage.core.words import quoted
from haulage.lab.talathen.prices.question import Prices
from haulage.table.lab.applying import keep_changed
from haulage.table.lab.changes import offered
from haulage.table.lab.jobs import TheJob, TheJobs
from haulage.table.lab.questions import TITLES, Asked, most_games
from haulage.table.lab.subject import Subject
from haulage.table.talathen.cards.decks import ChosenDeck, TheDecks
from haulage.table.talathen.pack_editor.draft import Draft
from haulage.table.talathen.pack_editor.saving import plan_saving
from haulage.table.talathen.routes import TheContext
from haulage.table.web.access import OWNER_ONLY
from haulage.table.web.forms import NextPage
from haulage.table.web.rendering import render
from haulage.talathen.campaign import GAME

router = APIRouter(prefix="/lab/price", dependencies=[OWNER_ONLY])

SECONDS = 30


class OfCard(BaseModel):
    card: str  # its key


class OfDraft(BaseModel):
    draft: Draft


@router.post("/cards/{key}")
def of_card(body: OfCard, deck: ChosenDeck, jobs: TheJobs) -> NextPage:
    if not (card := deck.pack.card.get(body.card)):
        raise Refusal(f"This deck has no card {quoted(body.card)}.")
    return jobs.start(_priced(Subject.of_deck(deck.pack), card.name))


@router.post("/campaign/{token}")
def of_draft(body: OfDraft, context: TheContext, jobs: TheJobs) -> NextPage:
    """The price in a copy of the campaign, in which the draft has been saved."""
    subject, draft = Subject.at_table(context), body.draft
    assert subject.campaign
    trial = subject.campaign.snapshot()
    plan, name = plan_saving(trial, draft), draft.fields.get("name", "")
    if draft.name != "card" or draft.is_outdated(trial):
        raise Refusal("This is not the card as it is now. Open it again.")
    if plan.faults:
        raise Refusal("Mend what is marked in red first." if name else "Name the card first.")
    for order in plan.orders:
        trial.play(order)
    asked = _priced(Subject.of_campaign(trial, subject.brief.campaign), name)
    return jobs.start(replace(asked, subject=subject, of_draft=True))


@router.post("/{key}")
def shown(key: str, jobs: TheJobs) -> Json:
    """How far the job has got, or its answer, as markup."""
    job = jobs.get(key)
    over = job is None or job.over.is_set()
    proposal = job and job.answer and job.answer.report.proposal
    cost = proposal.settings[0].rpartition("=")[2] if proposal else ""
    markup = render("lab/price.html", key=key, job=job, over=over, cost=cost)
    return {"over": over, "markup": markup}


@router.post("/{key}/take")
def take(job: TheJob, decks: TheDecks) -> NextPage:
    subject = job.asked.subject
    if subject.game != GAME or subject.campaign:
        raise Refusal("This playtest is not of a deck.")
    return keep_changed(decks, subject, offered(job, "proposal"))


def _priced(subject: Subject, name: str) -> Asked:
    question = Prices(subject.brief, most_games(SECONDS), (name,))
    return Asked(subject, subject.brief, TITLES["price"], question, SECONDS)
