"""The bots that search."""

from functools import partial

from haulage.bots.logistico import styles
from haulage.bots.logistico.playouts import TRUST, rank
from haulage.bots.logistico.rivals import Beliefs, infer
from haulage.bots.logistico.searcher import Choice, Searcher
from haulage.logistico.notation import Move
from haulage.logistico.view import View, own_turn

SCOUT_CHOICES, SCOUT_ALIKE, SCOUT_TURNS = 8, 2, 3
EXPERT_CHOICES, EXPERT_ALIKE, EXPERT_TURNS = 20, 3, 6
EXPERT_PLAYOUTS = 8  # for each choice, on average
# Of a delivery's income: a turn valued so far below the best is not played out.
SCOUT_HOPELESS, EXPERT_HOPELESS = 0.3, 0.5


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
    """Play each of the best few turns out once, for a round."""
    searcher = Searcher(view, seed)
    choices = _hopeful(
        view, searcher.choices(styles.BROAD, SCOUT_CHOICES, SCOUT_ALIKE), SCOUT_HOPELESS
    )

    def merit(choice: Choice) -> float:
        return TRUST * choice.worth + searcher.verdict(choice.after, 0, SCOUT_TURNS)

    return (max(choices, key=merit) if len(choices) > 1 else choices[0]).move


def expert(view: View, seed: int = 0) -> Move:
    """Play the best turns out for two rounds, against rivals who play as they have so far."""
    own_turn(view)  # Refused first, since there is nothing to infer from a finished game.
    return expert_believing(view, seed, infer(view))


def expert_believing(view: View, seed: int, beliefs: Beliefs | None) -> Move:
    searcher = Searcher(view, seed, beliefs)
    choices = _hopeful(
        view, searcher.choices(styles.WIDE, EXPERT_CHOICES, EXPERT_ALIKE), EXPERT_HOPELESS
    )
    score = partial(searcher.verdict, turns=EXPERT_TURNS)
    [best] = rank(score, choices, EXPERT_PLAYOUTS * len(choices))
    return best.move


def _hopeful(view: View, choices: list[Choice], hopeless: float) -> list[Choice]:
    least = choices[0].worth - hopeless * view.income.delivery
    return [choice for choice in choices if choice.worth >= least]
