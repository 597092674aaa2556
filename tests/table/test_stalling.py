"""No guest can keep the server from the other tables. Nothing here is timed."""

import asyncio
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from haulage import bots, logistico
from haulage.bots.logistico.warmup import load_kernel
from haulage.table.play.advice_job import AdviceJob
from haulage.table.play.bot_queue import BotQueue
from haulage.table.refusals import Unavailable
from haulage.table.storage.store import Store
from tests.logistico.positions import record
from tests.server import Server
from tests.table.test_logistico import PARCEL, act
from tests.table.test_table import table_of


@pytest.fixture
def table(tmp_path):
    with closing(Store(tmp_path / "tables.sqlite")) as store:
        yield table_of(store, record())


def job(key, done, steps=1, gate=None):
    def work():
        for _ in range(steps):
            assert gate is None or gate.wait(60)
            yield
        return lambda _: done.append(key)

    return AdviceJob(key, work())


def test_a_job_is_done_once_for_all_who_ask_and_a_short_one_passes_a_long_one(table):
    async def ask():
        queue, done = BotQueue(), []
        reviews = [queue.run(table, job("review", done, steps=200)) for _ in range(45)]
        await asyncio.gather(*reviews, queue.run(table, job("hints", done)))
        await queue.stop()
        return done

    assert asyncio.run(ask()) == ["hints", "review"]


def test_the_queue_holds_sixteen_jobs_and_takes_more_when_they_end(table):
    async def ask():
        queue, done, gate = BotQueue(), [], threading.Event()
        waiting = asyncio.gather(*(queue.run(table, job(n, done, gate=gate)) for n in range(16)))
        await asyncio.sleep(0)
        with pytest.raises(Unavailable, match="too much to do"):
            await queue.run(table, job("one more", done))
        gate.set()
        await waiting
        await queue.run(table, job("one more", done))
        await queue.stop()
        return done

    assert len(asyncio.run(ask())) == 17


def test_a_hint_is_worked_out_once_for_a_position(server):
    load_kernel()
    ann = server.open(record(**PARCEL))["seats"][0]
    with ThreadPoolExecutor(20) as threads:
        answers = threads.map(lambda _: act(server, ann, "hint", seat=0), range(60))
        assert {answer.status_code for answer in answers} == {200}
    assert server.http.post(f"/t/{ann}/logistico", json={}).json()["revision"] == 1


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send one process Ctrl-C.")
def test_other_tables_play_on_while_reviews_wait_and_ctrl_c_ends_those(tmp_path):
    """There are more requests than the server has threads for pages."""
    with Server(tmp_path) as server, ThreadPoolExecutor(45) as threads:
        watch = server.open(long_game())["watch"]
        ann = server.open(record(**PARCEL))["seats"][0]
        reviews = [threads.submit(act, server, watch, "review") for _ in range(45)]
        assert act(server, ann, "hint", seat=0).status_code == 200
        assert server.move(ann, "rest").status_code == 200
        assert not any(review.done() for review in reviews)
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(30) == 0
        assert {review.result().json()["error"] for review in reviews} == {"Haulage is stopping."}
    assert server.errors.read_text() == ""


def long_game():
    game = logistico.new_game(["Ann", "Bo", "Cleo", "Dev", "Edda"], seed=1)
    while not game.over:
        game.play(bots.gentle(game.view(game.seat)))
    return game.record()
