"""Requests that fail while the page's socket stays up."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.actions import wait_until_idle
from tests.browser.commanding import buy, treasury_is
from tests.browser.logistico_actions import seated, token_of
from tests.logistico.positions import record
from tests.talathen import campaigns


def test_an_order_whose_answer_is_lost_buys_once(server, visit):
    gm = server.open(campaigns.buying().record())["host"]
    page = visit(f"{server.url}/t/{gm}", phone=True)
    wait_until_idle(page)

    def lose_the_answer(route):
        server.http.post(route.request.url, json=route.request.post_data_json)
        route.abort()

    page.route("**/moves", lose_the_answer, times=1)
    buy(page, "naboo", "Rope")
    treasury_is(page, campaigns.TREASURY - 1)
    expect(page.locator("#offline")).to_be_hidden()
    expect(page.locator("#refusal")).to_be_hidden()
    assert sum(move.startswith("buy") for move in server.moves(gm)) == 1


@pytest.mark.parametrize(
    "fail",
    [
        pytest.param(lambda route: route.abort(), id="dropped"),
        pytest.param(lambda route: route.fulfill(status=502, body="Bad gateway"), id="proxy"),
        pytest.param(lambda route: None, id="hung"),
    ],
)
def test_a_page_whose_refresh_fails_still_learns_of_its_turn(server, visit, fail):
    ann, bo = seated(visit, server, record())
    bo.route("**/logistico", fail, times=1)
    server.move(token_of(ann), "rest")
    expect(bo).to_have_title(re.compile("^Your turn"))
    expect(bo.locator("#offline")).to_be_hidden()
