"""A turn that a review has found costly, as its player faced it."""

from typing import NamedTuple

from haulage.core.refusal import Refusal
from haulage.logistico import View
from haulage.logistico.notation import Move, parse_move
from haulage.table.play.logistico.hosted import State
from haulage.table.play.logistico.seats import own_seats
from haulage.table.storage.viewer import Viewer


class Revisit(NamedTuple):
    view: View  # with the cards of its seat alone
    played: Move
    better: Move
    loss: int
    own: bool  # whether this link played it


def revisit(state: State, viewer: Viewer, move: int) -> Revisit:
    """Any link may ask, since a review waits for the game's end and is then shown to all."""
    game, review = state.hosted.game, state.hosted.extras.review
    if review is None:
        raise Refusal("A turn can be tried again once the game is over and has been reviewed.")
    for turn in review:
        if turn.move == move:
            view, own = game.view(turn.seat, played=move), turn.seat in own_seats(state, viewer)
            played, better = parse_move(game.moves[move]), parse_move(turn.better.move)
            return Revisit(view, played, better, turn.loss, own)
    raise Refusal("The review does not name this turn. Choose one of those that it lists.")
