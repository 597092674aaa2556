"""Hints for the turn that is due, and a review of the turns that were played."""

from collections.abc import Generator
from dataclasses import dataclass
from statistics import fmean

from haulage.bots.logistico import styles
from haulage.bots.logistico.kernel.layout import Position
from haulage.bots.logistico.playouts import rank
from haulage.bots.logistico.reasons import reason
from haulage.bots.logistico.searcher import Candidate, Searcher
from haulage.core.refusal import Refusal
from haulage.logistico.events import turns_taken
from haulage.logistico.game import Game
from haulage.logistico.notation import Move
from haulage.logistico.pieces import Vehicle
from haulage.logistico.view import View

MOST_HINTS = 3
HINT_CANDIDATES = 12
HINT_PLAYOUTS = 300
STILL_GOOD = 0.4  # of a delivery's income, below the best hint

MOST_MISTAKES = 3
SUSPECTS = 5  # of a seat's turns get a second look
ALTERNATIVES = 4
FIRST_LOOK, SECOND_LOOK = range(5), range(5, 45)  # guesses
LEAST_LOSS = 2  # Logi; less is within the noise of the playouts


@dataclass(frozen=True, slots=True)
class Hint:
    move: Move
    profit: int
    reason: str  # such as "loads grey for your bonus card at Lantern Point next round"


@dataclass(frozen=True, slots=True)
class Mistake:
    number: int  # of the move, from 0: `game.view(seat, played=number)` is what the player saw
    round: int
    vehicle: Vehicle
    played: Move
    better: Hint
    loss: int  # about how many Logi, against the average rival


def hints(view: View, seed: int = 0) -> list[Hint]:
    """One to three good turns, the best first. No two do the same, or have the same reason."""
    searcher = Searcher(view, seed)
    explained: dict[Move, Hint] = {}
    distinct: dict[str, Candidate] = {}
    # Before the playouts, which overwrite the survey that the plans come from.
    for candidate in searcher.candidates(styles.WIDE, HINT_CANDIDATES, alike=1):
        hint = explained[candidate.move] = _hint(view, searcher, candidate)
        distinct.setdefault(hint.reason, candidate)
    ranked = rank(searcher, list(distinct.values()), HINT_PLAYOUTS, keep=MOST_HINTS)
    least = ranked[0][0] - STILL_GOOD * view.income.delivery
    return [explained[candidate.move] for merit, candidate in ranked if merit >= least]


def review(game: Game, seed: int = 0) -> list[list[Mistake]]:
    """Each seat's three costliest turns at most, judged on what that seat knew."""
    steps = review_steps(game, seed)
    while True:
        try:
            next(steps)
        except StopIteration as end:
            mistakes: list[list[Mistake]] = end.value
            return mistakes


def review_steps(game: Game, seed: int = 0) -> Generator[None, None, list[list[Mistake]]]:
    """`review`, with a pause after each look at a position, so that it can be stopped."""
    if not game.over:
        raise Refusal("A game is reviewed once it is over: until then, that would show the cards.")
    by_seat = []
    for seat in range(len(game.names)):
        by_seat.append((yield from _mistakes(game, seat, seed)))
    return by_seat


def _mistakes(game: Game, seat: int, seed: int) -> Generator[None, None, list[Mistake]]:
    """One seat's mistakes, from a first look at each turn and a second look at the worst.

    The second has fresh guesses, since the worst of many first looks is partly luck.
    """
    suspects = []
    for number, turn in enumerate(turns_taken(game.log())):
        if turn.seat == seat:
            loss, better = _first_look(game.view(seat, played=number), turn.move, seed)
            if loss > 0:
                suspects.append((loss, number, turn.move, better))
            yield
    mistakes = []
    for _, number, played, better in sorted(suspects, key=lambda each: -each[0])[:SUSPECTS]:
        view = game.view(seat, played=number)
        searcher = Searcher(view, seed)
        loss = _mean_lead(searcher, searcher.after(better.move), SECOND_LOOK)
        loss -= _mean_lead(searcher, searcher.after(played), SECOND_LOOK)
        if view.due and loss >= LEAST_LOSS:
            mistakes.append(
                Mistake(number, view.round, view.due.vehicle, played, better, round(loss))
            )
        yield
    return sorted(mistakes, key=lambda mistake: -mistake.loss)[:MOST_MISTAKES]


def _first_look(view: View, played: Move, seed: int) -> tuple[float, Hint]:
    """What a move seems to lose against the best other turn, and that turn."""
    searcher = Searcher(view, seed)
    others = searcher.candidates(styles.WIDE, ALTERNATIVES, alike=1)
    explained = [_hint(view, searcher, other) for other in others]
    leads = [_mean_lead(searcher, other.after, FIRST_LOOK) for other in others]
    loss = max(leads) - _mean_lead(searcher, searcher.after(played), FIRST_LOOK)
    return loss, explained[leads.index(max(leads))]


def _mean_lead(searcher: Searcher, after: Position, guesses: range) -> float:
    outcomes = [searcher.play_out(after, searcher.guess(number)).standings for number in guesses]
    standings = [fmean(column) for column in zip(*outcomes, strict=True)]
    return standings.pop(searcher.seat) - fmean(standings)


def _hint(view: View, searcher: Searcher, candidate: Candidate) -> Hint:
    plans = list(searcher.plans(candidate.after))
    return Hint(candidate.move, candidate.profit, reason(view, candidate.move, plans))
