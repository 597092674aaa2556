"""One process, several, and a real Dask scheduler on loopback give the same games."""

import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing, contextmanager
from functools import partial

import pytest
from distributed import Client

from haulage.lab import batch, cluster
from haulage.lab.chunks import WorkersLost
from haulage.lab.interrupts import interrupts_held
from haulage.lab.playtest import Playtest, Task
from haulage.lab.runner import Runner
from haulage.lab.studies import study_of
from haulage.lab.study import Brief
from haulage.lab.talathen.goals.question import Search
from haulage.lab.talathen.prices.question import Prices
from haulage.talathen.campaign import load_pack
from tests.cli.running import answer
from tests.lab.talathen.playtests import pack_with
from tests.refusals import refused
from tests.waiting import until

pytestmark = pytest.mark.slow

GAMES = 60
TASK = Task(study_of("talathen", Brief(load_pack(), 3, ("investor",), rounds=3)), True)
DRY_DECK = Brief(pack_with(local={"common": 12}), bots=("spender",), rounds=1)  # It has 8 cards.
PLAYTEST = Playtest("talathen", DRY_DECK, study_of("talathen", DRY_DECK), 20)
LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


def process_id(_):
    return os.getpid()


def said(found):
    return found.results, found.report.written()


@pytest.fixture(scope="module")
def alone():
    return list(batch.run(TASK, GAMES, jobs=1))


@contextmanager
def dask(role, *flags):
    command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *LOOPBACK, *map(str, flags)]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


def test_two_processes_play_the_games_that_one_does(alone):
    assert list(batch.run(TASK, GAMES, jobs=2)) == alone
    assert len({json.dumps(game.record["moves"]) for game in alone}) == GAMES


def test_two_processes_play_one_batch_after_another_and_leave_no_folder(monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with batch.processes(2) as workers:
        with closing(workers(abs, 10**6)) as dropped:
            assert next(dropped) == 0
        assert list(workers(str, 2000)) == [*map(str, range(2000))]
        assert len({pid for _ in range(3) for pid in workers(process_id, 20)}) <= 2
        there = PLAYTEST.answer(Runner(workers))
        assert [*tmp_path.glob("*/*")] == [] or sys.platform == "win32"
    assert said(there) == said(PLAYTEST.answer(Runner()))
    assert any(finding.tried for finding in there.report.findings)
    assert [*tmp_path.iterdir()] == []


def test_a_process_that_dies_is_reported():
    with pytest.raises(WorkersLost):
        list(batch.run(os._exit, 4, jobs=2))


class DiesOnArrival:
    def __reduce__(self):
        return os._exit, (1,)


def test_a_process_that_dies_before_it_has_read_a_large_pack_is_reported():
    with pytest.raises(WorkersLost):
        list(batch.run(partial(max, DiesOnArrival(), bytes(1_000_000)), 4, jobs=2))


def test_dask_plays_the_same_games_although_a_worker_is_killed(alone, monkeypatch, tmp_path):
    note = tmp_path / "scheduler.json"
    with ExitStack() as running:
        running.enter_context(dask("scheduler", "--port", 0, "--scheduler-file", note))
        flags = "--scheduler-file", note, "--no-nanny", "--nthreads", 1
        workers = [running.enter_context(dask("worker", *flags)) for _ in range(2)]
        client = running.enter_context(Client(scheduler_file=note, timeout=90))
        client.wait_for_workers(2, timeout=90)
        address, pids = client.scheduler.address, client.run(os.getpid)

        games = batch.run(TASK, GAMES, 1, address)
        shared = [next(games) for _ in range(10)]
        # The victim holds chunks that have not come back, so they must be played again.
        while not (holders := [worker for worker, chunks in client.has_what().items() if chunks]):
            time.sleep(0.05)
        victim = next(worker for worker in workers if worker.pid == pids[holders[0]])
        victim.kill()
        victim.wait()
        assert [*shared, *games] == alone
        assert len(client.nthreads()) == 1

        with batch.workers(1, address) as several:
            with closing(several(abs, 10**6)) as dropped:
                assert next(dropped) == 0
            until(lambda: not client.who_has())  # The chunks that were still due are let go.
            small = Brief(pack_with(), rounds=2)
            for question in PLAYTEST, Prices(small, 6), Search(small, 120, "requests"):
                assert said(question.answer(Runner(several))) == said(question.answer(Runner()))

        command = "sweep", "talathen", "--vary", "income=+1", "--games", 8, "--rounds", 2
        there, here = answer(*command, "--scheduler", address), answer(*command, "--jobs", 1)
        assert (there["results"], there["findings"]) == (here["results"], here["findings"])

        games = batch.run(abs, 10**6, 1, address)
        assert next(games) == 0
        monkeypatch.setattr(cluster, "PATIENCE", 0.2)
        for worker in workers:
            worker.kill()
        with pytest.raises(WorkersLost, match="has no workers"):
            list(games)


@pytest.mark.parametrize("given_up", [False, True])
def test_a_scheduler_that_is_lost_is_reported(given_up, monkeypatch, tmp_path):
    note = tmp_path / "scheduler.json"
    with ExitStack() as running:
        scheduler = running.enter_context(dask("scheduler", "--port", 0, "--scheduler-file", note))
        running.enter_context(dask("worker", "--scheduler-file", note, "--no-nanny"))
        with Client(scheduler_file=note, timeout=90) as patient:
            patient.wait_for_workers(1, timeout=90)
            address = patient.scheduler.address
        client = Client(address, timeout=2, set_as_default=False)
        monkeypatch.setattr(cluster, "Client", lambda *_, **__: client)

        games = batch.run(abs, 10**6, 1, address)
        assert next(games) == 0
        scheduler.kill()
        while given_up and client.status != "closed":
            time.sleep(0.05)
        with pytest.raises(WorkersLost, match="was lost"):
            list(games)


def test_a_scheduler_that_is_not_there_is_refused(monkeypatch):
    monkeypatch.setattr(cluster, "PATIENCE", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        with refused(saying="Cannot reach a Dask scheduler"), batch.workers(1, address):
            pytest.fail("A question could have begun.")
    with refused(saying="needs an address"), batch.workers(1, ""):
        pytest.fail("A question could have begun.")


def test_an_interrupt_waits_for_the_end_of_what_holds_it():
    seen = []
    before = signal.signal(signal.SIGINT, lambda *_: seen.append("interrupt"))
    try:
        with interrupts_held():
            signal.raise_signal(signal.SIGINT)
            seen.append("work")
    finally:
        signal.signal(signal.SIGINT, before)
    assert seen == ["work", "interrupt"]
