"""A bot's move at a table, and who moves instead if it cannot."""

import logging

from haulage import bots, catalog
from haulage.bots.own.bot import Failure
from haulage.core.refusal import Refusal
from haulage.logistico.view import View, own_turn
from haulage.table.play.hosted_game import BotMove
from haulage.table.storage.viewer import Viewer

STAND_IN = "planner"  # for a person who misses the deadline, and a user's bot that fails

logger = logging.getLogger(__name__)


def bot_move(seat: Viewer, view: View, seed: int) -> BotMove:
    """The move of this seat's bot, or of the stand-in if the server has none of that name."""
    name = seat.bot
    if name in catalog.OWN_BOTS:
        return _own_move(name, view, seed, seat.token)
    return _built_in_move(name if name in catalog.BOTS else STAND_IN, view, seed)


def _built_in_move(name: str, view: View, seed: int) -> BotMove:
    try:
        return BotMove(str(catalog.bot(name)(view, seed)))
    except Refusal as refusal:
        return BotMove(str(bots.random(view, seed)), refusal.reason)


def _own_move(name: str, view: View, seed: int, token: str) -> BotMove:
    try:
        return BotMove(catalog.OWN_BOTS[name].move(view, seed, seat=token))
    except Failure as failure:
        move, excuse = _built_in_move(STAND_IN, view, seed)
        turn = own_turn(view)
        notice = (
            f"Round {view.round}: The {name} bot {failure.trouble}, "
            f"so the {'random' if excuse else STAND_IN} bot played "
            f"{turn.player.name}'s {turn.vehicle}."
        )
        logger.warning("%s", f"{notice} {failure.details}".rstrip())
        return BotMove(move, notice)
