"""A playtest under way: the games of a study, added up as they come in."""

from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass
from typing import NamedTuple

from haulage.core.json_files import Json
from haulage.lab.interrupts import interrupts_held
from haulage.lab.raw import RawResults
from haulage.lab.study import Study
from haulage.lab.tally import Row, Tally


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


class Playtest:
    def __init__(
        self,
        study: Study,
        raw: RawResults | None = None,
        keep: Callable[[int, Json], object] | None = None,
    ) -> None:
        """Set a playtest up. `keep` is given each game's number and record."""
        self.study, self.raw, self.tally = study, raw, Tally()
        self.task = Task(study, with_record=keep is not None)
        self._keep = keep

    def gather(self, batch: Generator[Finished, None, None], go_on: Callable[[], bool]) -> None:
        """Add up a batch. However it ends, tally, raw results and records hold the same games."""
        with closing(batch):
            for row, record in batch:
                with interrupts_held():
                    if self._keep and record:
                        self._keep(self.tally.games, record)
                    if self.raw:
                        self.raw.add(row)
                    self.tally.add(row)
                if not go_on():
                    break
