"""Bots for Logistico. A bot is a function from a seat's view, and a seed, to a move."""

from haulage.bots.logistico.search import greedy
from haulage.bots.logistico.wander import random

__all__ = ["greedy", "random"]
