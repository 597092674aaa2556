"""The routes that take a running campaign's present cards: as a workbook, or as a kept deck."""

from fastapi import APIRouter, Response

from haulage.core.refusal import Refusal
from haulage.table.play.talathen.view import CampaignView
from haulage.table.talathen.cards.decks import BUILT_IN, TheDecks, with_own_name
from haulage.table.talathen.cards.routes import workbook_of
from haulage.table.talathen.routes import TheContext
from haulage.table.web.access import OWNER_ONLY
from haulage.table.web.forms import NextPage
from haulage.talathen.pack import Pack

router = APIRouter(prefix="/t/{token}/talathen")

UNCHANGED = "These are the built-in cards, unchanged. Every new campaign is offered them already."


@router.get("/workbook")
def download_workbook(context: TheContext) -> Response:
    return workbook_of(_present_pack(context.read(CampaignView)))


@router.post("/keep-deck", dependencies=[OWNER_ONLY])
def keep_deck(context: TheContext, decks: TheDecks) -> NextPage:
    campaign = context.read(CampaignView)
    source = f"Kept from the campaign “{campaign.table.title}”, in round {campaign.view.round}."
    key, _ = decks.keep(_present_pack(campaign), source)
    if key == BUILT_IN:
        raise Refusal(UNCHANGED)
    return NextPage(key, f"/decks?pack={key}&table={context.token}#shown")


def _present_pack(campaign: CampaignView) -> Pack:
    """The pack, which only the GM may have. Without a name of its own, it takes the table's."""
    return with_own_name(campaign.pack(), campaign.table.title)
