"""Logistico, by Corné van Moorsel (Cwali, 2003)."""

from haulage.logistico.game import Game, load, new_game
from haulage.logistico.history import PastTurn
from haulage.logistico.notation import Move
from haulage.logistico.view import View

__all__ = ["Game", "Move", "PastTurn", "View", "load", "new_game"]
