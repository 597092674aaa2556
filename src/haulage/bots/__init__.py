"""Bots for Logistico. A bot is a function from a seat's view, and a seed, to a move."""

from haulage.bots.logistico.advice import Hint, Rating, hints, rate
from haulage.bots.logistico.levels import expert, gentle, greedy, planner, scout
from haulage.bots.logistico.library import Candidate, candidates, playout
from haulage.bots.logistico.preview import preview
from haulage.bots.logistico.random_play import random
from haulage.bots.logistico.reviews import Mistake, review
from haulage.bots.logistico.warmup import is_ready, warm_up

__all__ = [
    "Candidate",
    "Hint",
    "Mistake",
    "Rating",
    "candidates",
    "expert",
    "gentle",
    "greedy",
    "hints",
    "is_ready",
    "planner",
    "playout",
    "preview",
    "random",
    "rate",
    "review",
    "scout",
    "warm_up",
]
