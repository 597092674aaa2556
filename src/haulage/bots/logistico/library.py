"""The search as a library, for other people's bots."""

from dataclasses import dataclass
from numbers import Integral

from haulage.bots.logistico import styles
from haulage.bots.logistico.searcher import Searcher, play_unrefereed
from haulage.core.chance import Chance
from haulage.core.refusal import Refusal
from haulage.logistico.game import Game, state_of
from haulage.logistico.notation import Move
from haulage.logistico.view import View, require_unplayed_turn

ALIKE = 3  # the most candidates that differ only in where they end


@dataclass(frozen=True, slots=True)
class Candidate:
    """A turn that the search proposes."""

    move: Move
    worth: float  # its profit, and the lead over the average rival that the valuation expects next
    profit: int


def candidates(view: View, n: int) -> list[Candidate]:
    """The search's best turns, the best first. There are `n` at most, and always one."""
    require_unplayed_turn(view)
    if not isinstance(n, Integral) or n < 1:
        raise Refusal(f"The number of candidates is a whole number, 1 or more, not {n!r}.")
    found = Searcher(view, 0).choices(styles.WIDE, n, ALIKE)
    return [Candidate(each.move, float(each.worth), each.profit) for each in found]


def playout(game: Game, seed: int = 0) -> list[int]:
    """Each seat's final money, after bots have played the game out. The game stays as it was."""
    if not isinstance(game, Game):
        kind = type(game).__name__
        raise Refusal(f"A playout needs a game, such as view.sample() gives, not {kind}.")
    state = state_of(game)
    if state.over:
        return [player.money for player in state.players]
    seats = [styles.PLAYOUT] * len(state.players)
    money, _ = play_unrefereed(state, seats, Chance.seeded(seed).number())
    return money
