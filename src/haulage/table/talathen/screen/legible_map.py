"""The trade map with as many worlds as can be read from across a room."""

from collections import Counter
from dataclasses import replace

from haulage.table.play.talathen.view import CampaignView
from haulage.table.talathen.trade_map import TradeMap, worlds_of
from haulage.talathen.view import View

WIDEST = 61  # ems of the map, whose type is then 22 px at 1080p
MOST_WORLDS = 12  # More never fit, and trying takes time.


def legible_map(campaign: CampaignView) -> tuple[TradeMap, int]:
    """The map, and how many worlds it leaves out so as not to shrink its type."""
    view, ranked = campaign.view, _by_interest(campaign.view)
    kept = ranked[:MOST_WORLDS]
    while (drawn := _map_of(campaign, kept)).wide.width > WIDEST and len(kept) > 1:
        kept.pop()
    worlds = worlds_of(view, campaign.pictures)  # Each keeps the look that it has on the board.
    return replace(drawn, worlds={key: worlds[key] for key in drawn.worlds}), len(ranked) - len(
        kept
    )


def _map_of(campaign: CampaignView, worlds: list[str]) -> TradeMap:
    markets = {key: market for key, market in campaign.view.markets.items() if key in worlds}
    places = {key: place for key, place in campaign.places.items() if key in worlds}
    return TradeMap.of(replace(campaign.view, markets=markets), places, campaign.pictures)


def _by_interest(view: View) -> list[str]:
    """The worlds with a run, then the open ones, with each risk taking its turn."""
    visited, seen = {run.world for run in view.runs.values()}, Counter[str]()
    ranks = {}
    for key, market in view.markets.items():
        if market.risk:
            seen[market.risk] += 1
            ranks[key] = key not in visited, not market.open, seen[market.risk]
    return sorted(ranks, key=ranks.__getitem__)
