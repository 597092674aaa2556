"""Requests that arrive at the same instant."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from tests.logistico.positions import record
from tests.talathen import campaigns

TRIES = range(5)


def at_once(server, *requests):
    """The status of each request: a token, a move and an id."""
    version, line = server.view(requests[0][0])["version"], Barrier(len(requests))

    def send(token, move, id):
        line.wait()
        return server.move(token, move, version, id=id).status_code

    with ThreadPoolExecutor(len(requests)) as pool:
        return list(pool.map(send, *zip(*requests, strict=True)))


@pytest.mark.parametrize("_", TRIES)
def test_a_double_click_buys_one_card(server, _):
    campaign = campaigns.buying()
    gm = server.open(campaign.record())["host"]
    click = gm, "buy rope from naboo", "the same"
    assert at_once(server, click, click, click) == [200, 200, 200]
    view = server.view(gm)
    assert (view["played"], view["treasury"]) == (len(campaign.moves) + 1, campaigns.TREASURY - 1)


@pytest.mark.parametrize("_", TRIES)
def test_of_two_tabs_on_one_seat_one_moves(server, _):
    tokens = server.open(record())
    ann, moves = tokens["seats"][0], ["move e1", "rest"]
    statuses = at_once(server, (ann, moves[0], "one"), (ann, moves[1], "other"))
    assert sorted(statuses) == [200, 409]
    assert server.moves(tokens["host"]) == [moves[statuses.index(200)]]


@pytest.mark.parametrize("_", TRIES)
def test_of_two_players_one_gets_the_last_card(server, _):
    tokens = server.open(campaigns.buying("adjust credits of Bo to 5: savings").record())
    ann, bo = tokens["seats"]
    orders = (ann, "buy rope from local", None), (bo, "buy rope from local as Bo", None)
    statuses = at_once(server, *orders)
    assert sorted(statuses) == [200, 422]
    view = server.view(tokens["host"])
    paid = campaigns.TREASURY - view["treasury"], 5 - view["players"]["bo"]["credits"]
    assert paid == ((1, 0) if statuses[0] == 200 else (0, 1))
    assert view["markets"]["local"]["cards"] == []
