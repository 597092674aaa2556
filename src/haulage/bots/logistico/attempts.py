"""Judging an attempt at a position whose best turn is known, and explaining that turn."""

from enum import StrEnum
from typing import NamedTuple

from haulage.bots.logistico.advice import Hint, hint_for, rate_against
from haulage.bots.logistico.judge import Judge
from haulage.bots.logistico.preview import preview
from haulage.bots.logistico.puzzles import MARGIN, same_goods
from haulage.bots.logistico.searcher import Choice, Searcher
from haulage.bots.logistico.values import Value
from haulage.logistico.notation import Move
from haulage.logistico.view import View

SEED = 1  # No review's and no finder's, whose picks have had luck with their own.
GUESSES = range(96)
LEAST_LOSS = 3  # Logi; a turn that loses less is about as good


class Mark(StrEnum):
    BEST = "best"  # It leaves the table as the answer does.
    GOOD = "good"
    NEAR = "near"  # It moves the answer's goods, and loses by its way or by where it ends.
    WORSE = "worse"
    PLAYED = "played"  # It leaves the table as the game's costly turn did.

    @property
    def right(self) -> bool:
        return self in (Mark.BEST, Mark.GOOD)


class Verdict(NamedTuple):
    mark: Mark
    shortfall: Value = Value()  # the attempt's value over the answer's, if it is less


def judge_attempt(view: View, answer: Move, move: Move, played: Move | None = None) -> Verdict:
    """How a turn compares with the answer. `played` is a turn that a review has found costly."""
    after = preview(view, move)
    if after == preview(view, answer):
        return Verdict(Mark.BEST)
    if played and after == preview(view, played):  # The review has said what that one loses.
        return Verdict(Mark.PLAYED)
    judge = Judge(view, SEED)
    rating = rate_against(judge, move, _hint(judge, answer), GUESSES)
    alike = same_goods(view, move, answer)
    # Who finds the goods has found the answer, unless the played turn had them too.
    found = alike and not (played and same_goods(view, played, answer))
    if rating.loss < (MARGIN if found else LEAST_LOSS) or not rating.clear:
        return Verdict(Mark.GOOD, rating.shortfall)
    return Verdict(Mark.NEAR if alike else Mark.WORSE, rating.shortfall)


def explain(view: View, answer: Move) -> Hint:
    """The answer with its reason and its value, on the guesses that judge the attempts."""
    return _hint(Judge(view, SEED), answer)


def _hint(judge: Judge, move: Move) -> Hint:
    searcher = Searcher(judge.view, SEED)
    after = searcher.after(move)
    profit = int(after.money[searcher.seat]) - judge.view.players[searcher.seat].money
    return hint_for(judge, Choice(move, profit, profit, after), GUESSES)
