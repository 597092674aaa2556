"""What a search has found, and what its fresh campaigns make of that."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from haulage.lab.report import FEWEST_GAMES, Figure
from haulage.lab.search.trials import NO_CHANGE, Change, Condition, Trial
from haulage.lab.study import Brief, Measure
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
    """Campaigns on seeds that the search has not seen, each played without and with the change."""

    def __init__(self, change: Change, conditions: Sequence[Condition]) -> None:
        self.before, self.after = Trial(NO_CHANGE, conditions), Trial(change, conditions)
        self._tally = Tally()

    def add(self, before: Row, after: Row) -> None:
        self.before.add(before)
        self.after.add(after)
        row: dict[Key, float] = {}
        for key, label, _ in SIDE_EFFECTS:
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
                Figure(mean(("before", label)), share),
                Figure(mean(("after", label)), share),
                Figure(mean(("difference", label), len(SIDE_EFFECTS)), share, signed=True),
            )
            for _, label, share in SIDE_EFFECTS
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
        """The verdict. Only the fresh campaigns can say that a goal is met."""
        if self.fresh.games < FEWEST_GAMES:
            return Outcome.TOO_FEW
        if not self.fresh.before.miss:
            return Outcome.ALREADY
        if not self.fresh.after.miss:
            return Outcome.REACHED
        if not self.best.miss:
            return Outcome.UNCONFIRMED
        return Outcome.UNREACHED if self.surveyed else Outcome.TOO_FEW

    @property
    def confirming(self) -> Trial:
        """The fresh campaigns that the answer speaks of."""
        return self.fresh.before if self.outcome is Outcome.ALREADY else self.fresh.after

    @property
    def games(self) -> int:
        return self.searched + self.fresh.games * (2 if self.best.change else 1)


def _plain(row: Row, key: Key) -> float:
    value = row.get(key, 0)
    return value.total / (value.per or 1) if isinstance(value, Ratio) else value
