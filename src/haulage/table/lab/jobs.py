"""Questions that are answered beside the table: one at a time, in other processes, in memory."""

import logging
import threading
from contextlib import ExitStack
from typing import Annotated, NamedTuple

from fastapi import Depends
from starlette.exceptions import HTTPException

from haulage.core.refusal import Refusal
from haulage.lab import batch
from haulage.lab.question import Answer
from haulage.lab.runner import Runner
from haulage.table.caches import BoundedCache
from haulage.table.lab.priority import at_low_priority
from haulage.table.lab.questions import Asked
from haulage.table.storage.tokens import new_token
from haulage.table.web.access import service
from haulage.table.web.forms import NextPage

MOST_KEPT = 6
OVERHEAD = 15  # seconds, or a third of a short job, to start the workers and to write the report

logger = logging.getLogger(__name__)


class Applied(NamedTuple):
    """A change that the GM has taken from an answer."""

    url: str  # of where it went
    moves: tuple[str, ...] = ()  # of the running campaign, up to its last order


class Job:
    """One question at the table. Only its own thread touches it, until it is `over`."""

    def __init__(self, asked: Asked) -> None:
        self.asked = asked
        self.answer: Answer | None = None
        self.trouble = ""
        self.over = threading.Event()
        self.applying = threading.Lock()
        self.applied: dict[str, Applied] = {}  # by offer
        self._workers = ExitStack()
        processes = self._workers.enter_context(batch.processes(batch.all_cores()))
        seconds = asked.seconds - min(OVERHEAD, asked.seconds / 3)
        self.runner = Runner(at_low_priority(processes), seconds)

    def run(self, after: "Job | None") -> None:
        try:
            with self._workers:
                if after:
                    after.over.wait()
                self.answer = self.asked.question.answer(self.runner)
                self.runner.finish()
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

    def start(self, asked: Asked) -> NextPage:
        """Start a playtest. One that is still running stops, and reports on what it has."""
        key, job = new_token(), Job(asked)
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


def _job(key: str, jobs: TheJobs) -> Job:
    if job := jobs.get(key):
        return job
    raise HTTPException(410, "Haulage no longer has this playtest. Start it again")


TheJob = Annotated[Job, Depends(_job)]
