"""Hints, reviews, and bots that cannot play yet."""

import re
import signal
import sys
from contextlib import closing

import pytest
from markupsafe import Markup

from haulage import bots
from haulage.core.words import signed
from haulage.logistico.game import built_in_map, dealt
from haulage.table.play.logistico.hosted import HostedLogistico
from haulage.table.play.table import create_table
from haulage.table.storage.store import Store
from haulage.table.storage.viewer import Role, Viewer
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
        hints = re.findall(
            r'(?s)profit now</dt>\s*<dd.*?>(.*?)<.*?data-try="(.*?)"', shown["parts"]["turn"]
        )
        assert len(hints) == shown["parts"]["turn"].count('<li class="rated advice-')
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


def hinted(server, **changes):
    """A table in its last round, whose first seat has asked for a hint."""
    tokens = server.open(record(**{"round": 20} | PARCEL | changes))
    act(server, tokens["seats"][0], "hint", seat=0).raise_for_status()
    return tokens


def drafting(server, token, move):
    return update(server, token, turn=update(server, token)["next"]["key"], draft=move)


def rate(server, token, move, seat=0, version=0):
    return act(server, token, "rate", seat=seat, version=version, move=move)


def words(shown):
    return Markup(shown["parts"]["turn"]).striptags()


def test_a_draft_is_rated_on_request_and_no_other_page_hears_of_it(server):
    ann, bo = hinted(server)["seats"]
    before = server.http.post(f"/t/{bo}/logistico", json={}).json()
    assert drafting(server, ann, "move e1")["unrated"]
    rate(server, ann, "move e1").raise_for_status()
    shown = drafting(server, ann, "move e1")
    assert not shown["unrated"]
    assert f"About {46 - 4 + 1 + 46 - 4} Logi worse than hint 1." in words(shown)
    assert server.http.post(f"/t/{bo}/logistico", json={}).json() == before


def test_a_draft_that_is_a_hint_or_no_whole_turn_needs_no_rating(server):
    ann = hinted(server, boat="s1", bo={"boat": "s2"})["seats"][0]
    first = re.search('data-try="(.*?)"', update(server, ann)["parts"]["turn"])[1]
    assert "Your draft is hint 1." in words(drafting(server, ann, first))
    assert not drafting(server, ann, first)["unrated"]
    for unfinished in ("", "move s2"):  # L20 and L19
        assert not drafting(server, ann, unfinished)["unrated"]


def test_a_rating_needs_the_seat_its_hints_and_a_legal_turn(server):
    tokens = server.open(record(**PARCEL))
    ann, bo = tokens["seats"]
    assert "Ask for a hint first" in rate(server, ann, "rest").json()["error"]
    act(server, ann, "hint", seat=0)
    assert rate(server, bo, "rest").status_code == 403
    assert "Ann's turn" in rate(server, bo, "rest", seat=1).json()["error"]
    assert "blue" in rate(server, ann, "load blue").json()["error"]
    server.move(ann, "rest")
    assert rate(server, ann, "rest").status_code == 200  # It was overtaken, which is no fault.
    act(server, tokens["host"], "allow-hints", allowed=False)
    assert "switched hints off" in rate(server, bo, "rest", seat=1, version=1).json()["error"]


def test_covered_cards_hide_the_hints_and_the_rating(server):
    ann = hinted(server)["seats"][0]
    rate(server, ann, "move e1")
    key = update(server, ann)["next"]["key"]
    page = {"turn": key, "draft": "move e1", "covering": True}
    assert "Value" in words(update(server, ann, **page, uncovered=True))
    assert "Value" not in words(update(server, ann, **page))


