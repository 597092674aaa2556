"""Playtests that run beside the table: one at a time, in other processes, and only in memory."""

import logging
import threading
from contextlib import ExitStack
from dataclasses import dataclass, replace
from typing import Annotated, Any

from haulage.core.refusal import Refusal
from haulage.lab import batch
from haulage.lab.dials import variations
from haulage.lab.playtest import Playtest
from haulage.lab.question import Answer
from haulage.lab.raw import RawResults
from haulage.lab.runner import Runner
from haulage.lab.studies import pack_of, study_of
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
        quick = replace(self.brief, thorough=False)
        varied = variations(pack_of(quick), self.change)
        if len(varied) > MOST_VARIATIONS:
            raise Refusal(f"The table tries {MOST_VARIATIONS} values at a time, not {len(varied)}.")
        return Sweep.of(self.game, quick, {key: quick.what_if(v) for key, v in varied.items()})


class Job:
    """One playtest at the table. Only its own thread touches it, until it is `over`."""

    def __init__(self, question: Question) -> None:
        self.question = question
        self.raw = RawResults()
        self.playtest = Playtest(
            question.game, question.brief, question.study(), MOST_GAMES, self.raw
        )
        self.answer: Answer | None = None
        self.trouble = ""
        self.over = threading.Event()
        self._workers = ExitStack()
        jobs = max(1, batch.all_cores() - 1)  # One is the table's.
        self.runner = Runner(self._workers.enter_context(batch.processes(jobs)), MOST_SECONDS)

    def run(self, after: "Job | None") -> None:
        try:
            with self._workers:
                if after:
                    after.over.wait()
                self.answer = self.playtest.answer(self.runner)
            self.trouble = str(self.runner.cause or "")
        except Refusal as refusal:
            self.trouble = str(refusal)
        except Exception:
            logger.exception("A playtest has failed.")
            self.trouble = "The playtest failed. Haulage's terminal says why."
        finally:
            self.over.set()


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
            self._last.runner.stop()


TheJobs = Annotated[Jobs, service(Jobs)]
