"""Ranking turns by playing them out, with most of the effort spent on the best."""

from collections.abc import Sequence
from math import ceil, exp, log, log2
from statistics import fmean

from haulage.bots.logistico.thinker import Candidate, Thinker

RIVALRY = 8.0  # Logi: a rival this far behind the leader is a third as much of a threat
TRUST = 4.0  # how many playouts the valuation's own opinion is worth


def lead(standings: Sequence[float], seat: int) -> float:
    """In Logi, over the rivals. The better a rival stands, the more they count."""
    rivals = [standing for other, standing in enumerate(standings) if other != seat]
    best = max(rivals)
    threat = fmean(exp((standing - best) / RIVALRY) for standing in rivals)
    return standings[seat] - best - RIVALRY * log(threat)


def rank(
    thinker: Thinker, candidates: Sequence[Candidate], playouts: int, keep: int = 1
) -> list[tuple[float, Candidate]]:
    """The best `keep`, each with its lead, by successive halving within so many playouts."""
    totals = {index: TRUST * candidate.worth for index, candidate in enumerate(candidates)}
    stages, played = max(1, ceil(log2(len(candidates) / keep))), 0
    for _ in range(stages if len(candidates) > 1 else 0):
        more = max(1, playouts // (stages * len(totals)))
        for guess in map(thinker.guess, range(played, played + more)):
            for index in totals:
                totals[index] += lead(
                    thinker.play_out(candidates[index].after, guess), thinker.seat
                )
        played += more
        ranked = sorted(totals, key=lambda index: -totals[index])
        totals = {index: totals[index] for index in ranked[: max(keep, ceil(len(ranked) / 2))]}
    return [(total / (played + TRUST), candidates[index]) for index, total in totals.items()]
