"""The lab's questions at the table, one after another, with no game played."""

from contextlib import closing
from threading import Event
from types import SimpleNamespace

from haulage.table.lab import jobs
from haulage.table.lab.workers import KeptWorkers

PATIENCE = 60


def asked(answer):
    return SimpleNamespace(seconds=20, question=SimpleNamespace(answer=answer))


def test_a_question_that_is_replaced_while_it_waits_says_that_it_never_began():
    free = Event()
    with closing(jobs.Jobs()) as lab:
        answers = (lambda _: free.wait(PATIENCE), lambda _: None, lambda _: "Yes.")
        started = [lab.get(lab.start(asked(answer)).token) for answer in answers]
        free.set()
        assert started[-1].over.wait(PATIENCE)
    assert [job.trouble for job in started] == [
        "The playtest was stopped early.",
        "The playtest was stopped before it began.",
        "",
    ]


def test_idle_workers_are_ended(monkeypatch):
    closed = Event()
    monkeypatch.setattr(jobs, "IDLE_SECONDS", 0)
    monkeypatch.setattr(KeptWorkers, "close", lambda _: closed.set())
    with closing(jobs.Jobs()) as lab:
        lab.start(asked(lambda _: None))
        assert closed.wait(PATIENCE)
