"""A turn that the review names, beside the better one."""

from typing import NamedTuple

from haulage.bots.logistico.reasons import told_of
from haulage.logistico import View
from haulage.logistico.events import turn_of
from haulage.logistico.narration import phrases
from haulage.logistico.notation import parse_move
from haulage.logistico.pieces import Vehicle
from haulage.logistico.steps import stages_of
from haulage.logistico.view import own_turn
from haulage.table.play.logistico.extras import CostlyTurn
from haulage.table.play.logistico.view import GameView


class Told(NamedTuple):
    """A turn in words."""

    phrases: list[str]
    profit: int


class Compared(NamedTuple):
    vehicle: Vehicle
    played: Told
    better: Told
    reason: str  # for the better turn
    following: CostlyTurn | None  # the same seat's next costliest


def costly_turn(game: GameView, mistake: CostlyTurn) -> Compared:
    view, taken = game.with_cards_at(mistake.move), turn_of(game.log[mistake.move])
    own = [each for each in game.review or () if each.seat == mistake.seat]
    return Compared(
        taken.vehicle,
        played=_told(view, str(taken.move)),
        better=_told(view, mistake.better.move),
        reason=told_of(view.players[mistake.seat].name, mistake.better.reason),
        following=next(iter(own[own.index(mistake) + 1 :]), None),
    )


def _told(view: View, move: str) -> Told:
    stages = stages_of(own_turn(view), parse_move(move).steps)
    return Told(phrases(stages), stages[-1].profit)
