"""No guest can keep the server from the other tables. Nothing here is timed."""

import asyncio
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
import pytest
from fastapi import FastAPI

from haulage import bots, logistico
from haulage.bots.logistico.warmup import load_kernel
from haulage.table.play.advice_job import AdviceJob
from haulage.table.play.bot_queue import BotQueue
from haulage.table.play.games import host_game
from haulage.table.play.table import Table, create_table
from haulage.table.play.tables import Tables
from haulage.table.refusals import Unavailable
from haulage.table.storage.store import Store
from haulage.table.storage.viewer import Role, Viewer
from haulage.table.web.context import AT_ANY_TABLE
from tests.logistico.positions import record
from tests.server import NEW_PYTHON, Server
from tests.table.test_logistico import PARCEL, act


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path / "tables.sqlite")) as store:
        yield store


def a_table(store):
    seats = [Viewer(Role.SEAT, seat) for seat in range(2)]
    return Table(store, create_table(store, host_game(record(), 7, {}), 7, seats))


def job(key, done, steps=1, gate=None):
    def work():
        for _ in range(steps):
            assert gate is None or gate.wait(60)
            yield
        return lambda _: done.append(key)

    return AdviceJob(key, work())


def test_a_job_is_done_once_for_all_who_ask_and_a_short_one_passes_a_long_one(store):
    table = a_table(store)

    async def ask():
        queue, done = BotQueue(), []
        reviews = [queue.run(table, job("review", done, steps=200)) for _ in range(45)]
        await asyncio.gather(*reviews, queue.run(table, job("hints", done)))
        await queue.stop()
        return done

    assert asyncio.run(ask()) == ["hints", "review"]


def test_the_queue_holds_sixteen_jobs_two_to_a_table_and_more_when_they_end(store):
    first, *others, last = (a_table(store) for _ in range(9))

    async def ask():
        queue, done, gate, waiting = BotQueue(), [], threading.Event(), []
        for tables, refused in (([first], first), (others, last)):
            jobs = (queue.run(table, job(n, done, gate=gate)) for table in tables for n in range(2))
            waiting += map(asyncio.create_task, jobs)
            await asyncio.sleep(0)
            with pytest.raises(Unavailable, match="too much to do"):
                await queue.run(refused, job("one more", done))
        gate.set()
        await asyncio.gather(*waiting)
        await queue.run(first, job("one more", done))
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
    with Server(tmp_path, python=NEW_PYTHON) as server, ThreadPoolExecutor(45) as threads:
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


def test_one_links_requests_take_one_thread_and_hold_up_no_other_link():
    app, gate, started = FastAPI(), threading.Event(), []
    app.state.services = {Tables: None}

    @app.get("/{token}", dependencies=[AT_ANY_TABLE])
    def work(token: str):
        started.append(token)
        assert token == "quick" or gate.wait(60)

    async def ask():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://t") as to:
            slow = [asyncio.create_task(to.get("/slow")) for _ in range(60)]
            while not started:
                await asyncio.sleep(0.01)
            await to.get("/quick")
            assert started == ["slow", "quick"]
            gate.set()
            await asyncio.gather(*slow)

    asyncio.run(ask())
    assert len(started) == 61
