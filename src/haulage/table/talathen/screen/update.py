"""What the shared screen shows just now, and the moments that it has yet to show."""

from functools import partial

from fastapi import Response
from pydantic import BaseModel, Field

from haulage.core.json_files import Json
from haulage.table.play.talathen.view import CampaignView
from haulage.table.refusals import Forbidden
from haulage.table.talathen.odds_text import OfficerOdds
from haulage.table.talathen.screen.legible_map import legible_map
from haulage.table.talathen.screen.offers import offers
from haulage.table.talathen.update import CampaignContext
from haulage.table.web.rendering import page, render
from haulage.table.web.table_page import PageState, page_update
from haulage.talathen import Phase
from haulage.talathen.cards import Kind
from haulage.talathen.phases.commanders import TITLES
from haulage.talathen.view import Cards, View


class ScreenState(BaseModel):
    played: int | None = Field(default=None, ge=0)  # the moves it has seen, unless it has just come


def screen_frame(context: CampaignContext) -> Response:
    return page("screen/page.html", table=_watched(context).table)


def screen_update(context: CampaignContext, state: PageState, screen: ScreenState) -> Json:
    campaign = _watched(context)
    table, view = campaign.table, campaign.view
    draw = partial(render, table=table, view=view, pictures=campaign.pictures, titles=TITLES)
    parts = {
        "heading": draw("screen/heading.html", phases=list(Phase)),
        "scene": draw(f"screen/phases/{view.phase}.html", **_scene(campaign)),
        "side": draw("screen/side.html", events=_passing_events(view)),
        "waiting-for": draw("screen/waiting.html", agenda=campaign.agenda),
    }
    moments = [] if screen.played is None else campaign.moments_since(screen.played)
    return page_update(
        context,
        table,
        state,
        parts,
        title=table.status,
        call=None,
        played=table.played,
        moments=[
            draw(f"screen/moments/{type(m).__name__.lower()}.html", moment=m) for m in moments
        ],
    )


def _watched(context: CampaignContext) -> CampaignView:
    """The campaign as everyone knows it. The GM's link would put secrets on the television."""
    campaign = context.read(CampaignView)
    if campaign.name is not None:
        raise Forbidden("The shared screen opens from the spectators' link.")
    return campaign


def _scene(campaign: CampaignView) -> dict[str, object]:
    """What only one phase's template needs."""
    match campaign.view.phase:
        case Phase.COMMANDERS:
            return {"odds": OfficerOdds.of(campaign.view)}
        case Phase.SMUGGLERS:
            drawn, left_out = legible_map(campaign)
            return {"map": drawn, "left_out": left_out}
        case Phase.PURCHASES:
            return {"offers": offers(campaign.view)}
    return {}


def _passing_events(view: View) -> list[Cards]:
    """This round's events, but for those that last, which are among the assets."""
    lasting = {asset.card.key for asset in view.assets}
    cards = (card for market in view.markets.values() for card in market.cards)
    return [card for card in cards if card.kind is Kind.EVENT and card.key not in lasting]
