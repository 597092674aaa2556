"""Taking a turn back: freely against bots, and otherwise once every other person agrees."""

from collections.abc import Collection

from haulage.core.refusal import Refusal
from haulage.logistico.events import TurnTaken, turn_of
from haulage.logistico.notation import Rest
from haulage.logistico.pieces import Vehicle
from haulage.table.play.logistico.extras import TakeBack
from haulage.table.play.logistico.hosted import HostedLogistico, State, announce
from haulage.table.play.logistico.seats import require_own_seats
from haulage.table.storage.viewer import Viewer


def last_turn(hosted: HostedLogistico, seats: Collection[int]) -> tuple[int, TurnTaken] | None:
    """The last move by one of these seats, with its number, passing over standing orders."""
    for entry in reversed(hosted.game.log() if seats else ()):
        taken = turn_of(entry)
        standing = taken.seat in hosted.extras.resting and taken.move.steps == (Rest(),)
        if taken.seat in seats and not standing:
            return entry.move, taken
    return None


def ask(state: State, viewer: Viewer, move: int) -> None:
    """Ask to take a move back. It is named, so that a request sent twice undoes one turn."""
    hosted, seats = state.hosted, require_own_seats(state, viewer)
    if hosted.game.over:
        raise Refusal("The game is over. Open the position as a new table to play it again.")
    if hosted.take_back:
        raise Refusal("A request to take a turn back is open already.")
    last = last_turn(hosted, seats)
    if not last or last[0] != move:
        raise Refusal("That is not your last turn. Look again.")
    request = TakeBack(seat=last[1].seat, move=move, played=state.played, agreed=seats)
    hosted.extras.take_back = request
    take_back_if_agreed(state)


def answer(state: State, viewer: Viewer, move: int, agree: bool) -> None:
    """Answer the request about a move. Whoever asked withdraws it by refusing."""
    hosted, seats = state.hosted, require_own_seats(state, viewer)
    request = hosted.take_back
    if not request or request.move != move:
        raise Refusal("That request is no longer open.")
    if agree:
        agreed = tuple(sorted({*request.agreed, *seats}))
        hosted.extras.take_back = request.model_copy(update={"agreed": agreed})
        take_back_if_agreed(state)
        return
    hosted.extras.take_back = None
    if request.seat not in seats:
        announce(state, f"{hosted.game.names[seats[0]]} did not agree to a take-back.")
    state.play_standing_moves()


def take_back_if_agreed(state: State) -> None:
    request, game, extras = state.hosted.take_back, state.hosted.game, state.hosted.extras
    if not request or state.hosted.awaited(state.seats):
        return
    vehicle = turn_of(game.log()[request.move]).vehicle
    extras.take_back, extras.hints = None, None
    state.hosted.drop_spent_plans()  # Or a turn that is taken back would play itself again.
    extras.hinted = tuple(number for number in extras.hinted if number <= request.move)
    if vehicle is Vehicle.PLANE:
        extras.set_resting(request.seat, False)
    state.rewind(request.move)
    if len(request.agreed) > 1:
        announce(state, f"{game.names[request.seat]} took back the {vehicle}'s turn.")
