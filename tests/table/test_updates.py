"""A page is sent what has changed, and no more; and what it then shows is the whole truth."""

import json
import re
from random import Random

import pytest

from haulage import bots, logistico, talathen
from haulage.table.web.static_files import PREFIX
from tests.logistico.positions import record
from tests.server import Server, pushed
from tests.table.test_logistico import act
from tests.table.twins import timeless
from tests.talathen import campaigns
from tests.talathen.random_play import play_on

NAMES = ["Ann", "Bo", "Cleo"]


def a_game(seed):
    game, senders = logistico.new_game(NAMES, seed), []
    while len(senders) < 40:
        senders.append(game.seat)
        game.play(bots.gentle(game.view(game.seat), seed))
    return game.record(), senders


def a_campaign(seed):
    campaign, chance = talathen.new_campaign(seed, players=NAMES), Random(seed)
    while len(campaign.moves) < 60:
        play_on(campaign, chance)
    return campaign.record(), [None] * len(campaign.moves)


def links(tokens):
    return [tokens["host"], *tokens["seats"], tokens["watch"]]


class Page:
    def __init__(self, server, token, game):
        self.http, self.path, self.parts, self.digests = server.http, f"/t/{token}/{game}", {}, {}

    def refresh(self):
        have = list(self.digests.values())
        update = self.http.post(self.path, json={"have": have}).raise_for_status().json()
        self.parts |= update["parts"]
        self.digests |= update["digests"]
        return update


@pytest.mark.slow
@pytest.mark.parametrize("script", [a_game, a_campaign])
def test_a_page_that_follows_a_game_shows_what_a_new_table_would(server, script):
    data, senders = script(3)
    tokens = server.open(data | {"moves": []})
    pages = [Page(server, token, data["game"]) for token in links(tokens)]
    for played, (move, seat) in enumerate(zip(data["moves"], senders, strict=True), 1):
        server.move(tokens["host"] if seat is None else tokens["seats"][seat], move)
        for page in pages:
            page.refresh()
        # One viewer at a table of their own, where nothing was drawn before, for them or another.
        viewer = played % len(pages)
        anew = server.open(data | {"moves": data["moves"][:played]})
        fresh = Page(server, links(anew)[viewer], data["game"])
        # At a new table, all the waits began at once, and nobody has bought anything.
        same = {"awaited": "", "take-back": ""}
        followed, drawn = pages[viewer].parts | same, fresh.refresh()["parts"] | same
        assert timeless(followed) == timeless(drawn)
        assert pages[viewer].refresh()["parts"] == {}


def test_a_move_sends_only_the_places_that_it_changed(server):
    tokens = server.open(record())
    page = Page(server, tokens["watch"], "logistico")
    page.refresh()
    server.move(tokens["seats"][0], "move e1")
    places = [id for id in page.refresh()["parts"] if re.fullmatch(r"p\d+", id)]
    assert len(places) == 2  # n1, where both planes were, and e1


def test_a_move_wakes_every_page_and_a_visitor_wakes_only_the_host(server):
    tokens = server.open(record())
    ann, bo = tokens["seats"]
    with server.following(tokens["host"]) as host, server.following(tokens["watch"]) as watch:
        assert pushed(host) == pushed(watch) == {"revision": 0, "first": True}
        with server.following(bo) as visitor:
            pushed(visitor)
            assert pushed(host) == {"revision": 0, "first": False}
        assert pushed(host) == {"revision": 0, "first": False}
        server.move(ann, "rest")
        assert pushed(host) == pushed(watch) == {"revision": 1, "first": False}


