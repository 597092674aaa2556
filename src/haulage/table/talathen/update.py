"""What a Talathen page shows just now: the parts of the command board."""

from functools import partial
from typing import Literal

from markupsafe import escape
from pydantic import Field

from haulage.core.json_files import Json
from haulage.core.schema import Count
from haulage.table.play.talathen.hosted import HostedTalathen
from haulage.table.play.talathen.view import CampaignView
from haulage.table.talathen import dialogs, dispatch, world_dialog
from haulage.table.talathen.news import latest_news, news_of
from haulage.table.talathen.numbers import Numbers
from haulage.table.talathen.odds_text import OfficerOdds, SmugglerOdds
from haulage.table.talathen.requests import Needs, wanted_at
from haulage.table.talathen.trade_map import TradeMap
from haulage.table.web.context import Context
from haulage.table.web.rendering import only, render
from haulage.table.web.table_page import PageState, draw_log, page_update
from haulage.talathen import Phase, View
from haulage.talathen.action_words import action_words
from haulage.talathen.agenda import unsent
from haulage.talathen.cards import Kind
from haulage.talathen.limits import FORMS
from haulage.talathen.next_step import next_step
from haulage.talathen.notation import write_order
from haulage.talathen.passing import warning
from haulage.talathen.phases.commanders import TITLES
from haulage.talathen.powers import Powers
from haulage.talathen.setup import MOST_OF_A_KIND
from haulage.talathen.view import COMMAND, Cards

CampaignContext = Context[HostedTalathen]


class CampaignPageState(PageState):
    escorts: dict[str, Count] = Field(
        default={}, max_length=MOST_OF_A_KIND
    )  # being weighed, by smuggler
    dialog: dialogs.Dialog | Literal["world"] | None = None
    about: str = ""  # what the dialog is open at


def update(context: CampaignContext, page: CampaignPageState) -> Json:
    campaign = context.read(CampaignView)
    table, view, gm, log = campaign.table, campaign.view, campaign.gm, campaign.log
    called = not table.awaited if gm else table.viewer.seat in table.awaited
    allowed = {name: gm or trusted for name, trusted in campaign.trust}
    drawn = TradeMap.of(view, campaign.places, campaign.pictures)
    trade_map = context.part("talathen/map.html", map=drawn, controls=True, gm=gm)
    numbers = Numbers.of(view, campaign.pictures)
    decisions = render(
        f"talathen/phases/{view.phase}.html",
        part=context.part,
        only=only,
        view=view,
        can=Powers(view),
        numbers=numbers,
        called=called,
        auto_advance=campaign.auto_advance,
        allowed=allowed,
        officer_odds=OfficerOdds.of(view),
        smuggler_odds=SmugglerOdds.of(view),
        unsent=unsent(view),
        needs=Needs(view),
        titles=TITLES,
        does=action_words(view),
        portraits=campaign.pictures["character"],
        awaited=[table.seats[seat].name for seat in table.awaited],
        passes=_passes(campaign),
        has_passed=view.viewer in campaign.passed,
        left_orders={
            key: left.words(view)
            for key, left in campaign.left_orders.items()
            if key in view.characters
        },
        open_round=campaign.open_round,
        limited=FORMS,
        has_past_round=bool(log) and log[0].round < view.round,
    )
    parts = {
        "who": escape("GM" if gm else campaign.name or "Shared screen"),
        "status": context.part(
            "talathen/status.html",
            view=only(view, "round phase"),
            numbers=numbers,
            phases=list(Phase),
            agenda=campaign.agenda,
            passed=[view.players[key].name for key in campaign.passed],
            auto_advance=campaign.auto_advance,
            resting=campaign.resting,
            player=view.viewer if called else None,
            played=table.played if gm else None,
            step=next_step(view, campaign.agenda) if gm else None,
            write_order=write_order,
        ),
        "events": context.part("talathen/events.html", events=_events(view), numbers=numbers),
        "decisions": decisions,
        "requests": context.part(
            "talathen/requests.html", requests=view.requests, files=Powers(view).is_chief
        ),
        "latest": context.part("talathen/latest.html", news=latest_news(campaign)),
        "take-back": context.part("talathen/take_back.html", step=campaign.last_own_step),
        "board": "".join(_board(context, view, numbers, trade_map)),
        **_books(context, view, numbers, campaign.pictures["character"]),
        **draw_log(context, table, page, log, gm=gm, news_of=news_of),
        "dialog-body": _dialog(context, page, campaign),
    }
    return page_update(
        context,
        table,
        page,
        parts,
        title=f"Your move · {table.status}" if called else table.status,
        call=("gm" if gm else table.status) if called else None,  # The GM moves the phases on.
        phase=table.status,
        open_round=campaign.open_round,
        allowed=allowed,
    )


