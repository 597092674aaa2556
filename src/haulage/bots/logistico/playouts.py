"""Ranking turns by playing them out, with most of the effort spent on the best."""

from collections.abc import Callable, Sequence
from math import ceil, log2

from haulage.bots.logistico.kernel.layout import Position
from haulage.bots.logistico.searcher import Choice

Score = Callable[[Position, int], float]  # the lead after a turn, with the guess of this number

TRUST = 1.0  # how many playouts the valuation's own opinion is worth


def lead(standings: Sequence[float], seat: int) -> float:
    """A seat's lead in Logi over its average rival."""
    return (standings[seat] * len(standings) - sum(standings)) / (len(standings) - 1)


def rank(score: Score, choices: Sequence[Choice], playouts: int, keep: int = 1) -> list[Choice]:
    """The best `keep`, best first, by successive halving within so many playouts."""
    totals = {index: TRUST * choice.worth for index, choice in enumerate(choices)}
    stages, played = max(1, ceil(log2(len(choices) / keep))), 0
    for _ in range(stages if len(choices) > 1 else 0):
        more = max(1, playouts // (stages * len(totals)))
        for number in range(played, played + more):
            for index in totals:
                totals[index] += score(choices[index].after, number)
        played += more
        ranked = sorted(totals, key=lambda index: -totals[index])
        totals = {index: totals[index] for index in ranked[: max(keep, ceil(len(ranked) / 2))]}
    return [choices[index] for index in totals]
