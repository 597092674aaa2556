"""The question "How do I make this happen?": a search for a change, and its confirmation."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import takewhile

from haulage.core.words import known_name
from haulage.lab.question import Answer
from haulage.lab.report import FEWEST_GAMES
from haulage.lab.runner import Runner
from haulage.lab.search.trials import NO_CHANGE, Change, Trial
from haulage.lab.search.tuning import Play, Tuning
from haulage.lab.study import Brief, Demand, Rows
from haulage.lab.talathen.goals.goals import GOALS, next_round_with
from haulage.lab.talathen.goals.movable import Movable, movable, remedy_for
from haulage.lab.talathen.goals.report import answer_of
from haulage.lab.talathen.goals.result import Found, Fresh
from haulage.lab.talathen.measures import Measures
from haulage.lab.talathen.one_policy import study_of_one_policy
from haulage.lab.talathen.study import Campaigns
from haulage.lab.talathen.what_if import campaign_of, present_pack
from haulage.lab.tally import Row
from haulage.talathen.pack import Pack
from haulage.talathen.state import Phase

# Parts of the budget. With no change to check, that part goes to a search of all numbers.
# The confirmation may have all that is left.
FOR_SEARCHING, FOR_CHECKING = 0.6, 0.15
FIRST_SEEDS = 2 * FEWEST_GAMES  # of a confirmation. It doubles them until its outcome is sure.
HELPS = 0.5  # of the miss: what other numbers must bring it down to, to be named
FIRST_FRESH = 10**9  # the number of a campaign that no search comes to
STUDIES_KEPT = 32


@dataclass(frozen=True)
class _CutShort:
    """A study's rows, of campaigns that are played only up to the officers' actions of a round."""

    campaigns: Campaigns
    round: int

    def __call__(self, number: int) -> Row:
        campaigns = self.campaigns
        steps = takewhile(
            lambda step: next_round_with(Phase.COMMANDERS, step[1]) <= self.round,
            campaigns.steps(campaigns.policies[0], number),
        )
        return Measures(campaigns.start, campaigns.objective).row(steps)


@dataclass(frozen=True)
class _InTurn:
    """The same games of each study in turn, so that a batch that is cut short has them in pairs."""

    studies: Sequence[Rows]

    def __call__(self, place: int) -> Row:
        number, which = divmod(place, len(self.studies))
        return self.studies[which](number)


def _by_seed(changes: Sequence[Change], fresh: Fresh) -> Callable[[Row], None]:
    """A taker of the rows of `_InTurn`, which hands them on when a seed has them all."""
    rows: dict[Change, Row] = {}

    def take(row: Row) -> None:
        rows[changes[len(rows)]] = row
        if len(rows) == len(changes):
            fresh.add(rows)
            rows.clear()

    return take


class Search:
    """`games` is the budget of campaigns in all. With none, or no keys, the goal's own are used."""

    def __init__(
        self, brief: Brief[Pack], games: int | None, goal_key: str, movable_keys: Sequence[str] = ()
    ) -> None:
        self._goal_key = known_name(goal_key, GOALS, "goal")
        self._goal = goal = GOALS[self._goal_key]
        self.games = games or goal.games
        if goal.needs_requests and brief.demand is None:
            brief = replace(brief, demand=Demand())
        self._brief = brief
        self._study = lru_cache(STUDIES_KEPT)(self._new_study)
        self._numbers = movable(present_pack(campaign_of(brief)))
        self._conditions = goal.conditions(self._study(NO_CHANGE))
        usual = [key for key in goal.usual if key in self._numbers]
        keys = [known_name(key, self._numbers, "number") for key in movable_keys] or usual
        # In the list's order, so that the answer does not depend on how they were named.
        self._moving = {key: each for key, each in self._numbers.items() if key in keys}

    def answer(self, runner: Runner, /) -> Answer | None:
        tuning = Tuning(self._conditions, self._player, runner, self.games)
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

    def _player(self, change: Change) -> Play:
        campaigns, round = self._study(change), self._goal.decided_in
        return Rows(campaigns) if round is None else _CutShort(campaigns, round)

    def _helpful(self, tuning: Tuning) -> list[Movable]:
        """The other numbers in a change that comes much nearer, if a short search finds one."""
        tuning.run(self._numbers, tuning.spent + FOR_CHECKING)
        wider = tuning.best(self._numbers)
        if wider.miss > HELPS * tuning.best(self._moving).miss:
            return []
        others = dict(wider.change).keys() - self._moving.keys()
        return [number for key, number in self._numbers.items() if key in others]

    def _confirm(self, best: Trial, tuning: Tuning, runner: Runner) -> Fresh:
        """Play the best change and the unchanged pack, on seeds that the search has not seen."""
        fresh, room = Fresh(best.change, self._conditions, self._goal), self.games - tuning.games
        while (changes := fresh.due) and not runner.over:
            seeds = min(max(FIRST_SEEDS, fresh.games), (room - fresh.played) // len(changes))
            if not seeds:
                break
            games = seeds * len(changes)
            batch = _InTurn([Rows(self._study(c), FIRST_FRESH + fresh.games) for c in changes])
            share = (1 - tuning.spent) * games / room
            runner.gather(batch, games, share, _by_seed(changes, fresh), fewest=games)
        return fresh

    def _new_study(self, change: Change) -> Campaigns:
        return study_of_one_policy(self._brief.what_if(*remedy_for(change, self._numbers).settings))
