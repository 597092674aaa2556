"""Which seats a link plays. The host's plays all who have no link of their own."""

from haulage.table.play.logistico.hosted import State
from haulage.table.refusals import Forbidden
from haulage.table.storage.viewer import Viewer


def own_seats(state: State, viewer: Viewer) -> tuple[int, ...]:
    return tuple(
        number
        for number, seat in enumerate(state.seats)
        if not seat.bot and (not seat.remote if viewer.is_host else number == viewer.seat)
    )


def require_own_seats(state: State, viewer: Viewer) -> tuple[int, ...]:
    if seats := own_seats(state, viewer):
        return seats
    raise Forbidden("Nobody plays at this page.")


def require_seat(state: State, viewer: Viewer, seat: int) -> None:
    if seat not in own_seats(state, viewer):
        raise Forbidden("That seat is not played at this page.")
