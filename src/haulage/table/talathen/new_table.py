"""Starting a campaign on any pack, from its crew or from the group's own sheets."""

import re
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Query, Response
from fastapi.responses import RedirectResponse
from pydantic import BaseModel, Field

from haulage.core.json_files import Json
from haulage.core.refusal import Refusal
from haulage.core.schema import Count
from haulage.core.words import listed, quoted
from haulage.table.play.talathen.extras import Extras, Trust
from haulage.table.talathen.cards.uploads import BUILT_IN, TheUploads, uploaded
from haulage.table.talathen.rulings import RULINGS
from haulage.table.web.access import OWNER_ONLY, TheTables
from haulage.table.web.forms import NextPage
from haulage.table.web.rendering import page
from haulage.talathen.campaign import Campaign
from haulage.talathen.cards import Kind
from haulage.talathen.keys import find, key_of
from haulage.talathen.setup import Post, Setup, Standing

router = APIRouter(prefix="/new/talathen", dependencies=[OWNER_ONLY])
ROW = re.compile(r"^(\w+)\[(\d+)\]\.?", re.MULTILINE)
REASON = "as the campaign starts"


class Running(BaseModel):
    card: str
    bought: Count


class NewCampaign(BaseModel):
    pack: str = BUILT_IN  # or an upload's key
    players: list[str] = Field(default_factory=list)  # who share the pack's crew
    setup: Json | None = None  # or else the group's own
    chief: str = ""
    contracts: list[Running] = Field(default_factory=list)
    rulings: Json = Field(default_factory=dict)
    trust: Trust = Trust()


@router.get("")
def own_crew(uploads: TheUploads, key: Annotated[str, Query(alias="pack")] = BUILT_IN) -> Response:
    if not (reading := uploads.find(key)):
        return RedirectResponse(f"/decks?{urlencode({'pack': key})}")  # which asks for it again
    pack = reading.pack
    contracts = {key: card for key, card in pack.card.items() if card.kind is Kind.CONTRACT}
    standings = {key: pack.start.diplomacy.get(key, Standing()) for key in pack.diplomatic_world}
    inputs = {"contracts": contracts, "standings": standings, "posts": Post, "rulings": RULINGS}
    return page("talathen/own_crew.html", key=key, pack=pack, **inputs)


@router.post("")
def start(body: NewCampaign, tables: TheTables, uploads: TheUploads) -> NextPage:
    pack = uploaded(body.pack, uploads).pack.with_rulings(body.rulings)
    if body.setup is None:
        setup = pack.start.played_by(body.players) if body.players else pack.start
    else:
        setup = _read(body.setup)
    campaign = Campaign(pack, setup, seed=None)
    if body.chief:
        campaign.play(f"adjust chief to {_chief(body.chief, setup)}: {REASON}")
    for contract in body.contracts:
        campaign.play(f"sign {key_of(contract.card)} bought {contract.bought}: {REASON}")
    extras = Extras(trust=body.trust).model_dump()
    return NextPage.table(tables.open(campaign.record(), extras=extras).host)


def _chief(name: str, setup: Setup) -> str:
    try:
        return find(name, [player.key for player in setup.players], "player")
    except Refusal:
        players = listed(player.name for player in setup.players)
        reason = f"The chief of staff, {quoted(name)}, must be one of the players: {players}."
        raise Refusal(reason) from None


def _read(setup: Json) -> Setup:
    """The set-up, with faults named by the form's rows, which count from 1."""
    try:
        return Setup.read(setup)
    except Refusal as refusal:
        reason = ROW.sub(lambda at: f"{at[1].title()}, row {int(at[2]) + 1} ", refusal.reason)
        raise Refusal(reason.replace(" :", ":")) from None
