"""Hints, reviews, and bots that cannot play yet."""

import re
import signal
import sys

import pytest

from haulage import bots
from haulage.core.words import signed
from haulage.logistico.game import built_in_map, dealt
from tests.logistico.positions import record
from tests.server import OWNER, Server
from tests.table.test_logistico import DELIVERY, PARCEL, act, update


def test_a_hint_is_shown_to_its_seat_alone_and_the_log_tells_of_it(server):
    tokens = server.open(record(**PARCEL))
    ann, bo = tokens["seats"]
    before = update(server, bo)
    assert [act(server, token, "hint", seat=0).status_code for token in (bo, ann)] == [403, 200]
    assert f'data-try="{DELIVERY}"' in update(server, ann)["parts"]["turn"]
    assert update(server, bo) == before
    server.move(ann, DELIVERY)
    server.move(bo, "rest")
    assert update(server, bo)["parts"]["log-latest"].count("With a hint") == 1


@pytest.mark.slow
def test_trying_a_hint_drafts_exactly_its_turn_all_through_a_game(server):
    game = dealt(built_in_map("three-sisters"), ["Ann", "Bo"], seed=1)
    seats, tried = server.open(game.record())["seats"], []
    while not game.over:
        token = seats[game.seat]
        act(server, token, "hint", seat=game.seat)
        shown = update(server, token)
        hints = re.findall(r'(?s)<strong>\((.*?)\)<.*?data-try="(.*?)"', shown["parts"]["turn"])
        assert len(hints) == shown["parts"]["turn"].count('<li class="advice-')
        for profit, move in hints:
            drafted = update(server, token, turn=shown["next"]["key"], draft=move)
            assert drafted["next"]["draft"] == drafted["next"]["kept"]["move"] == move
            assert signed(drafted["next"]["kept"]["outcome"]["profit"]) == profit
            confirm = re.search(r'id="confirm"[^>]*', drafted["parts"]["turn"])[0]
            assert ("disabled" in confirm, "Sell your" in confirm) == (False, move.endswith("sell"))
            tried.append(move)
        game.play(played := str(bots.greedy(game.view(game.seat))))
        server.move(token, played)
    assert {"sell", "rest"} <= set(tried)
    assert any(move.endswith(", sell") for move in tried)


def test_only_the_host_switches_hints_off(server):
    tokens = server.open(record(**PARCEL))
    ann = tokens["seats"][0]
    assert act(server, ann, "allow-hints", allowed=False).status_code == 403
    act(server, tokens["host"], "allow-hints", allowed=False)
    assert "switched hints off" in act(server, ann, "hint", seat=0).json()["error"]
    assert 'id="hint"' not in update(server, ann)["parts"]["turn"]


def test_a_review_waits_for_the_end(server):
    tokens = server.open(record(**PARCEL))
    assert "once it is over" in act(server, tokens["watch"], "review").json()["error"]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send one process Ctrl-C.")
def test_the_page_says_that_the_bots_are_compiling_and_ctrl_c_does_not_wait(tmp_path, monkeypatch):
    server = Server(tmp_path)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "empty"))
    with server:
        game = record() | {"bots": ["planner", None]}
        host = server.http.post("/new/record", json=game, headers=OWNER).json()["token"]
        assert "getting ready" in update(server, host)["parts"]["request"]
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(30) == 0
    assert not list(tmp_path.glob("empty/*/complete"))
