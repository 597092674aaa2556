"""The bots that search."""

from functools import partial
from typing import NamedTuple

from haulage.bots.logistico import styles
from haulage.bots.logistico.playouts import rank
from haulage.bots.logistico.rivals import infer
from haulage.bots.logistico.searcher import Searcher
from haulage.bots.logistico.styles import Settings
from haulage.logistico.notation import Move
from haulage.logistico.view import View


class Effort(NamedTuple):
    """How many turns a level plays out, how often and how far."""

    search: Settings
    choices: int
    alike: int  # of them, the most that differ only in where they end
    hopeless: float  # of a delivery's income: a turn valued so far below the best is left out
    playouts: int  # for each choice, on average. Each stage of the ranking takes at least one.
    turns: int  # of the seat's own, in a playout
    remembered: int  # of the game's last turns, from which it infers how its rivals play


SCOUT = Effort(styles.BROAD, choices=8, alike=2, hopeless=0.24, playouts=1, turns=3, remembered=0)
EXPERT = Effort(styles.WIDE, choices=20, alike=3, hopeless=0.5, playouts=9, turns=6, remembered=36)


def gentle(view: View, seed: int = 0) -> Move:
    """Do one short job at a time, and not always the best."""
    return Searcher(view, seed).best_move(styles.GENTLE)


def greedy(view: View, seed: int = 0) -> Move:
    """Take this turn's best profit, allowing for the cargo's worth, distance and storage."""
    return Searcher(view, seed).best_move(styles.GREEDY)


def planner(view: View, seed: int = 0) -> Move:
    """Weigh bonus cards, relays, the next jobs and the rivals, by the fitted valuation."""
    return Searcher(view, seed).best_move(styles.PLANNER)


def scout(view: View, seed: int = 0) -> Move:
    """Try the best few turns out, a round ahead."""
    return best_in_playouts(view, seed, SCOUT)


def expert(view: View, seed: int = 0) -> Move:
    """Play the best turns out for two rounds, against rivals who play as they have so far."""
    return best_in_playouts(view, seed, EXPERT)


def best_in_playouts(view: View, seed: int, effort: Effort) -> Move:
    searcher = Searcher(view, seed)
    choices = searcher.choices(effort.search, effort.choices, effort.alike)
    least = choices[0].worth - effort.hopeless * view.income.delivery
    hopeful = [choice for choice in choices if choice.worth >= least]
    if len(hopeful) > 1 and effort.remembered:
        searcher.believe(infer(view, effort.remembered))
    score = partial(searcher.verdict, turns=effort.turns)
    [best] = rank(score, hopeful, effort.playouts * len(hopeful))
    return best.move
