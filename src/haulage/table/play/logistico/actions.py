"""What a viewer can do at a Logistico table, besides moving, undoing and asking for advice."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from haulage import catalog
from haulage.core.json_files import Json
from haulage.core.refusal import Refusal
from haulage.logistico.foresight import next_own_turn
from haulage.logistico.game import dealt
from haulage.table.play.logistico import undo
from haulage.table.play.logistico.extras import Extras, Plan
from haulage.table.play.logistico.hosted import State, announce
from haulage.table.play.logistico.seats import require_own_seats, require_seat
from haulage.table.storage.tokens import Tokens
from haulage.table.storage.viewer import Viewer

OpenTable = Callable[[Json, Sequence[Viewer], Json], Tokens]  # a record, its seats, its extras


def plan(state: State, viewer: Viewer, seat: int, played: int, move: str | None) -> None:
    """Queue a move, or cancel the plan. What it must earn is fixed by the position `played`."""
    require_seat(state, viewer, seat)
    plans = state.hosted.extras.plans
    if move is None:
        plans.pop(seat, None)
    elif turn := next_own_turn(state.hosted.game.view(seat, played=played)):
        plans[seat] = Plan.of(turn, move)
        state.play_standing_moves()
    else:
        raise Refusal("You have no turn left.")


def set_resting(state: State, viewer: Viewer, seat: int, resting: bool) -> None:
    require_seat(state, viewer, seat)
    state.hosted.extras.set_resting(seat, resting)
    state.play_standing_moves()


def leave_lesson(state: State, viewer: Viewer) -> None:
    require_own_seats(state, viewer)
    state.hosted.extras.guided = False


def change_player(state: State, viewer: Viewer, token: str, bot: str | None, remote: bool) -> None:
    """Change who plays a seat. Everyone is told, since that decides who sees its cards."""
    old = state.viewer(token)
    viewer.require_host()
    if old.seat is None:
        raise Refusal("That link is not a seat's.")
    if bot:
        catalog.bot(bot)
    if (new := replace(old, bot=bot or None, remote=remote)) != old:
        state.reseat(old, new)
        state.hosted.extras.plans.pop(old.seat, None)
        state.hosted.extras.set_resting(old.seat, False)
        where = "by its own link" if new.remote else "at the host's screen"
        how = f"by the {new.bot} bot" if new.bot else where
        announce(state, f"{state.hosted.game.names[old.seat]}'s seat is now played {how}.")
        undo.take_back_if_agreed(state)


def rematch(state: State, viewer: Viewer, open_table: OpenTable) -> str:
    """This viewer's token at a new deal for the same players. The first seat passes on."""
    game, extras, seats = state.hosted.game, state.hosted.extras, state.seats
    if not game.over:
        raise Refusal("A rematch waits for the end of this game.")
    if not extras.rematch:
        record = dealt(game.view().pack, [*game.names[1:], game.names[0]]).record()
        kept = Extras(hints_allowed=extras.hints_allowed).model_dump()
        new = open_table(record, [*seats[1:], seats[0]], kept)
        extras.rematch = replace(new, seats=[new.seats[-1], *new.seats[:-1]])
    return viewer.token_among(extras.rematch)


def branch(state: State, viewer: Viewer, played: int, open_table: OpenTable) -> str:
    """The host's token at a copy of an earlier position. It is announced like a download."""
    record = state.release_record(viewer)
    seats = [replace(seat, remote=False) for seat in state.seats]
    return open_table(record | {"moves": record["moves"][:played]}, seats, {}).host
