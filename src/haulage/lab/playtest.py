"""The plainest question: what the games of a study show, and what would mend its faults."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from haulage.core.json_files import Json
from haulage.lab.question import Answer
from haulage.lab.raw import RawResults
from haulage.lab.remedies import with_remedies
from haulage.lab.report import FEWEST_GAMES, Report, too_few_answer, warranted
from haulage.lab.runner import Runner
from haulage.lab.studies import noun_of
from haulage.lab.study import Brief, Study
from haulage.lab.tally import Row, Tally

FOR_REMEDIES = 0.25  # of the time


class Finished(NamedTuple):
    row: Row
    record: Json | None


@dataclass(frozen=True)
class Task:
    """What is sent to a worker. Records come back with the rows: it may be another machine."""

    study: Study
    with_record: bool

    def __call__(self, number: int) -> Finished:
        row, record = self.study.play(number)
        return Finished(row, record() if self.with_record else None)


@dataclass(frozen=True)
class Playtest:
    game: str
    brief: Brief[Any]
    study: Study  # of that brief, or a sweep from it
    games: int
    raw: RawResults | None = None
    keep: Callable[[int, Json], object] | None = None  # is given each game's number and record

    def answer(self, runner: Runner, /) -> Answer | None:
        tally, task = Tally(), Task(self.study, with_record=self.keep is not None)
        runner.gather(task, self.games, 1 - FOR_REMEDIES, partial(self._add, tally), FEWEST_GAMES)
        if not tally.games:
            return None
        report = replace(self._report(tally, runner), source=self.brief.source)
        return Answer(report, self.study.results(tally), tally.games)

    def _report(self, tally: Tally, runner: Runner) -> Report:
        report, games, noun = self.study.report(tally), tally.games, noun_of(self.game)
        if games < FEWEST_GAMES:
            findings = warranted(report.findings, games, noun)
            return replace(report, findings=findings, answer=too_few_answer(games, noun))
        tried = with_remedies(report.findings, self.game, self.brief, games, runner, FOR_REMEDIES)
        return replace(report, findings=tried)

    def _add(self, tally: Tally, game: Finished) -> None:
        if self.keep and game.record:
            self.keep(tally.games, game.record)
        if self.raw:
            self.raw.add(game.row)
        tally.add(game.row)
