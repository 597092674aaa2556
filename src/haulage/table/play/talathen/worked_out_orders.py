"""Giving orders that are worked out from the campaign, which holds still from first to last."""

from collections.abc import Callable, Sequence

from haulage.table.play.talathen.hosted import GM_ONLY, State
from haulage.table.play.waits import note_move
from haulage.table.storage.viewer import Viewer
from haulage.talathen import Campaign


def give_orders(
    state: State, viewer: Viewer, work_out: Callable[[Campaign], Sequence[str]]
) -> tuple[str, ...]:
    """Give the GM's orders, all or none. The answer is the campaign's moves after them."""
    viewer.require_host(GM_ONLY)
    orders = work_out(state.hosted.game.snapshot())
    state.hosted.submit(viewer, "\n".join(orders), None, state.play)
    note_move(state, viewer)
    return state.hosted.game.moves
