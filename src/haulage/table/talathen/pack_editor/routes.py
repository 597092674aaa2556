"""The editor's one route. It changes nothing: the page saves by sending the orders that it gets."""

from typing import Annotated, Literal

from fastapi import APIRouter
from pydantic import BaseModel

from haulage.core.json_files import Json
from haulage.table.play.talathen.hosted import HostedTalathen
from haulage.table.play.talathen.trial import trial_of
from haulage.table.talathen.pack_editor.advice import with_offer_taken
from haulage.table.talathen.pack_editor.draft import Draft
from haulage.table.talathen.pack_editor.drawing import draw_form, draw_pack, laid_out, sketch_of
from haulage.table.talathen.pack_editor.saving import plan_saving
from haulage.table.web.context import Context, context_of
from haulage.talathen import Campaign
from haulage.talathen.cards import Card

router = APIRouter(prefix="/t/{token}/talathen")


class Editing(BaseModel):
    about: str = ""  # what to open, if there is no draft yet
    draft: Draft | None = None
    action: Literal["save", "update", "duplicate", "convert"] | None = None
    part: str = ""  # whose free text is to be converted into changes


@router.post("/editor")
def edit(
    body: Editing, context: Annotated[Context[HostedTalathen], context_of(HostedTalathen)]
) -> Json:
    campaign, version = context.read(trial_of)
    return answer(campaign, body, owner=context.owner) | {"version": version}


def answer(campaign: Campaign, editing: Editing, *, owner: bool = False) -> Json:
    """What the editor shows next. It has `orders` once a draft is to be saved, and can be.

    Only the `owner` is offered the playtest lab.
    """
    if not (editing.draft or editing.about):
        return {"about": "", "draft": None, "markup": draw_pack(campaign), "orders": None}
    draft = editing.draft or Draft.open(campaign, editing.about)
    if editing.action == "update":
        draft = draft.updated(campaign)
    elif editing.action == "duplicate":
        draft = draft.duplicate()
    elif editing.action == "convert":
        card = sketch_of(draft, plan_saving(campaign, draft))
        if isinstance(card, Card):
            draft = with_offer_taken(campaign, draft, card, editing.part)
    draft, lists = laid_out(campaign, draft)
    plan, saving = plan_saving(campaign, draft), editing.action == "save"
    ready = saving and not (plan.faults or draft.is_outdated(campaign))
    return {
        "about": draft.about,
        "draft": draft.model_dump(),
        "markup": draw_form(campaign, draft, lists, plan, saving=saving, owner=owner),
        "orders": plan.orders if ready else None,
    }
