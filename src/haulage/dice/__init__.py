"""Narrative dice: pools as people type them, rolls, and exact odds."""

from haulage.dice.exact import Odds, Outcome, odds
from haulage.dice.pool import Pool
from haulage.dice.rolling import roll
from haulage.dice.symbols import Roll

__all__ = ["Odds", "Outcome", "Pool", "Roll", "odds", "roll"]