@pytest.mark.parametrize("script", [a_game, a_campaign])
def test_a_change_brings_the_answer_to_the_last_request_that_was_left(server, script):
    data, senders = script(1)
    tokens = server.open(data | {"moves": []})
    page = Page(server, tokens["watch"], data["game"])

    def after_move(number, *requests):
        for request in requests:
            socket.send(request)
        assert socket.ping().wait(30)  # The server has them.
        seat = senders[number]
        server.move(
            tokens["host"] if seat is None else tokens["seats"][seat], data["moves"][number]
        )
        return pushed(socket)

    with server.following(tokens["watch"]) as socket:
        pushed(socket)
        page.refresh()
        news = after_move(0, "{}", json.dumps({"have": list(page.digests.values())}))
        assert (news["request"], news["update"]) == (2, page.refresh())
        assert after_move(1) == {"revision": 2, "first": False}
        assert after_move(2, "no JSON") == {"revision": 3, "first": False}


def test_the_log_shows_every_move_and_round_once(server):
    data, _ = a_game(2)
    for played in (0, 1, 6, 7, 9, 10, 36, 37, 40):
        watch = server.open(data | {"moves": data["moves"][:played]})["watch"]
        parts = server.http.post(f"/t/{watch}/logistico", json={"log_pages": 2}).json()["parts"]
        log = parts["log-latest"] + parts["log-earlier"]
        rounds = played // 9 + 1  # Three players have three vehicles each (L10).
        assert log.count('class="entry') == played
        assert re.findall(r"Round (\d+)", log) == [str(n) for n in range(rounds, 1, -1)]
        assert ("Nothing has happened" in log) == (played == 0)


def test_browsers_may_keep_static_files_and_nothing_else(server):
    token = server.open(record())["host"]
    page = server.http.get(f"/t/{token}")
    files = re.findall(r'(?:src|href)="(/static/[^"]+)"', page.text)
    assert len(files) > 5
    for file in files:
        assert "immutable" in server.http.get(file).raise_for_status().headers["cache-control"]
    for answer in (page, server.http.get(f"{PREFIX}/table/web/static/missing.js")):
        assert answer.headers["cache-control"] == "private, no-cache"
    assert page.headers["content-encoding"] == "gzip"


@pytest.mark.slow
def test_a_notice_keeps_its_place_in_the_log_through_an_undo_and_a_restart(tmp_path):
    with Server(tmp_path) as server:
        tokens = server.open(record(moves=["move e1", "rest"], rules={"last_round_discs": 0}))
        ann, bo = tokens["seats"]

        def lines():
            log = Page(server, ann, "logistico").refresh()["parts"]["log-latest"]
            return re.findall(r'class="(entry|notice)', log)[::-1]

        act(server, tokens["host"], "allow-hints", allowed=False)
        server.move(ann, "move n1")
        assert lines() == ["entry", "entry", "notice", "entry"]
        server.restart()
        assert lines() == ["entry", "entry", "notice", "entry"]
        act(server, bo, "take-back", move=1)
        act(server, ann, "answer", move=1, agree=True)
        server.move(bo, "rest")
        assert lines() == ["entry", "notice", "notice", "entry"]
        server.restart()
        assert lines() == ["entry", "notice", "notice", "entry"]


def test_talathen_calls_those_who_have_something_to_do_and_otherwise_the_gm(server):
    """Ann plays the director and Bo the two heads, and each post has one action (T10)."""
    tokens = server.open(campaigns.record())
    viewers = dict(zip(("gm", "ann", "bo", "watch"), links(tokens), strict=True))

    def called():
        updates = {name: Page(server, at, "talathen").refresh() for name, at in viewers.items()}
        assert all(bool(u["call"]) == u["title"].startswith("Your move") for u in updates.values())
        return {name for name, update in updates.items() if update["call"]}

    assert called() == {"gm"}
    server.move(tokens["host"], campaigns.DEAL).raise_for_status()
    assert called() == {"ann", "bo"}
    for orders, left in (
        ("finance Mara = S", {"bo"}),
        ("finance Fin = S\novertime Manu = F", {"gm"}),
        ("next", {"ann"}),  # The director sends the smugglers (T17).
    ):
        server.move(tokens["host"], orders).raise_for_status()
        assert called() == left