def _passes(campaign: CampaignView) -> dict[str, str | None]:
    """The awaited players for whom this viewer can pass, with what that would settle."""
    view, awaited = campaign.view, {each.player for each in campaign.agenda}
    own = (key for key in view.players if key in awaited and Powers(view).speaks_for(key))
    return {key: warning(view, key) for key in own}


def _dialog(context: CampaignContext, page: CampaignPageState, campaign: CampaignView) -> str:
    """The open dialog. A report plays the campaign through, so a link's pages share one."""
    if not (dialog := page.dialog):
        return ""
    if dialog in dispatch.DIALOGS:
        return dispatch.draw(context, dialog, page.about)
    if dialog == "world":
        return world_dialog.draw(campaign, page.about, page.escorts)
    about, owner = page.about, context.owner
    inputs = dialog, about, owner, context.token, context.revision
    return context.memo.get("dialog", inputs, lambda: dialogs.draw(dialog, about, campaign, owner))


def _events(view: View) -> list[tuple[str, Cards]]:
    """The events that have turned up in this round, each with the name of its market."""
    markets = view.markets.values()
    return [(each.name, card) for each in markets for card in each.cards if card.kind is Kind.EVENT]


def _board(context: CampaignContext, view: View, numbers: Numbers, trade_map: str) -> list[str]:
    """The trade map and the markets, with whichever this phase is about first."""
    can, buying = Powers(view), view.phase is Phase.PURCHASES
    worlds = {key: market for key, market in view.markets.items() if market.risk}
    if view.phase is Phase.REPLENISH:
        return [trade_map]
    # The worlds that a ship has reached, then the markets at home. The map shows the others.
    shopping = buying and not view.command_done
    shown = {key: world for key, world in worlds.items() if shopping and world.room is not None}
    shown |= {key: market for key, market in view.markets.items() if not market.risk}
    buyers = {key: each.name for key, each in view.players.items() if can.speaks_for(key)}
    buyers |= {COMMAND: ""} if can.directs else {}
    markets = [
        context.part(
            "talathen/market.html",
            key=key,
            market=market,
            wanted=wanted_at(view, key),
            on_sale=buying,
            buyers={
                buyer: name
                for buyer, name in buyers.items()
                if any(buyer in card.buyers for card in market.cards)
            },
            numbers=numbers,
        )
        for key, market in shown.items()
    ]
    return [*markets, trade_map] if buying else [trade_map, *markets]


def _books(
    context: CampaignContext, view: View, numbers: Numbers, portraits: dict[str, str]
) -> dict[str, str]:
    can, part = Powers(view), partial(context.part, numbers=numbers)
    gauges = {"round": view.round, "treasury": view.treasury, "income": view.income}
    gauges["manufacturing"] = sum(view.manufacturing.values())
    fleet = "characters ships squadrons on_escort diplomacy diplomatic_worlds"
    fleet += " players fighter_commander offered"
    stores = "manufacturing resources stockpile contracts staff staff_credits support edges"
    # A view leaves out the counters at 0, but one that is bent to 0 still has its sum to show.
    counters = {**dict.fromkeys(view.sums.get("counter", {}), 0), **view.counters}
    donors = [key for key, each in view.players.items() if each.can_give and can.speaks_for(key)]
    return {
        "gauges": part("talathen/gauges.html", gauges=gauges),
        "characters": part(
            "talathen/characters.html",
            view=only(view, "viewer round characters ships talents"),
            portraits=portraits,
            posts={key: officer.posts for key, officer in view.officers.items()},
            players={key: player.name for key, player in view.players.items()},
            runs={key: only(run, "world ship escort stage") for key, run in view.runs.items()},
            worlds={key: market.name for key, market in view.markets.items()},
        ),
        "fleet": part("talathen/fleet.html", view=only(view, fleet)),
        "assets": part("talathen/assets.html", view=only(view, "assets")),
        "stores": part("talathen/stores.html", view=only(view, stores), counters=counters),
        "purses": part(
            "talathen/purses.html",
            view=only(view, "players chief"),
            donors=[] if view.phase is Phase.PURCHASES else donors,  # There it is a decision.
        ),
    }
