"""A rematch: a new deal or the same again, which a finished table's players join from there."""

import re
from dataclasses import replace
from enum import Enum
from functools import partial
from typing import NamedTuple

from haulage.core.json_files import Json
from haulage.core.refusal import Refusal
from haulage.logistico.game import dealt
from haulage.table.play.logistico import guest_games, running_score
from haulage.table.play.logistico.extras import Extras
from haulage.table.play.logistico.hosted import State
from haulage.table.play.table_settings import LONGEST_TITLE, Settings
from haulage.table.play.tables import Tables
from haulage.table.refusals import Forbidden
from haulage.table.storage.alerts import copy_addresses
from haulage.table.storage.rows import Deal, Purpose, Topic
from haulage.table.storage.tokens import Tokens
from haulage.table.storage.viewer import Role, Viewer

NUMBERED = re.compile(r"(.*), game (\d{1,6})")


class Stage(Enum):
    """How the rematch stands for one viewer, with why it cannot be joined."""

    UNDEALT = "Any player can propose a rematch, and you can then join it from here."
    DELETED = "The rematch was deleted. Only the host can propose another."
    RELINKED = "Your link to the rematch was replaced. Ask the host for the new one."
    LESSON = "That was the lesson, which has no rematch."
    OPEN = ""


class Rematch(NamedTuple):
    stage: Stage
    can_propose: bool
    proposal: str  # the latest, as the log has it


def standing(state: State, viewer: Viewer, tables: Tables) -> Rematch:
    stage = _stage(state, viewer, tables)
    undealt = stage is Stage.UNDEALT and viewer.role is not Role.WATCH
    proposals = (each.text for each in reversed(state.notices) if each.topic is Topic.REMATCH)
    return Rematch(
        stage, undealt or (stage is Stage.DELETED and viewer.is_host), next(proposals, "")
    )


def propose(state: State, viewer: Viewer, tables: Tables, *, same_deal: bool = False) -> str:
    """Deal the rematch, unless somebody has just done so, and join it."""
    game = state.hosted.game
    if viewer.role is Role.WATCH:
        raise Forbidden("A spectator cannot propose a rematch.")
    if not game.over:
        raise Refusal("A rematch waits for the end of this game.")
    if standing(state, viewer, tables).can_propose:
        tokens = state.hosted.extras.rematch = _deal(state, viewer, tables, same_deal)
        links = {each.token: each.token_among(tokens) for each in state.viewers}
        copy_addresses(tables.store.database, links)
        proposer = "The host" if viewer.seat is None else game.names[viewer.seat]
        what = "the same deal again" if same_deal else "a rematch"
        state.announce(f"{proposer} proposes {what}.", Topic.REMATCH)
    return join(state, viewer, tables)


def join(state: State, viewer: Viewer, tables: Tables) -> str:
    """This viewer's token at the rematch."""
    tokens, stage = state.hosted.extras.rematch, _stage(state, viewer, tables)
    if not tokens or stage is not Stage.OPEN:
        raise Refusal(stage.value)
    return viewer.token_among(tokens)


def next_title(title: str) -> str:
    """`Fridays, game 2` after `Fridays`, and so on. A table without a title has none next."""
    numbered = NUMBERED.fullmatch(title)
    stem, number = (numbered[1], int(numbered[2])) if numbered else (title, 1)
    ending = f", game {number + 1}"
    return title and stem[: LONGEST_TITLE - len(ending)] + ending


def _stage(state: State, viewer: Viewer, tables: Tables) -> Stage:
    if state.origin.purpose is Purpose.LESSON:
        return Stage.LESSON
    if not (tokens := state.hosted.extras.rematch):
        return Stage.UNDEALT
    found = map(tables.store.table_of, (tokens.host, tokens.watch, *tokens.seats))
    number = next((number for number in found if number is not None), None)
    if number is None or tables.store.is_deleted(number):
        return Stage.DELETED
    # The new link is not given out, since this page's link may be the one that leaked.
    known = tables.store.table_of(viewer.token_among(tokens)) is not None
    return Stage.OPEN if known else Stage.RELINKED


def _deal(state: State, viewer: Viewer, tables: Tables, same_deal: bool) -> Tokens:
    """A new table, whose seats are given in this table's order.

    The same deal keeps the seats, and the bots' seed. With a new one, the first seat passes on.
    """
    game, seats, store = state.hosted.game, state.seats, tables.store
    score = running_score.score_after(state, store, tables.find(viewer.token).number)
    day = state.origin.deal and state.origin.deal.day
    if same_deal:
        record: Json = game.record() | {"moves": []}
        reseated = any(notice.topic is Topic.RESEATING for notice in state.notices)
        deal = Deal(None if reseated else day, repeated=True)
    else:
        record, deal = dealt(game.view().pack, [*game.names[1:], game.names[0]]).record(), Deal()
        seats, score = [*seats[1:], seats[0]], score.passed_on()
    title = state.settings.title
    open_table = partial(
        tables.open,
        record,
        seats,
        Extras(hints_allowed=state.hosted.extras.hints_allowed).model_dump(),
        origin=state.origin._replace(deal=deal),
        # With no deadline, which would run for people who have yet to join.
        settings=Settings(title=title if deal.day else "" if day else next_title(title)),
        seed=state.seed if same_deal else None,
    )
    if state.origin.purpose is Purpose.GUEST:
        own = next(number for number, seat in enumerate(seats) if not seat.bot)
        new = guest_games.open_game(tables, viewer.token, own, open_table)
    else:
        new = open_table()
    running_score.keep(store, tables.find(new.host).number, score)
    return new if same_deal else replace(new, seats=[new.seats[-1], *new.seats[:-1]])
