"""The search as a library, for other people's bots."""

from dataclasses import dataclass

from haulage.bots.logistico import styles
from haulage.bots.logistico.searcher import Searcher
from haulage.logistico.notation import Move
from haulage.logistico.view import View

ALIKE = 3  # the most candidates that differ only in where they end


@dataclass(frozen=True, slots=True)
class Candidate:
    """A turn that the search proposes."""

    move: Move
    worth: float  # its profit, and the lead over the average rival that the valuation expects next
    profit: int


def candidates(view: View, n: int) -> list[Candidate]:
    """The search's best turns, the best first. There are `n` at most, and always one."""
    found = Searcher(view, 0).choices(styles.WIDE, n, ALIKE)
    return [Candidate(each.move, float(each.worth), each.profit) for each in found]
