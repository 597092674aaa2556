"""What a viewer can do at a Logistico table, besides moving, undoing and asking for advice."""

from collections.abc import Sequence
from dataclasses import replace

from haulage.core.refusal import Refusal
from haulage.core.words import known_name
from haulage.logistico.events import turn_of
from haulage.logistico.foresight import following_turn, next_own_turn
from haulage.logistico.notation import parse_move
from haulage.logistico.steps import take_steps
from haulage.table.play.logistico import undo
from haulage.table.play.logistico.hosted import State, announce
from haulage.table.play.logistico.plans import Plan, turn_key
from haulage.table.play.logistico.seats import require_own_seats, require_seat
from haulage.table.play.tables import Tables
from haulage.table.storage.rows import Origin, Topic
from haulage.table.storage.viewer import Viewer


def plan(
    state: State, viewer: Viewer, seat: int, played: int, after: Sequence[str], move: str
) -> None:
    """Queue a move. What it must do and earn is fixed by the board that its player saw.

    That is the position `played`, and then the seat's own moves in `after`. A blank one stands
    for a turn that was not settled.
    """
    require_seat(state, viewer, seat)
    turn = next_own_turn(state.hosted.game.view(seat, played=played))
    for earlier in after:
        turn = turn and following_turn(take_steps(turn, parse_move(earlier).steps))
    if not turn:
        raise Refusal("You have no turn left.")
    _require_unplayed(state, turn_key(turn))
    state.hosted.extras.plans[turn_key(turn)] = Plan.of(turn, move)
    state.play_standing_moves()
    state.hosted.drop_spent_plans()


def cancel_plan(state: State, viewer: Viewer, seat: int, turn: str) -> None:
    require_seat(state, viewer, seat)
    _require_unplayed(state, turn)
    state.hosted.extras.drop_plans(lambda plan: (plan.seat, plan.turn) == (seat, turn))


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
        known_name(bot, state.hosted.bots, "bot")
    if (new := replace(old, bot=bot or None, remote=remote)) != old:
        state.reseat(old, new)
        if new.bot:
            state.hosted.extras.drop_plans(lambda plan: plan.seat == old.seat)
            state.hosted.extras.set_resting(old.seat, False)
        where = "by its own link" if new.remote else "at the host's screen"
        how = f"by the {new.bot} bot" if new.bot else where
        topic = Topic.RESEATING if new.bot != old.bot or _has_moved(state, old.seat) else None
        announce(state, f"{state.hosted.game.names[old.seat]}'s seat is now played {how}.", topic)
        undo.take_back_if_agreed(state)


def branch(state: State, viewer: Viewer, played: int, tables: Tables, origin: Origin) -> str:
    """The host's token at a copy of an earlier position. It is announced like a download."""
    record = state.release_record(viewer)
    seats = [replace(seat, remote=False) for seat in state.seats]
    return tables.open(record | {"moves": record["moves"][:played]}, seats, {}, origin=origin).host


def _has_moved(state: State, seat: int) -> bool:
    return any(turn_of(entry).seat == seat for entry in state.hosted.game.log())


def _require_unplayed(state: State, turn: str) -> None:
    if turn in state.hosted.turns_played:
        raise Refusal("That turn has been played already.")
