"""Requests that fail or are slow while the page's socket stays up, and those not made at all."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.actions import intercept, press, wait_until_idle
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

    intercept(page, "**/moves", lose_the_answer, times=1)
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
    intercept(bo, "**/logistico", fail, times=1)
    with bo.expect_request("**/logistico"):
        bo.locator("#more summary").click()  # Until that is answered, no pushed update will do.
    server.move(token_of(ann), "rest")
    expect(bo).to_have_title(re.compile("^Your turn"))
    expect(bo.locator("#offline")).to_be_hidden()


def test_a_tick_made_offline_is_refused_at_once_or_listed_as_waiting(server, visit):
    ann = visit(f"{server.url}/t/{server.open(record())['seats'][0]}")
    wait_until_idle(ann)
    ann.context.set_offline(True)
    box = ann.get_by_label("Rest my plane")
    for _ in range(2):
        box.click()
        expect(box).not_to_be_checked()
    ann.locator('#pieces [data-target="place e1"]').click()
    box.click()
    expect(ann.locator("#waiting")).to_contain_text("Rest my plane")
    ann.context.set_offline(False)
    expect(box).to_have_attribute("checked", "")


def test_a_move_costs_no_request_but_its_own(server, visit):
    ann, bo = seated(visit, server, record())
    asked = []
    for page in (ann, bo):
        expect(page.locator("#greeting")).to_be_visible()  # It is the last thing to be loaded.
        page.on("request", lambda request: asked.append(request.url.rsplit("/", 1)[1]))
    ann.clock.install()  # On a busy machine, the page would give up waiting for its socket.
    ann.clock.pause_at(ann.evaluate("Date.now()") / 1000 + 1)
    ann.locator("#rest").dispatch_event("click")
    expect(bo).to_have_title(re.compile("^Your turn"))
    expect(ann.locator("#log")).to_contain_text("rests")
    assert asked == ["moves"]


def test_a_typed_order_does_not_wait_for_its_completions(server, visit):
    page = visit(f"{server.url}/t/{server.open(campaigns.record())['host']}")
    wait_until_idle(page)
    hung = []
    intercept(page, "**/prompt", lambda route: hung.append(route))
    page.get_by_role("button", name="Orders", exact=True).click()
    page.locator("#lines").press_sequentially("adjust treasury to 3: a fine")
    page.keyboard.press("Control+Enter")
    expect(page.locator("#treasury")).to_have_text("3")
    assert len(hung) == 1
    hung[0].continue_()
    page.unroute("**/prompt")


def test_a_click_overtakes_a_slow_refresh_whose_answer_is_dropped(server, visit):
    _, bo = seated(visit, server, record())
    slow = []
    intercept(bo, "**/logistico", lambda route: slow.append((route, route.fetch())), times=1)
    with bo.expect_request("**/logistico"):
        bo.locator("#more summary").click()
    bo.locator('#pieces [data-target="place e1"]').click()
    expect(bo.locator("#back")).to_be_visible()
    [(route, answer)] = slow
    route.fulfill(response=answer)
    wait_until_idle(bo)
    expect(bo.locator("#back")).to_be_visible()


def test_a_talathen_player_is_signalled_once_when_the_table_waits_for_them(server, visit):
    tokens = server.open(campaigns.record())
    bo = visit(f"{server.url}/t/{tokens['seats'][1]}")
    wait_until_idle(bo)
    bo.evaluate("""() => {
      self.shown = [];
      self.Notification = class { constructor(_, { body }) { shown.push(body); } };
      Notification.requestPermission = async () => "granted";
      document.hasFocus = () => false;
    }""")
    press(bo, "Menu")
    bo.get_by_label("Show a notification").check()
    for order, seen in ((campaigns.DEAL, "Rope"), ("finance Mara = S", "Mara rolls")):
        server.move(tokens["host"], order).raise_for_status()
        expect(bo.locator("main")).to_contain_text(seen)
    assert bo.evaluate("shown") == ["Your move · Round 1: Commander actions · Talathen"]
