"""Playtests that run beside the table: one at a time, in other processes, and only in memory."""

import logging
import threading
from dataclasses import dataclass, replace
from time import monotonic
from typing import Any

from haulage.core.refusal import Refusal
from haulage.lab import batch
from haulage.lab.dials import variations
from haulage.lab.playtest import Playtest
from haulage.lab.raw import RawResults
from haulage.lab.report import Report
from haulage.lab.studies import study_of
from haulage.lab.study import Brief, Study
from haulage.lab.sweep import Sweep
from haulage.table.viewer import new_token

MOST_GAMES = 2000
MOST_SECONDS = 45
MOST_VARIATIONS = 8
ROOM = 6  # playtests, after which the oldest is forgotten

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Question:
    game: str
    brief: Brief[Any]
    change: str = ""  # to compare the pack with, as `sweep --vary` takes it

    def study(self) -> Study:
        if not self.change:
            return study_of(self.game, self.brief)
        if self.brief.record:
            raise Refusal("A campaign plays on with its own pack, so it takes no change.")
        quick = replace(self.brief, thorough=False)
        packs = variations(quick.pack, self.change)
        if len(packs) > MOST_VARIATIONS:
            raise Refusal(f"The table tries {MOST_VARIATIONS} values at a time, not {len(packs)}.")
        return Sweep.of(self.game, quick, {key: replace(quick, pack=pack) for key, pack in packs})


class Experiment:
    """Only its own thread touches the playtest, until it is `over`."""

    def __init__(self, question: Question) -> None:
        self.question = question
        self.raw = RawResults()
        self.playtest = Playtest(question.study(), self.raw)
        self.report: Report | None = None
        self.trouble = ""
        self.over, self.stopping = threading.Event(), threading.Event()
        self._first_game_at: float | None = None  # The bots may have to be compiled before it.

    @property
    def progress(self) -> float:
        """Towards whichever limit is nearer."""
        elapsed = monotonic() - self._first_game_at if self._first_game_at else 0
        return min(1, max(self.playtest.tally.games / MOST_GAMES, elapsed / MOST_SECONDS))

    @property
    def seconds_left(self) -> int | None:
        if not self._first_game_at:
            return None
        return round((monotonic() - self._first_game_at) * (1 / self.progress - 1))

    def run(self, after: "Experiment | None") -> None:
        playtest, jobs = self.playtest, max(1, batch.all_cores() - 1)  # One is the table's.
        try:
            if after:
                after.over.wait()
            if not self.stopping.is_set():
                playtest.gather(batch.in_processes(playtest.errand, MOST_GAMES, jobs), self._go_on)
                self.report = playtest.study.report(playtest.tally)
        except Refusal as refusal:
            self.trouble = str(refusal)
        except Exception:
            logger.exception("A playtest has failed.")
            self.trouble = "The playtest failed. Haulage's terminal says why."
        finally:
            self.over.set()

    def _go_on(self) -> bool:
        self._first_game_at = self._first_game_at or monotonic()
        return self.progress < 1 and not self.stopping.is_set()


class Bench:
    def __init__(self) -> None:
        self._experiments: dict[str, Experiment] = {}
        self._lock = threading.Lock()

    def start(self, question: Question) -> str:
        """One that is still running stops, and reports on what it has."""
        key, experiment = new_token(), Experiment(question)
        with self._lock:
            last = next(reversed(self._experiments.values()), None)
            if last:
                last.stopping.set()
            threading.Thread(target=experiment.run, args=[last], name="playtest").start()
            self._experiments[key] = experiment
            if len(self._experiments) > ROOM:
                del self._experiments[next(iter(self._experiments))]
        return key

    def find(self, key: str) -> Experiment | None:
        return self._experiments.get(key)

    def stop(self) -> None:
        with self._lock:
            for experiment in self._experiments.values():
                experiment.stopping.set()
