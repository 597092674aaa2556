"""Finding puzzles: positions whose best turn is clearly better than any that moves other goods."""

from bisect import bisect
from collections.abc import Sequence
from enum import IntEnum
from statistics import fmean
from typing import NamedTuple

from haulage.bots.logistico import styles
from haulage.bots.logistico.judge import Gap, Judge
from haulage.bots.logistico.levels import greedy
from haulage.bots.logistico.preview import preview
from haulage.bots.logistico.searcher import Choice, Searcher
from haulage.logistico.notation import Give, Load, Move, Take, Unload
from haulage.logistico.view import View

CHOICES = 12
FEWEST_CHOICES = 3  # with fewer, a turn is as good as forced
RUNNERS_UP = 2
RANKING = 144  # playouts, among all the choices
CHECKING = 64  # fresh guesses for each of the best, since whatever was picked has had luck
MARGIN = 4  # Logi of lead
SURE_MARGIN = 3  # what must be left of it, two standard errors down
GLANCE, LEAST_WORTH_AHEAD = range(12), 2  # guesses, and Logi by the valuation
OFTEN = 0.25  # of the playouts
LEAST_POINTS = (3, 5)  # of a medium puzzle, and of a hard one


class Grade(IntEnum):
    EASY = 0
    MEDIUM = 1
    HARD = 2


class Puzzle(NamedTuple):
    view: View
    answer: Move
    grade: Grade


class Contest(NamedTuple):
    """The best of some turns, and its gap to the nearest of the others."""

    best: Move
    second: Move
    gap: Gap


def find_puzzle(view: View, seed: int = 0) -> Puzzle | None:
    """The puzzle in the turn that is due, if there is one."""
    judge, guesses = Judge(view, seed), _fresh_guesses(effort=1)
    choices = distinct_choices(judge)
    if len(choices) < FEWEST_CHOICES:
        return None
    best, second, gap = contest(judge, choices)
    if gap.mean < MARGIN or gap.mean - 2 * gap.error < SURE_MARGIN or not _errands(best):
        return None
    if judge.decided(best, second, guesses) or _moves_the_end(judge, best, second, guesses):
        return None
    return Puzzle(view, best, _grade(view, best, choices))


def likely_grade(view: View, seed: int = 0) -> Grade | None:
    """The grade of a puzzle of several errands, if a glance suspects one. It misses some."""
    if not _stands_out(Searcher(view, seed).choices(styles.PLANNER, FEWEST_CHOICES, alike=1)):
        return None
    judge = Judge(view, seed)
    if not _stands_out(choices := distinct_choices(judge)):
        return None
    best, second = choices[0].move, choices[1].move
    if judge.gap(best, second, GLANCE).mean < MARGIN or _moves_the_end(judge, best, second, GLANCE):
        return None
    return None if judge.decided(best, second, GLANCE) else _grade(view, best, choices)


def distinct_choices(judge: Judge) -> list[Choice]:
    """The search's best turns, of which no two leave the same goods in the same places."""
    choices: list[Choice] = []
    for choice in judge.choices(CHOICES):
        if not any(same_goods(judge.view, choice.move, other.move) for other in choices):
            choices.append(choice)
    return choices


def contest(judge: Judge, choices: Sequence[Choice], effort: int = 1) -> Contest:
    """Rank two or more turns, and measure the winner's margin. `effort` multiplies the playouts."""
    best, *others = judge.best(choices, effort * RANKING, keep=1 + RUNNERS_UP)
    gaps = {other: judge.gap(best, other, _fresh_guesses(effort)) for other in others}
    second = min(gaps, key=lambda other: gaps[other].mean)
    return Contest(best, second, gaps[second])


def same_goods(view: View, move: Move, other: Move) -> bool:
    """Whether two turns differ at most in their way, its cost, and where they end."""
    return _goods_after(view, move) == _goods_after(view, other)


def _goods_after(view: View, move: Move) -> object:
    after = preview(view, move)
    return after.goods, after.demands, after.cards, [player.cargo for player in after.players]


def _fresh_guesses(effort: int) -> range:
    return range(effort * RANKING, effort * (RANKING + CHECKING))


def _errands(move: Move) -> int:
    """How many of a turn's steps handle a good."""
    return sum(isinstance(step, Load | Unload | Give | Take) for step in move.steps)


def _stands_out(choices: Sequence[Choice]) -> bool:
    """Whether the valuation alone puts a turn of several errands well ahead."""
    if len(choices) < FEWEST_CHOICES:
        return False
    first, second, *_ = choices
    return _errands(first.move) > 1 and first.worth - second.worth >= LEAST_WORTH_AHEAD


def _moves_the_end(judge: Judge, move: Move, other: Move, guesses: range) -> bool:
    """Whether the game often ends in one turn's playouts only, so that money meets an estimate."""
    pairs = zip(judge.outcomes(move, guesses), judge.outcomes(other, guesses), strict=True)
    return abs(fmean(one.over - another.over for one, another in pairs)) > OFTEN


def _grade(view: View, answer: Move, choices: Sequence[Choice]) -> Grade:
    """By points: one an errand, one if another turn pays more now, two if `greedy` misses it."""
    profits = {choice.move: choice.profit for choice in choices}
    outbid = profits[answer] < max(profits.values())
    missed = not same_goods(view, answer, greedy(view))
    return Grade(bisect(LEAST_POINTS, _errands(answer) + outbid + 2 * missed))
