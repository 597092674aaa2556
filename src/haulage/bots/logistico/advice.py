"""Hints for the turn that is due, and the rating of a player's own turn beside them."""

from collections.abc import Generator
from dataclasses import dataclass, field

from haulage.bots.logistico.judge import Judge
from haulage.bots.logistico.pausing import finish
from haulage.bots.logistico.preview import preview
from haulage.bots.logistico.searcher import Choice
from haulage.bots.logistico.values import CLEAR, Value
from haulage.logistico.notation import Move, parse_move
from haulage.logistico.view import View, require_unplayed_turn

MOST_HINTS = 3
HINT_CHOICES = 12
HINT_PLAYOUTS = 240
# Fresh guesses, since whatever was picked as the best has had luck with the earlier ones.
VALUING = range(HINT_PLAYOUTS, HINT_PLAYOUTS + 64)
STILL_GOOD = 0.4  # of a delivery's income, below the best hint
STILL_GOOD_AT_THE_END = 3  # Logi; the last round's income is large, and its values are nearly exact


@dataclass(frozen=True, slots=True)
class Hint:
    """A good turn, and why."""

    move: Move
    profit: int
    reason: str  # such as "loads grey for your bonus card at Lantern Point next round"
    # Over standing still. Hints of one turn are equal, though each seed values it differently.
    value: Value = field(default_factory=Value, repr=False, compare=False)


@dataclass(frozen=True, slots=True)
class Rating:
    """A move against the best turn found."""

    loss: int  # Logi of lead over the average rival
    error: float  # the standard error of the loss
    better: Hint | None  # None if nothing was lost
    value: Value  # the move's own, over standing still
    shortfall: Value  # the move's over the better turn's, so its total is minus the loss

    @property
    def clear(self) -> bool:
        """Whether the loss is too large to be the playouts' luck."""
        return self.loss > CLEAR * self.error


def hints(view: View, seed: int = 0) -> list[Hint]:
    """One to three good turns, the best first. No two do the same, or have the same reason."""
    return find_hints(Judge(view, seed))


def rate(view: View, move: Move | str, seed: int = 0) -> Rating:
    """How a move compares with the first of the `hints`. An illegal move raises a `Refusal`."""
    require_unplayed_turn(view)
    preview(view, move)
    judge = Judge(view, seed)
    return rate_against(judge, parse_move(str(move)), find_hints(judge)[0])


def find_hints(judge: Judge) -> list[Hint]:
    return finish(hint_steps(judge))


def hint_steps(judge: Judge) -> Generator[None, None, list[Hint]]:
    """The hints, with a pause after they are picked and after each is valued."""
    distinct: dict[tuple[str, ...], Choice] = {}  # by reason, in whatever order
    for choice in judge.choices(HINT_CHOICES):
        distinct.setdefault(tuple(sorted(judge.reason_phrases(choice))), choice)
    kept = judge.best(list(distinct.values()), HINT_PLAYOUTS, keep=MOST_HINTS)
    yield
    found = []
    for choice in distinct.values():
        if choice.move in kept:
            found.append(hint_for(judge, choice))
            yield
    found.sort(key=lambda hint: (-hint.value.total, kept.index(hint.move)))
    view = judge.view
    margin = STILL_GOOD_AT_THE_END if view.final else STILL_GOOD * view.income.delivery
    return [hint for hint in found if hint.value.total >= found[0].value.total - margin]


def hint_for(judge: Judge, choice: Choice, guesses: range = VALUING) -> Hint:
    return Hint(choice.move, choice.profit, judge.reason(choice), judge.value(choice.move, guesses))


def rate_against(judge: Judge, move: Move, best: Hint, guesses: range = VALUING) -> Rating:
    """Rate a move against a hint that was valued with the same seed and guesses."""
    value, comparison = judge.value(move, guesses), judge.compare(move, best.move, guesses)
    shortfall = comparison.difference
    if shortfall.total >= 0:
        return Rating(0, 0.0, None, value, Value())
    return Rating(-shortfall.total, comparison.error, best, value, shortfall)
