"""Inferring how each rival plays, from the turns that everybody has seen."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from haulage.bots.logistico import styles
from haulage.bots.logistico.encoding import encoding_of
from haulage.bots.logistico.kernel.layout import Position, Search
from haulage.bots.logistico.styles import Settings, style_of
from haulage.bots.logistico.warmup import load_kernel
from haulage.bots.logistico.weights import fitted_weights
from haulage.logistico.view import View

UNEXPLAINED = 0.02  # the chance of any one turn that a player makes for no reason that we know

Beliefs = dict[int, list[float]]  # for each rival, the chance of each of the `MANNERS`


class Manner(NamedTuple):
    """A way to play."""

    prior: float
    judges_as: str  # a key of `SEARCHES`
    spread: float  # Logi: a turn this much worse is a third as likely
    lapses: float  # the share of turns that it does not explain
    settings: Settings  # that play like it


SEARCHES = {
    "planner": {**styles.PLANNER, "noise": 0},
    "greedy": {**styles.GREEDY, "noise": 0, "shortlist": 12},
    "gentle": {**styles.GENTLE, "noise": 0},
}
MANNERS = [
    Manner(0.3, "planner", 0.6, 0.2, styles.PLAYOUT),
    Manner(0.1, "planner", 2.0, 0.35, {**styles.PLANNER, "noise": 5}),
    Manner(0.25, "greedy", 0.1, 0.15, styles.GREEDY),
    Manner(0.2, "greedy", 1.5, 0.3, {**styles.GREEDY, "noise": 4, "shortlist": 8, "slack": 0.5}),
    Manner(0.1, "gentle", 1.5, 0.2, styles.GENTLE),
    Manner(0.05, "gentle", 5.0, 0.85, {**styles.GENTLE, "errands": 1, "noise": 20}),
]


def infer(view: View, remembered: int) -> Beliefs:
    """Weigh each manner by how likely it makes the game's last turns, which is Bayes's rule."""
    odds = [[manner.prior for manner in MANNERS] for _ in view.players]
    kernel, board, search = load_kernel(), encoding_of(view.pack).board, Search.new()
    searches = {name: style_of(settings) for name, settings in SEARCHES.items()}
    for before, after in pairwise(_positions(view, remembered)):
        if before.seat == view.seat:
            continue
        for name, style in searches.items():
            kernel.choose(board, before, style, fitted_weights(), search)
            for number, manner in enumerate(MANNERS):
                if manner.judges_as == name:
                    chance = kernel.chance_of(board, before, after, search, manner.spread)
                    odds[before.seat][number] *= chance + manner.lapses * (UNEXPLAINED - chance)
    rivals = (seat for seat in range(len(odds)) if seat != view.seat)
    return {seat: [each / sum(odds[seat]) for each in odds[seat]] for seat in rivals}


def _positions(view: View, remembered: int) -> Iterator[Position]:
    """The last few positions, each with the cards that its mover has used then or since."""
    encoding, turns = encoding_of(view.pack), view.history[-remembered:]
    for number, turn in enumerate(turns):
        held = [card for later in turns[number:] if later.seat == turn.seat for card in later.spent]
        yield encoding.position(turn.before, {turn.seat: held})
    yield encoding.position(view, {})
