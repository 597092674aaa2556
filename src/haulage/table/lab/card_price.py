"""A card's fair price, shown in place: in the editor for a draft, and on a deck's page."""

from dataclasses import replace

from fastapi import APIRouter
from pydantic import BaseModel

from haulage.core.json_files import Json
from haulage.core.refusal import Refusal
from haulage.core.words import quoted
from haulage.lab.talathen.prices import Prices
from haulage.table.lab.applying import keep_changed
from haulage.table.lab.jobs import Job, TheJob, TheJobs
from haulage.table.lab.questions import TITLES, Asked, most_games
from haulage.table.lab.subject import Subject
from haulage.table.talathen.cards.decks import ChosenDeck, TheDecks
from haulage.table.talathen.pack_editor.draft import Draft
from haulage.table.talathen.pack_editor.saving import plan_saving
from haulage.table.talathen.routes import TheContext
from haulage.table.web.access import OWNER_ONLY
from haulage.table.web.forms import NextPage
from haulage.table.web.rendering import render
from haulage.talathen.keys import key_of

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
    subject, fields = Subject.at_table(context), body.draft.fields
    assert subject.campaign
    trial = subject.campaign.snapshot()
    # A new card is priced before its cost is chosen.
    draft = body.draft.model_copy(update={"fields": fields | {"cost": fields.get("cost") or "1"}})
    plan = plan_saving(trial, draft)
    if draft.name != "card" or draft.is_outdated(trial):
        raise Refusal("This is not the card as it is now. Open it again.")
    if plan.faults:
        reason = "Name it first." if not fields.get("name") else next(iter(plan.faults.values()))
        raise Refusal(f"The card cannot be priced yet. {reason}")
    for order in plan.orders:
        trial.play(order)
    name = trial.pack.card[key_of(fields.get("name", ""))].name
    asked = _priced(Subject.of_campaign(trial, subject.brief.campaign), name)
    # The table has only the card as it was saved, so the answer's page must apply nothing there.
    return jobs.start(replace(asked, subject=subject, applies=False))


@router.post("/{key}")
def shown(key: str, jobs: TheJobs) -> Json:
    """How far the job has got, or its answer, as markup."""
    job = jobs.get(key)
    over = job is None or job.over.is_set()
    card = _card(job) if job and over else None
    return {
        "over": over,
        "markup": render("lab/price.html", key=key, job=job, over=over, card=card),
    }


@router.post("/{key}/take")
def take(job: TheJob, decks: TheDecks) -> NextPage:
    subject, card = job.asked.subject, _card(job)
    if subject.campaign or not card or card["whole"] is None:
        raise Refusal("This playtest has no price for a deck's card.")
    return keep_changed(decks, subject, [f"cards.{card['name']}.cost={card['whole']}"])


def _priced(subject: Subject, name: str) -> Asked:
    question = Prices(subject.brief, most_games(SECONDS), (name,))
    return Asked(subject, subject.brief, TITLES["price"], question, SECONDS)


def _card(job: Job) -> Json | None:
    """The one card that was priced, with the `whole` cost that is nearest to its price."""
    cards = job.answer.results.get("cards", ()) if job.answer else ()
    if not (isinstance(job.asked.question, Prices) and len(cards) == 1):
        return None
    fair = cards[0]["fair"]
    return dict(cards[0], whole=None if fair is None else max(0, round(fair)))
