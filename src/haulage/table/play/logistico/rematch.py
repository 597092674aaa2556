"""A rematch: a new deal for a finished table's players, which each joins from the old table."""

from dataclasses import replace
from enum import Enum

from haulage.core.refusal import Refusal
from haulage.logistico.game import dealt
from haulage.table.play.logistico.extras import Extras
from haulage.table.play.logistico.hosted import State
from haulage.table.play.tables import Tables
from haulage.table.storage.viewer import Viewer


class Rematch(Enum):
    """How the rematch stands for one viewer, with what that viewer is told."""

    UNDEALT = "The host can start a rematch, and you can then join it from here."
    DELETED = "The rematch was deleted. The host can start another, or bring it back."
    RELINKED = "Your link to the rematch was replaced. Ask the host for the new one."
    OPEN = ""

    @property
    def can_start(self) -> bool:
        return self in (Rematch.UNDEALT, Rematch.DELETED)


def standing(state: State, viewer: Viewer, tables: Tables) -> Rematch:
    if not (tokens := state.hosted.extras.rematch):
        return Rematch.UNDEALT
    found = map(tables.store.table_of, (tokens.host, tokens.watch, *tokens.seats))
    number = next((number for number in found if number is not None), None)
    if number is None or tables.store.is_deleted(number):
        return Rematch.DELETED
    # The new link is not given out, since this page's link may be the one that leaked.
    known = tables.store.table_of(viewer.token_among(tokens)) is not None
    return Rematch.OPEN if known else Rematch.RELINKED


def start(state: State, viewer: Viewer, tables: Tables) -> str:
    """Deal the rematch, unless there is one, and join it. The first seat passes on."""
    game, extras, seats = state.hosted.game, state.hosted.extras, state.seats
    if not game.over:
        raise Refusal("A rematch waits for the end of this game.")
    if standing(state, viewer, tables).can_start:
        record = dealt(game.view().pack, [*game.names[1:], game.names[0]]).record()
        kept = Extras(hints_allowed=extras.hints_allowed).model_dump()
        new = tables.open(record, [*seats[1:], seats[0]], kept)
        extras.rematch = replace(new, seats=[new.seats[-1], *new.seats[:-1]])
    return join(state, viewer, tables)


def join(state: State, viewer: Viewer, tables: Tables) -> str:
    """This viewer's token at the rematch."""
    tokens, rematch = state.hosted.extras.rematch, standing(state, viewer, tables)
    if not tokens or rematch is not Rematch.OPEN:
        raise Refusal(rematch.value)
    return viewer.token_among(tokens)
