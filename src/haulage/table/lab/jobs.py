"""Questions that are answered beside the table: one at a time, in other processes, in memory."""

import logging
import threading
from concurrent.futures import ThreadPoolExecutor
from time import monotonic
from typing import Annotated, NamedTuple

from fastapi import Depends
from starlette.exceptions import HTTPException

from haulage.core.refusal import Refusal
from haulage.lab import batch
from haulage.lab.question import Answer
from haulage.lab.runner import Runner
from haulage.table.caches import BoundedCache
from haulage.table.lab.questions import Asked
from haulage.table.lab.workers import KeptWorkers
from haulage.table.storage.tokens import new_token
from haulage.table.web.access import service
from haulage.table.web.forms import NextPage

MOST_KEPT = 6
WORKERS = batch.all_cores()
FOR_WRITING = 6  # seconds, or a tenth of a short job, for the report
IDLE_SECONDS = 180  # Workers take seconds to start, so they wait this long for another question.

logger = logging.getLogger(__name__)


class Applied(NamedTuple):
    """A change that the GM has taken from an answer."""

    url: str  # of where it went
    moves: tuple[str, ...] = ()  # of the running campaign, up to its last order


class Job:
    """One question at the table. Only the lab's thread touches it, until it is `over`."""

    def __init__(self, asked: Asked, workers: batch.Workers) -> None:
        self.asked, self.asked_at = asked, monotonic()
        self.answer: Answer | None = None
        self.trouble = ""  # why it did not run to its end
        self.over = threading.Event()
        self.applying = threading.Lock()
        self.applied: dict[str, Applied] = {}  # by offer
        seconds = asked.seconds - min(FOR_WRITING, asked.seconds / 10)
        self.runner = Runner(workers, seconds, for_starting=seconds / 3)

    def run(self) -> None:
        try:
            self.answer = self.asked.question.answer(self.runner)
            self.runner.finish()
            if self.runner.stopped:
                when = "early" if self.answer else "before it began"
                self.trouble = str(self.runner.cause or f"The playtest was stopped {when}.")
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
        self._thread = ThreadPoolExecutor(1, "playtest")
        self._workers = KeptWorkers(WORKERS)
        self._last: Job | None = None
        self._starting = threading.Lock()

    def start(self, asked: Asked) -> NextPage:
        """Start a playtest. One that is still running stops, and reports on what it has."""
        key, job = new_token(), Job(asked, self._workers)
        with self._starting:
            self.stop()
            self._last = job
            self._thread.submit(self._run, job)
        self.put(key, job)
        return NextPage(key, f"/lab/{key}")

    def newest_first(self) -> list[tuple[str, Job]]:
        return sorted(self.items(), key=lambda each: -each[1].asked_at)

    def stop(self) -> None:
        if self._last:
            self._last.runner.stop()

    def close(self) -> None:
        """Wait for the last playtest to stop, and end the workers."""
        with self._starting:
            self.stop()
            self._last = None
        self._thread.submit(self._workers.close).result()

    def _run(self, job: Job) -> None:
        job.run()
        idle = threading.Timer(IDLE_SECONDS, self._close_after, [job.asked_at])
        idle.daemon = True
        idle.start()

    def _close_after(self, asked_at: float) -> None:
        """End the workers, unless there has been a later question."""
        with self._starting:
            if self._last and self._last.asked_at == asked_at:
                self._thread.submit(self._workers.close)


TheJobs = Annotated[Jobs, service(Jobs)]


def _job(key: str, jobs: TheJobs) -> Job:
    if job := jobs.get(key):
        return job
    raise HTTPException(410, "Haulage no longer has this playtest. Start it again")


TheJob = Annotated[Job, Depends(_job)]
