"""The bots that search."""

from haulage.bots.logistico import styles
from haulage.bots.logistico.playouts import rank
from haulage.bots.logistico.searcher import Searcher
from haulage.logistico.notation import Move
from haulage.logistico.view import View

EXPERT_CANDIDATES = 20
EXPERT_ALIKE = 3
EXPERT_PLAYOUTS = 400
HOPELESS = 0.6  # of a delivery's income: a turn valued so far below the best is not played out


def gentle(view: View, seed: int = 0) -> Move:
    """Do one short job at a time, and not always the best."""
    return Searcher(view, seed).best_move(styles.GENTLE)


def greedy(view: View, seed: int = 0) -> Move:
    """Take this turn's best profit, allowing for the cargo's worth, distance and storage."""
    return Searcher(view, seed).best_move(styles.GREEDY)


def planner(view: View, seed: int = 0) -> Move:
    """Weigh bonus cards, relays, the next jobs and the rivals, by the fitted valuation."""
    return Searcher(view, seed).best_move(styles.PLANNER)


def expert(view: View, seed: int = 0) -> Move:
    """Play the best turns out to the end of the next round, against guessed cards."""
    searcher = Searcher(view, seed)
    candidates = searcher.choices(styles.WIDE, EXPERT_CANDIDATES, EXPERT_ALIKE)
    least = candidates[0].worth - HOPELESS * view.income.delivery
    hopeful = [candidate for candidate in candidates if candidate.worth >= least]
    [best] = rank(searcher, hopeful, EXPERT_PLAYOUTS * len(hopeful) // EXPERT_CANDIDATES)
    return best.move
