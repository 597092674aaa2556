"""The search for the smallest change that meets a goal. It knows nothing of any game.

Every change plays the same seeds. By turns, new changes get a few games each, and the promising
ones are brought to four times what they have, until one has enough to be believed. From then on,
only smaller ones are tried. What is picked out of many has been lucky, so the best plays as many
games again, and the caller still has to confirm it on other seeds.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import inf

from haulage.lab.runner import Runner
from haulage.lab.search.candidates import Candidates, Number, size
from haulage.lab.search.trials import NO_CHANGE, Change, Condition, Trial
from haulage.lab.tally import Row

Play = Callable[[int], Row]
Numbers = Mapping[str, Number]

# Parts of the budget. Of 1,200 games, a change gets 4, then 16 and then 60.
FIRST_LOOK, ENOUGH, FULL_TRIAL, BATCH = 1 / 300, 1 / 25, 1 / 20, 1 / 30
FEWEST = 4  # games for a first look
GROWTH = 4
MARGIN = 0.6  # of its interval, by which a figure must clear the goal to be likely to do so again
FOR_SIZE = 0.02  # added to a miss, so that a number that does nothing is not kept by luck
RECOVERY = 1.1  # of a budget that time has cut, after each batch that was finished


@dataclass(frozen=True)
class _Batch:
    """Games of several changes, so that the workers are not left waiting between them."""

    games: Sequence[tuple[Play, int]]

    def __call__(self, place: int) -> Row:
        play, number = self.games[place]
        return play(number)


class Tuning:
    """A search's trials so far. It can be run again, for longer or with more numbers."""

    def __init__(
        self,
        conditions: Sequence[Condition],
        player: Callable[[Change], Play],
        runner: Runner,
        games: int,
    ) -> None:
        self.spent = 0.0  # the part of the budget
        self._conditions, self._player, self._runner = conditions, player, runner
        self._cap = games
        self._budget: float = games  # or as many as the runner's time seems to allow
        self._trials: dict[Change, Trial] = {}

    @property
    def games(self) -> int:
        return sum(trial.games for trial in self._trials.values())

    def run(self, numbers: Numbers, until: float) -> None:
        """Search until that part of the budget is spent, or nothing is left to try."""
        if not self._trials:
            self._play([(NO_CHANGE, self._first_look)], max(until, 1 / self._budget))
        while True:
            deeper = self._play(self._promising(numbers), until)
            wider = self._play(self._untried(numbers), until)
            if not (deeper or wider):
                return

    def check_best(self, numbers: Numbers, until: float) -> None:
        """Give the best change a double trial, and then the next if it was only lucky."""
        while not (best := self.best(numbers)).miss:
            if self._play([(best.change, 2 * self._full_trial - best.games)], until):
                continue
            if best.meets(MARGIN) or not self._play(self._promising(numbers), until):
                return

    def ranked(self, numbers: Numbers) -> list[Trial]:
        """The trials that move only these numbers: first those that meet the goal, by size."""
        own = (t for t in self._trials.values() if all(key in numbers for key, _ in t.change))

        def rank(trial: Trial) -> tuple[bool, float]:
            miss = trial.miss
            return miss > 0, miss + FOR_SIZE * size(trial.change, numbers)

        return sorted(own, key=rank)

    def best(self, numbers: Numbers) -> Trial:
        """The smallest change that is believed, or else the nearest that had a second look."""
        ranked = self.ranked(numbers)
        return self._believed(ranked) or next(filter(self._seen_twice, ranked), ranked[0])

    def has_surveyed(self, numbers: Numbers) -> bool:
        """Whether each number has been tried at both ends of its range."""
        return all(change in self._trials for change in Candidates(numbers, {}).at_ends())

    @property
    def _first_look(self) -> int:
        return max(FEWEST, round(FIRST_LOOK * self._budget))

    @property
    def _full_trial(self) -> int:
        return max(2 * FEWEST, round(FULL_TRIAL * self._budget))

    def _believed(self, ranked: Iterable[Trial]) -> Trial | None:
        """The first that clears the goal: widely on a second look, or fairly in a full trial."""
        enough = max(ENOUGH * self._budget, 2 * FEWEST)
        seen = filter(self._seen_twice, ranked)
        return next((t for t in seen if t.meets(MARGIN if t.games >= enough else 1)), None)

    def _seen_twice(self, trial: Trial) -> bool:
        return trial.games >= 2 * self._first_look

    def _bound(self, ranked: Iterable[Trial], numbers: Numbers) -> Fraction | None:
        believed = self._believed(ranked)
        return size(believed.change, numbers) if believed else None

    def _promising(self, numbers: Numbers) -> Iterable[tuple[Change, int]]:
        """The changes that might yet be the answer, each with its further games.

        The likely ones come first, by size, since a small one that is believed rules out the rest.
        """
        ranked = self.ranked(numbers)
        bound = self._bound(ranked, numbers)
        smaller = [t for t in ranked if bound is None or size(t.change, numbers) < bound]
        smaller.sort(key=lambda t: size(t.change, numbers) if t.may_meet(MARGIN) else inf)
        for trial in smaller:
            # All share their first seeds, which may be unkind, so the nearest gets a second look.
            nearest = trial is ranked[0] and not self._seen_twice(trial)
            most = self._full_trial * (1 if trial.miss else 2)
            if trial.games < most and (nearest or trial.may_meet(margin=1)):
                yield trial.change, min((GROWTH - 1) * trial.games, most - trial.games)

    def _untried(self, numbers: Numbers) -> Iterable[tuple[Change, int]]:
        ranked = self.ranked(numbers)
        believed, seen = self._believed(ranked), set(self._trials)
        tried = {t.change: t.sides for t in sorted(ranked, key=lambda t: t is not believed)}
        for change in Candidates(numbers, tried, self._bound(ranked, numbers)):
            if change not in seen:
                seen.add(change)
                yield change, self._first_look

    def _play(self, wanted: Iterable[tuple[Change, int]], until: float) -> bool:
        """Play one batch of the first changes that are wanted, and say whether there was one."""
        room = min(int((until - self.spent) * self._budget + 1e-6), self._cap - self.games)
        if room < 1 or self._runner.over:
            return False
        changes: list[Change] = []
        games: list[tuple[Play, int]] = []
        for change, more in wanted:
            play, first = self._player(change), self._games_of(change)
            changes += [change] * more
            games += ((play, number) for number in range(first, first + more))
            if len(games) >= min(room, BATCH * self._budget):
                break
        if not (games := games[:room]):
            return False
        share, due = len(games) / self._budget, iter(changes[:room])
        self._runner.gather(_Batch(games), len(games), share, lambda row: self._add(next(due), row))
        self.spent += share
        cut_short = next(due, None) is not None and not self._runner.stopped
        pace = self.games / self.spent if cut_short else RECOVERY * self._budget
        self._budget = min(self._cap, pace)
        return True

    def _games_of(self, change: Change) -> int:
        return self._trials[change].games if change in self._trials else 0

    def _add(self, change: Change, row: Row) -> None:
        self._trials.setdefault(change, Trial(change, self._conditions)).add(row)
