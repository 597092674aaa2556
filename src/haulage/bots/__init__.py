"""Bots for Logistico. A bot is a function from a seat's view, and a seed, to a move."""

from haulage.bots.logistico.advice import Hint, Mistake, hints, review
from haulage.bots.logistico.levels import expert, gentle, greedy, planner
from haulage.bots.logistico.preview import preview
from haulage.bots.logistico.random_play import random
from haulage.bots.logistico.warmup import is_ready, warm_up

__all__ = [
    "Hint",
    "Mistake",
    "expert",
    "gentle",
    "greedy",
    "hints",
    "is_ready",
    "planner",
    "preview",
    "random",
    "review",
    "warm_up",
]
