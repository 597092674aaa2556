"""Playtests that run beside the table: one at a time, in other processes, and only in memory."""

import logging
import threading
from dataclasses import dataclass, replace
from time import monotonic
from typing import Annotated, Any

from haulage.core.refusal import Refusal
from haulage.lab import batch
from haulage.lab.dials import variations
from haulage.lab.playtest import Playtest
from haulage.lab.raw import RawResults
from haulage.lab.report import Report
from haulage.lab.studies import study_of
from haulage.lab.study import Brief, Study
from haulage.lab.sweep import Sweep
from haulage.table.caches import BoundedCache
from haulage.table.storage.tokens import new_token
from haulage.table.web.access import service
from haulage.table.web.forms import NextPage

MOST_GAMES = 2000
MOST_SECONDS = 45
MOST_VARIATIONS = 8
MOST_KEPT = 6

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


class Job:
    """One playtest at the table. Only its own thread touches it, until it is `over`."""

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
        """The share that is done, by whichever limit is nearer."""
        elapsed = monotonic() - self._first_game_at if self._first_game_at else 0
        return min(1, max(self.playtest.tally.games / MOST_GAMES, elapsed / MOST_SECONDS))

    @property
    def seconds_left(self) -> int | None:
        if not self._first_game_at:
            return None
        return round((monotonic() - self._first_game_at) * (1 / self.progress - 1))

    def run(self, after: "Job | None") -> None:
        playtest, jobs = self.playtest, max(1, batch.all_cores() - 1)  # One is the table's.
        try:
            if after:
                after.over.wait()
            if not self.stopping.is_set():
                playtest.gather(batch.in_processes(playtest.task, MOST_GAMES, jobs), self._go_on)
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


class Jobs(BoundedCache[str, Job]):
    """The latest playtests, by key."""

    def __init__(self) -> None:
        super().__init__(MOST_KEPT)
        self._last: Job | None = None
        self._starting = threading.Lock()

    def start(self, question: Question) -> NextPage:
        """Start a playtest. One that is still running stops, and reports on what it has."""
        key, job = new_token(), Job(question)
        with self._starting:
            self.stop()
            threading.Thread(target=job.run, args=[self._last], name="playtest").start()
            self._last = job
        self.put(key, job)
        return NextPage(key, f"/lab/{key}")

    def stop(self) -> None:
        if self._last:
            self._last.stopping.set()


TheJobs = Annotated[Jobs, service(Jobs)]
