"""What everyone at the table knows, without the words: the view that policies play from.

Like a view it is built up from nothing, and it is cheap enough to make for every decision.
"""

from collections.abc import Mapping
from typing import NamedTuple

from haulage.dice.pool import Pool
from haulage.talathen.changes.lasting import in_force
from haulage.talathen.crew import assigning, free_rerolls
from haulage.talathen.fighter_command import free_fighters, may_offer
from haulage.talathen.keys import CREDITS, LOCAL, PRODUCTION
from haulage.talathen.pack import Pack
from haulage.talathen.phases import commanders, purchases
from haulage.talathen.referee import RULES_REVISION
from haulage.talathen.setup import Character, Player, Post, Ship, Squadron, Standing
from haulage.talathen.state import (
    PURSE,
    STAFF,
    STOCKPILE,
    Action,
    Deed,
    Edge,
    Held,
    Items,
    Phase,
    Requested,
    Run,
    Stage,
    State,
    ThisRound,
    market,
    purse,
)

HANDLING = (Phase.PURCHASES, Phase.STAFF)
FLYING = (Phase.SMUGGLERS, Phase.PURCHASES)


class PublicMarket(NamedTuple):
    """A market at which the command can buy."""

    cards: Items
    room: int | None  # for goods; None at home


class PublicRun(NamedTuple):
    """A smuggler's run, as far as it has got."""

    world: str
    ship: str
    escort: Mapping[str, int]
    stage: Stage
    despair: tuple[str, ...]
    free_rerolls: int = 0  # those left


class Briefing(NamedTuple):
    pack: Pack  # which cards exist, and never where they lie
    base_pack: Pack  # without its lasting changes
    round: int
    phase: Phase
    treasury: int
    income: int
    manufacturing: Mapping[str, int]
    stockpile: Items
    staff: Items
    purses: Mapping[str, Items]  # of those who hold anything, while they may give or hand it
    contracts: tuple[Held, ...]
    assets: tuple[Held, ...]
    players: Mapping[str, Player]
    characters: Mapping[str, Character]
    posts: Mapping[Post, str]
    extra_actions: Mapping[str, int]  # by post, beyond those of each
    ships: Mapping[str, Ship]
    squadrons: Mapping[str, Squadron]
    diplomacy: Mapping[str, Standing]
    edges: tuple[Edge, ...]
    face_up: Mapping[str, str]  # by world
    offers: tuple[Deed, ...]  # rolls that wait to be settled
    raised: frozenset[str]
    support: Pool
    runs: Mapping[str, PublicRun]  # by smuggler, in their phase and while buying
    command_done: bool
    actions: Mapping[str, tuple[Action, ...]]  # those open, by officer
    assigning: bool
    unoffered: Items  # the free fighters, unless a fighter commander has offered them all
    markets: Mapping[str, PublicMarket]
    requests: Mapping[int, Requested]


def briefing_of(state: State) -> Briefing:
    state = in_force(state)
    phase, now, stockpile = state.phase, state.now, state.at(STOCKPILE)
    smuggling = phase is Phase.SMUGGLERS
    return Briefing(
        state.pack,
        state.base_pack,
        state.round,
        phase,
        stockpile.get(CREDITS, 0),
        state.income,
        state.manufacturing,
        stockpile,
        state.at(STAFF),
        _purses(state) if phase in HANDLING else {},
        state.contracts,
        state.assets,
        state.players,
        state.characters,
        state.posts,
        state.extra_actions,
        state.ships,
        state.squadrons,
        state.diplomacy,
        state.edges,
        now.face_up,
        tuple(now.offers.values()),
        now.raised,
        now.support,
        _runs(state) if phase in FLYING else {},
        now.command_done,
        commanders.open_actions(state) if phase is Phase.COMMANDERS else {},
        smuggling and assigning(state),
        _unoffered(state) if smuggling and may_offer(state) else {},
        markets_of(state) if phase is Phase.PURCHASES else {},
        state.requests,
    )


def _unoffered(state: State) -> Items:
    free = free_fighters(state)
    return {} if state.now.offered == free else free


def known_state(brief: Briefing) -> State:
    """A state with only what the briefing tells, on which a policy can try a change out.

    What is in force stands in it as the base, so it has no assets and no talents. It has no
    support either, which is over with the round.
    """
    holdings = {STOCKPILE: brief.stockpile, STAFF: brief.staff}
    holdings |= {purse(player): held for player, held in brief.purses.items()}
    holdings |= {market(key): on_sale.cards for key, on_sale in brief.markets.items()}
    runs = {
        smuggler: Run(run.world, run.ship, {}, run.stage, loaded=brief.ships[run.ship].hold - room)
        for smuggler, run in brief.runs.items()
        if (there := brief.markets.get(run.world)) and (room := there.room) is not None
    }
    characters = {
        key: each.model_copy(update={"talents": ()}) if each.talents else each
        for key, each in brief.characters.items()
    }
    return State(
        pack=brief.pack,
        base_pack=brief.pack,
        rules_revision=RULES_REVISION,
        round=brief.round,
        income=brief.income,
        manufacturing=brief.manufacturing,
        holdings=holdings,
        players=brief.players,
        characters=characters,
        posts=brief.posts,
        extra_actions=brief.extra_actions,
        ships=brief.ships,
        squadrons=brief.squadrons,
        diplomacy=brief.diplomacy,
        phase=brief.phase,
        now=ThisRound(runs=runs),
        edges=brief.edges,
    )


def _purses(state: State) -> dict[str, Items]:
    return {place.key: held for place, held in state.holdings.items() if place.kind == PURSE}


def _runs(state: State) -> dict[str, PublicRun]:
    return {
        smuggler: PublicRun(
            run.world, run.ship, run.escort, run.stage, run.despair, free_rerolls(state, run)
        )
        for smuggler, run in state.now.runs.items()
    }


def markets_of(state: State) -> dict[str, PublicMarket]:
    """The markets open to the command. A world that was reached shows all its cards (T24)."""
    markets = {key: PublicMarket(state.at(market(key)), None) for key in (LOCAL, PRODUCTION)}
    for run in state.now.runs.values():
        if run.stage is Stage.THROUGH:
            markets[run.world] = PublicMarket(
                state.at(market(run.world)), purchases.room(state, run)
            )
    return markets