def test_a_guest_is_sent_nothing_of_the_better_turn_until_they_ask(server):
    watch = server.open(record(round=20, **PARCEL, moves=["rest", "rest"]))["watch"]
    act(server, watch, "review").raise_for_status()
    standings = update(server, watch)["parts"]["turn"]
    assert f'href="/t/{watch}/logistico/puzzles"' in standings
    assert re.findall(r'class="mark seat-(.)" data-revisit="(.)"', standings) == [
        ("0", "0"),
        ("1", "1"),
    ]
    for page in ({}, {"answered": 0}):
        shown = update(server, watch, at=1, **page)
        assert f"Bo's plane lost about {46 - 4} Logi" in words(shown)
        assert f'href="/t/{watch}/logistico/retry/1"' in shown["parts"]["turn"]
        assert "red" not in words(shown).split()
        assert "better" not in shown["parts"]["advised"]
    shown = update(server, watch, at=1, answered=1)
    assert "Better (profit +42): It loads red at n1, flies to e1 and delivers red" in words(shown)
    assert "makes less profit now −42 in all −42" in words(shown)
    assert re.findall('class="(played|better)"', shown["parts"]["advised"]) == ["better", "played"]


def test_a_costly_turn_with_the_higher_profit_lists_its_loss_first(server):
    """Ann rests, and so saves the cost of flying a good to her truck."""
    parcel = {"goods": {"e1": ["red"]}, "demands": {"n2": "red"}, "bo": {"money": 60}}
    data = record(round=20, plane="e1", truck="n1", **parcel, moves=["rest", "rest", "sell"])
    ann = server.open(data)["seats"][0]
    act(server, ann, "review").raise_for_status()
    shown = words(update(server, ann, at=0, answered=0))
    assert re.search(r"played one: sets up less for later turns −\d+ makes more profit now", shown)


def stored_table(folder, moves, extras, round=20):
    """The first seat's token, at a table that is put into a data folder with these extras."""
    hosted = HostedLogistico.open(record(round=round, **PARCEL, moves=moves), 0, extras)
    seats = [Viewer(Role.SEAT, seat, remote=True) for seat in range(2)]
    folder.mkdir(exist_ok=True)
    with closing(Store(folder / "haulage.sqlite")) as store:
        create_table(store, hosted, 0, seats)
    return seats[0].token


def test_advice_that_an_earlier_release_stored_still_opens(tmp_path):
    server, better = Server(tmp_path), {"move": DELIVERY, "profit": 42, "reason": "delivers red"}
    playing = stored_table(server.data, [], {"hints": {"played": 0, "turns": [better]}})
    review = [{"seat": 1, "move": 1, "better": better, "loss": 42}]
    over = stored_table(server.data, ["rest", "rest"], {"review": review})
    with server:
        shown = drafting(server, playing, "move e1")
        assert "It delivers red (+42)." in words(shown)
        assert not shown["unrated"]
        assert "Better (profit +42)" in words(update(server, over, at=1, answered=1))
        assert "Review again" in words(update(server, over))
        act(server, over, "review").raise_for_status()
        assert "Review again" not in words(update(server, over))
        assert "makes less profit now" in words(update(server, over, at=1, answered=1))


def test_a_review_begins_with_ones_own_turns_and_leads_on_as_it_lists_them(tmp_path):
    server, better = Server(tmp_path), {"move": DELIVERY, "profit": 42, "reason": "delivers red"}
    losses = [(0, 2, 20), (0, 0, 10), (1, 1, 5)]
    review = [{"seat": s, "move": m, "better": better, "loss": loss} for s, m, loss in losses]
    extras = {"review": review, "leads": [0] * 4}
    ann = stored_table(server.data, ["rest", "rest", "move e1", "rest"], extras, round=19)
    with server:
        standings = update(server, ann)["parts"]["turn"]
        turns = [update(server, ann, at=at, answered=at)["parts"]["turn"] for at in (2, 0)]
    assert re.search(r"Bo\s+wins", Markup(standings).striptags())
    assert re.findall(r'"button" data-revisit="(.)"', standings) == ["2", "0", "1"]
    assert [re.findall(r'"next-costly".*revisit="(.)"', turn) for turn in turns] == [["0"], []]
    drops = re.findall(r'y1="([\d.]+)" y2="([\d.]+)" class="lost', standings)
    heights = [float(bottom) - float(top) for top, bottom in drops]
    assert [20 * height / heights[0] for height in heights] == pytest.approx([20, 10, 5], abs=0.1)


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
