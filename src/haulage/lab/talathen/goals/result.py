"""What a search has found, and what its fresh campaigns make of that."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from haulage.lab.report import FEWEST_GAMES, Figure, level_of
from haulage.lab.search.trials import NO_CHANGE, Change, Condition, Trial
from haulage.lab.study import Brief, Measure
from haulage.lab.talathen.goals.goals import Goal
from haulage.lab.talathen.goals.movable import Movable
from haulage.lab.talathen.study import Campaigns
from haulage.lab.tally import Key, Ratio, Row, Tally
from haulage.talathen.pack import Pack

SIDE_EFFECTS = (
    Measure("worth", "the worth supplied"),
    Measure("final income", "the final income"),
    Measure("idle rounds", "the share of rounds with idle credits", share=True),
    Measure("captures", "the number of captures"),
)
SETTLED = 1.3  # of its interval, by which a figure must clear or miss the goal for that to be sure


class Outcome(StrEnum):
    REACHED = "reached"
    ALREADY = "met-already"
    UNREACHED = "not-reached"
    UNCONFIRMED = "not-confirmed"
    TOO_FEW = "too-few-games"


class SideEffect(NamedTuple):
    label: str
    before: Figure
    after: Figure
    difference: Figure


class Fresh:
    """Campaigns on seeds that the search has not seen, with the change and without it."""

    def __init__(self, change: Change, conditions: Sequence[Condition], goal: Goal) -> None:
        self._effects = [each for each in SIDE_EFFECTS if each.key != goal.measure]
        self.before, self.after = Trial(NO_CHANGE, conditions), Trial(change, conditions)
        self.played = 0  # campaigns in all
        self._tally = Tally()

    @property
    def due(self) -> list[Change]:
        """What the next seeds are to be played with. That is nothing, once the outcome is sure."""
        before, after = self.before, self.after
        if self.games >= FEWEST_GAMES and before.meets(SETTLED):
            return []
        if self.games < FEWEST_GAMES or before.may_meet(SETTLED):
            return list(dict.fromkeys([NO_CHANGE, after.change]))
        return [after.change] if after.may_meet(SETTLED) and not after.meets(SETTLED) else []

    def add(self, rows: Mapping[Change, Row]) -> None:
        """Count one seed's campaigns."""
        self.played += len(rows)
        self.after.add(after := rows[self.after.change])
        if (before := rows.get(NO_CHANGE)) is None:
            return
        self.before.add(before)
        row: dict[Key, float] = {}
        for key, label, _ in self._effects:
            old, new = _plain(before, key), _plain(after, key)
            row |= {("before", label): old, ("after", label): new, ("difference", label): new - old}
        self._tally.add(row)

    @property
    def games(self) -> int:
        return self.after.games

    @property
    def side_effects(self) -> list[SideEffect]:
        if not self.after.change or self.games < FEWEST_GAMES:
            return []
        mean = self._tally.mean
        return [
            SideEffect(
                label,
                level_of(self._tally, ("before", label), share),
                level_of(self._tally, ("after", label), share),
                Figure(mean(("difference", label), len(self._effects)), share, signed=True),
            )
            for _, label, share in self._effects
        ]


class Found(NamedTuple):
    goal_key: str
    brief: Brief[Pack]
    unchanged: Campaigns
    moving: Mapping[str, Movable]
    tried: Sequence[Trial]  # the nearest first
    best: Trial
    surveyed: bool  # whether each number was tried at both its ends
    helpful: Sequence[Movable]  # other numbers, with which a change came much nearer
    searched: int  # campaigns
    fresh: Fresh

    @property
    def outcome(self) -> Outcome:
        """Only the fresh campaigns can say that a goal is met."""
        if self.fresh.games < FEWEST_GAMES:
            return Outcome.TOO_FEW
        if not self.fresh.before.miss:
            return Outcome.ALREADY
        if not self.fresh.after.miss:
            return Outcome.REACHED
        if not self.best.miss:
            return Outcome.UNCONFIRMED
        hopeful = not self.tried[0].miss  # It met the goal at a first look, and got no second.
        return Outcome.UNREACHED if self.surveyed and not hopeful else Outcome.TOO_FEW

    @property
    def confirming(self) -> Trial:
        """The fresh campaigns that the answer speaks of."""
        return self.fresh.before if self.outcome is Outcome.ALREADY else self.fresh.after

    @property
    def games(self) -> int:
        return self.searched + self.fresh.played


def _plain(row: Row, key: Key) -> float:
    value = row.get(key, 0)
    return value.total / (value.per or 1) if isinstance(value, Ratio) else value
