"""Ranking turns by playing them out, with most of the effort spent on the best."""

from collections.abc import Sequence
from math import ceil, exp, log, log2, tanh

from haulage.bots.logistico.searcher import Candidate, Playout, Searcher

# Logi: a seat this far behind another is about a third as likely to win.
OPEN_RACE, FINISH = 6.0, 2.0
WIN, LEAD = 15.0, 0.5  # Together they make a Logi worth about 1 in a close game.
TRUST = 4.0  # how many playouts the valuation's own opinion is worth


def merit(playout: Playout, seat: int) -> float:
    """The chance of winning, and the lead too, so that a decided game is still played well."""
    lead = _lead(playout.standings, seat, OPEN_RACE)
    spread = FINISH if playout.over else OPEN_RACE
    chance = (1 + tanh(_lead(playout.standings, seat, spread) / (2 * spread))) / 2
    return WIN * chance + LEAD * lead


def _lead(standings: Sequence[float], seat: int, spread: float) -> float:
    """A seat's lead in Logi over its rivals. The better a rival stands, the more they count."""
    rivals = [standing for other, standing in enumerate(standings) if other != seat]
    best = max(rivals)
    threat = sum(exp((standing - best) / spread) for standing in rivals)
    return standings[seat] - best - spread * log(threat)


def rank(
    searcher: Searcher, candidates: Sequence[Candidate], playouts: int, keep: int = 1
) -> list[tuple[float, Candidate]]:
    """The best `keep`, each with its merit, by successive halving within so many playouts."""
    totals = {index: TRUST * candidate.worth for index, candidate in enumerate(candidates)}
    stages, played = max(1, ceil(log2(len(candidates) / keep))), 0
    for _ in range(stages if len(candidates) > 1 else 0):
        more = max(1, playouts // (stages * len(totals)))
        for guess in map(searcher.guess, range(played, played + more)):
            for index in totals:
                totals[index] += merit(
                    searcher.play_out(candidates[index].after, guess), searcher.seat
                )
        played += more
        ranked = sorted(totals, key=lambda index: -totals[index])
        totals = {index: totals[index] for index in ranked[: max(keep, ceil(len(ranked) / 2))]}
    return [(total / (played + TRUST), candidates[index]) for index, total in totals.items()]
