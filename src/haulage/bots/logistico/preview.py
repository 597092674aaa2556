"""Trying a move without playing it."""

from dataclasses import replace

from haulage.logistico.cached_notation import read_move
from haulage.logistico.history import past_turn
from haulage.logistico.notation import Move
from haulage.logistico.referee import players_after
from haulage.logistico.state import public_copy
from haulage.logistico.steps import require_complete, take_steps
from haulage.logistico.turn import Turn
from haulage.logistico.view import View, own_turn


def preview(view: View, move: Move | str) -> View:
    """The view after a move, before the turn passes on. An illegal move raises a `Refusal`."""
    start = own_turn(view)
    parsed, notation = read_move(str(move))
    turn = take_steps(start, parsed.steps)
    require_complete(turn)
    after = view_during(view, turn)
    played = past_turn(public_copy(view), after, parsed, notation, view.cards, turn.cards)
    return replace(after, history=(*view.history, played))


def view_during(view: View, turn: Turn) -> View:
    """The view with a turn's steps so far taken and paid for. Its history lacks them."""
    players = players_after(turn)
    return replace(view, goods=turn.goods, demands=turn.demands, players=players, cards=turn.cards)
