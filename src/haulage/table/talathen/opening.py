"""Starting a campaign: from the built-in crew, or from the group's own sheets."""

import re

from fastapi import APIRouter
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field

from haulage.core.files import Json
from haulage.core.refusal import Refusal
from haulage.core.schema import Count
from haulage.table.access import OWNER_ONLY, TheHall
from haulage.table.rendering import render
from haulage.table.talathen.binder import Binder, Trust
from haulage.table.talathen.rulings import RULINGS
from haulage.table.viewer import Link
from haulage.talathen.campaign import Campaign, load_pack, new_campaign
from haulage.talathen.cards import Kind
from haulage.talathen.keys import key_of
from haulage.talathen.setup import Post, Setup

router = APIRouter(prefix="/new/talathen", dependencies=[OWNER_ONLY])
ROW = re.compile(r"^(\w+)\[(\d+)\]\.?", re.MULTILINE)
REASON = "as the campaign starts"


class Running(BaseModel):
    card: str
    bought: Count


class NewCampaign(BaseModel):
    players: list[str] = Field(default_factory=list)  # who share the built-in crew
    setup: Json | None = None  # or else the group's own
    chief: str = ""
    contracts: list[Running] = Field(default_factory=list)
    rulings: Json = Field(default_factory=dict)
    trust: Trust = Trust()


@router.get("")
def own_crew() -> HTMLResponse:
    pack = load_pack()
    contracts = {key: card for key, card in pack.card.items() if card.kind is Kind.CONTRACT}
    page = render(
        "talathen/muster.html", pack=pack, contracts=contracts, posts=Post, rulings=RULINGS
    )
    return HTMLResponse(page)


@router.post("")
def start(body: NewCampaign, hall: TheHall) -> Link:
    if body.setup is None:
        campaign = new_campaign(players=body.players, rulings=body.rulings)
    else:
        campaign = Campaign(load_pack().with_rulings(body.rulings), _read(body.setup), None)
    if body.chief:
        campaign.play(f"adjust chief to {key_of(body.chief)}: {REASON}")
    for contract in body.contracts:
        campaign.play(f"sign {key_of(contract.card)} bought {contract.bought}: {REASON}")
    return Link(hall.open(campaign.record(), aside=Binder(trust=body.trust).written()).host)


def _read(setup: Json) -> Setup:
    """Faults are named by the form's rows, which count from 1."""
    try:
        return Setup.read(setup)
    except Refusal as refusal:
        reason = ROW.sub(lambda at: f"{at[1].title()}, row {int(at[2]) + 1} ", refusal.reason)
        raise Refusal(reason.replace(" :", ":")) from None
