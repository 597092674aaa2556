"""A turn being put together on a page. Each click may re-route it, so it never wastes an action."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from haulage.core.refusal import Refusal
from haulage.logistico.notation import Go, Step
from haulage.logistico.options import journeys, tried
from haulage.logistico.pieces import Vehicle
from haulage.logistico.steps import blocker, stages_of, take_step
from haulage.logistico.turn import Turn
from haulage.table.logistico.clicks import click


@dataclass(frozen=True)
class Draft:
    stages: list[Turn]  # at the start, and after each step
    obstacle: str = ""  # why the steps that were meant to follow cannot

    @classmethod
    def of(cls, start: Turn, steps: Iterable[Step]) -> "Draft":
        """The draft of as many steps as still hold, since others may have moved meanwhile."""
        stages = [start]
        try:
            for step in steps:
                stages.append(take_step(stages[-1], step))
        except Refusal as refusal:
            return cls(stages, refusal.reason)
        return cls(stages)

    @property
    def turn(self) -> Turn:
        return self.stages[-1]

    @property
    def reopened(self) -> "Draft":
        """The draft without the sale or the rest that ends it, so that a click can add to it."""
        return Draft(self.stages[:-1]) if self.turn.closed else self

    @property
    def last_stop(self) -> Turn:
        """The turn without the travel at its end, which the next click may replace."""
        return next(
            stage
            for stage in reversed(self.stages)
            if not (stage.steps and isinstance(stage.steps[-1], Go))
        )

    @property
    def next_action_cost(self) -> int | None:
        turn = self.turn
        if turn.closed or turn.actions >= turn.most_actions:
            return None
        return turn.rules.costs[turn.actions + 1] - turn.cost

    def after(self, target: str) -> "Draft":
        start = self.stages[0]
        return Draft(stages_of(start, self.reaching(target).steps))

    def reaching(self, target: str) -> Turn:
        """The cheapest turn that does this draft's work, and then what the click asks."""
        found, refusals = [], []
        for way in [self.turn] if target.startswith("step ") else self.ways:
            try:
                found.append(click(way, target))
            except Refusal as refusal:
                refusals.append(refusal)
        if not found:
            raise refusals[-1]
        return self.turn if found[0] is self.turn else min(found, key=_rank)

    def trips(self) -> dict[str, Turn]:
        """The turn after going to each other place in range."""
        arrivals = _best_by_place(far for way in self.ways for far in journeys(way))
        return {place: far for place, far in arrivals.items() if place != self.turn.place}

    @cached_property
    def ways(self) -> list[Turn]:
        """The draft, then the same work alone. A boat may have done it from other sea spaces."""
        if not self.turn.steps:
            return [self.turn]
        if self.turn.vehicle is not Vehicle.BOAT:
            return [self.turn, self.last_stop]
        ways = [self.stages[0]]
        for step in self.turn.steps:
            if not isinstance(step, Go):
                ways = list(_best_by_place(_doing(step, ways)).values())
        return [self.turn, *ways]


def _doing(step: Step, ways: list[Turn]) -> Iterator[Turn]:
    for way in ways:
        for arrival in journeys(way):
            yield from tried(arrival, [step])


def _best_by_place(turns: Iterable[Turn]) -> dict[str, Turn]:
    best: dict[str, Turn] = {}
    for turn in sorted(turns, key=_rank):
        best.setdefault(turn.place, turn)
    return best


def _rank(turn: Turn) -> tuple[bool, int, bool]:
    """Going out and back beats doing nothing, since that is how a boat or a truck stays put."""
    idle = not turn.steps and turn.vehicle is not Vehicle.PLANE
    return idle, turn.actions, blocker(turn, turn.place) is not None
