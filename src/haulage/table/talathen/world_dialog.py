"""The dialog of one trade world: what is known there, and the sending of a smuggler to it."""

from collections.abc import Mapping
from typing import NamedTuple

from haulage.dice.pool import Pool
from haulage.table.play.talathen.view import CampaignView
from haulage.table.talathen.numbers import Numbers
from haulage.table.talathen.trade_map import worlds_of
from haulage.table.web.rendering import render
from haulage.talathen import View, odds
from haulage.talathen.odds import RunOdds
from haulage.talathen.powers import Powers
from haulage.talathen.rules import Risk
from haulage.talathen.view import Voyage


class Candidate(NamedTuple):
    """A smuggler who could go to a world. The ship and escort of a planned run count as free."""

    key: str
    run: Voyage | None
    ship: str | None  # the one to propose
    ships: list[str]
    fighters: dict[str, int]  # that could escort, by squadron
    pool: Pool
    odds: RunOdds


def draw(campaign: CampaignView, key: str, escorts: Mapping[str, int]) -> str:
    """`escorts` holds how many fighters the page has pencilled in, by smuggler."""
    view = campaign.view
    world = worlds_of(view, campaign.pictures).get(key)
    risk = world.market.risk if world else None
    smugglers = [
        each
        for each in view.can_be_sent
        if key in view.free_worlds or (each in view.runs and view.runs[each].world == key)
    ]
    return render(
        "talathen/dialogs/world.html",
        key=key,
        world=world,
        view=view,
        can=Powers(view),
        numbers=Numbers.of(view, campaign.pictures),
        candidates=[_candidate(view, each, risk, escorts.get(each)) for each in smugglers if risk],
    )


def _candidate(view: View, key: str, risk: Risk, pencilled: int | None) -> Candidate:
    run = view.runs.get(key)
    own_ship, own_escort = (run.ship, run.escort) if run else (None, {})
    ships = [ship for ship in view.ships if ship in view.free_ships or ship == own_ship]
    ship = own_ship or view.characters[key].ship
    fighters = {each: n + own_escort.get(each, 0) for each, n in view.spare_fighters.items()}
    escort = sum(own_escort.values()) if pencilled is None else pencilled
    pool = odds.run_pool(view, key, risk)
    return Candidate(
        key,
        run,
        ship if ship in ships else None,
        ships,
        {each: most for each, most in fighters.items() if most},
        pool,
        odds.run_odds(view, pool, min(escort, sum(fighters.values()))),
    )
