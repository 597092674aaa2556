"""How well a style explains a turn that somebody has played."""

from math import exp

from haulage.bots.logistico.kernel.compiling import entry, merged
from haulage.bots.logistico.kernel.layout import NONE, VEHICLES, Board, Ending, Position, Search
from haulage.bots.logistico.kernel.rules import DO, UNDO, run_errands


@merged
def _leads_to(
    board: Board, before: Position, after: Position, search: Search, ending: Ending
) -> bool:
    seat = before.seat
    if ending.stop != after.places[seat, before.vehicle]:
        return False
    run_errands(before, search, ending.node, DO)
    same = True
    for area in range(board.areas):
        same &= before.demands[area] == after.demands[area]
        same &= before.goods[area] == after.goods[area]
    for vehicle in range(VEHICLES if ending.stop != NONE else 0):
        same &= before.cargo[seat, vehicle] == after.cargo[seat, vehicle]
    run_errands(before, search, ending.node, UNDO)
    return same


@entry
def chance_of(
    board: Board, before: Position, after: Position, search: Search, spread: float
) -> float:
    """The chance of a turn among the search's endings, for a player who errs by about `spread`."""
    best = search.endings[0].worth
    for index in range(search.ending_count):
        best = max(best, search.endings[index].worth)
    played = total = 0.0
    for index in range(search.ending_count):
        appeal = exp((search.endings[index].worth - best) / spread)
        total += appeal
        played += appeal * _leads_to(board, before, after, search, search.endings[index])
    return played / total
