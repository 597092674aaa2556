"""The question "How do I make this happen?": a search for a change, and its confirmation."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from haulage.core.refusal import Refusal
from haulage.core.words import known_name
from haulage.lab.question import Answer
from haulage.lab.runner import Runner
from haulage.lab.search.trials import NO_CHANGE, Change, Trial
from haulage.lab.search.tuning import Tuning
from haulage.lab.study import Brief, Demand, Rows
from haulage.lab.talathen.goals.goals import GOALS
from haulage.lab.talathen.goals.movable import Movable, movable, remedy_for
from haulage.lab.talathen.goals.report import answer_of
from haulage.lab.talathen.goals.result import Found, Fresh
from haulage.lab.talathen.study import Campaigns, study
from haulage.lab.talathen.what_if import campaign_of, present_pack
from haulage.lab.tally import Row
from haulage.talathen.pack import Pack

# Parts of the budget. With no change to check, that part goes to a search of all numbers.
FOR_SEARCHING, FOR_CHECKING, FOR_CONFIRMING = 0.6, 0.15, 0.25
HELPS = 0.5  # of the miss: what other numbers must bring it down to, to be named
FIRST_FRESH = 10**9  # the number of a campaign that no search comes to
STUDIES_KEPT = 32


@dataclass(frozen=True)
class _InTurn:
    """The same games of each study in turn, so that a batch that is cut short has them in pairs."""

    studies: Sequence[Rows]

    def __call__(self, place: int) -> Row:
        number, which = divmod(place, len(self.studies))
        return self.studies[which](number)


class Search:
    """`games` is the budget of campaigns in all. With no keys, the goal's usual numbers move."""

    def __init__(
        self, brief: Brief[Pack], games: int, goal_key: str, movable_keys: Sequence[str] = ()
    ) -> None:
        self.games, self._goal_key = games, known_name(goal_key, GOALS, "goal")
        goal = GOALS[goal_key]
        if goal.needs_requests and brief.demand is None:
            brief = replace(brief, demand=Demand())
        self._brief = brief
        self._study = lru_cache(STUDIES_KEPT)(self._new_study)
        self._numbers = movable(present_pack(campaign_of(brief)))
        if len(self._study(NO_CHANGE).policies) > 1:
            raise Refusal("A search is played by one policy.")
        self._conditions = goal.conditions(self._study(NO_CHANGE))
        usual = [key for key in goal.usual if key in self._numbers]
        keys = [known_name(key, self._numbers, "number") for key in movable_keys] or usual
        # In the list's order, so that the answer does not depend on how they were named.
        self._moving = {key: each for key, each in self._numbers.items() if key in keys}

    def answer(self, runner: Runner, /) -> Answer | None:
        tuning = Tuning(self._conditions, lambda c: Rows(self._study(c)), runner, self.games)
        tuning.run(self._moving, FOR_SEARCHING)
        if not tuning.games:
            return None
        helpful: list[Movable] = []
        if tuning.best(self._moving).miss:
            helpful = self._helpful(tuning)
        else:
            tuning.check_best(self._moving, FOR_SEARCHING + FOR_CHECKING)
        best = tuning.best(self._moving)
        found = Found(
            self._goal_key,
            self._brief,
            self._study(NO_CHANGE),
            self._moving,
            tuning.ranked(self._moving),
            best,
            tuning.has_surveyed(self._moving),
            helpful,
            tuning.games,
            self._confirm(best, tuning, runner),
        )
        return answer_of(found)

    def _helpful(self, tuning: Tuning) -> list[Movable]:
        """The other numbers in a change that comes much nearer, if a short search finds one."""
        tuning.run(self._numbers, tuning.spent + FOR_CHECKING)
        wider = tuning.best(self._numbers)
        if wider.miss > HELPS * tuning.best(self._moving).miss:
            return []
        others = dict(wider.change).keys() - self._moving.keys()
        return [number for key, number in self._numbers.items() if key in others]

    def _confirm(self, best: Trial, tuning: Tuning, runner: Runner) -> Fresh:
        """Play the unchanged pack and the best change, on seeds that the search has not seen."""
        fresh = Fresh(best.change, self._conditions)
        changes = list(dict.fromkeys([NO_CHANGE, best.change]))
        batch = _InTurn([Rows(self._study(change), FIRST_FRESH) for change in changes])
        rows: list[Row] = []

        def take(row: Row) -> None:
            rows.append(row)
            if len(rows) == len(changes):
                fresh.add(rows[0], rows[-1])
                rows.clear()

        if each := int(FOR_CONFIRMING * self.games / 2):
            runner.gather(batch, each * len(changes), 1 - tuning.spent, take)
        return fresh

    def _new_study(self, change: Change) -> Campaigns:
        return study(self._brief.what_if(*remedy_for(change, self._numbers).settings))
