"""Friends whose pages are closed, and who come only when an alert calls them."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from haulage import bots
from haulage.logistico.game import built_in_map, dealt
from haulage.talathen import Phase
from tests.alert_services import AlertServices
from tests.browser.actions import press, wait_until_idle
from tests.browser.commanding import from_menu
from tests.browser.logistico_actions import click_turn, game_at, wait_for_turn
from tests.server import Server
from tests.talathen import campaigns

DEADLINE = 3  # seconds


@pytest.fixture
def services():
    with AlertServices() as services:
        yield services


@pytest.fixture
def server(services, tmp_path):
    with Server(tmp_path, *services.flags(delay=0)) as up:
        yield up
    assert up.errors.read_text() == ""


class Friend:
    """Somebody with a browser, who has pasted an address into the page and then closed it."""

    def __init__(self, page, inbox):
        self.page, self.inbox, self.link = page, inbox, page.url
        wait_until_idle(page)
        from_menu(page, "Alerts by phone or chat")
        page.get_by_label("Address", exact=True).fill(inbox.url)
        page.get_by_label("Service").select_option(inbox.kind)
        press(page.locator("#alerts-address"), "Save")
        inbox.next("This is a test.")
        page.goto("about:blank")

    @contextmanager
    def called(self, words):
        """Wait for an alert, open its link, and close the page afterwards."""
        self.page.goto(self.inbox.next(words).link)
        if self.page.url.endswith("/"):  # The group's alert leads to this device's tables.
            self.page.locator("#device-tables .awaits a").click()
            self.page.wait_for_url(self.link)
        wait_until_idle(self.page)
        yield self.page
        self.page.goto("about:blank")


def gather(visit, server, services, tokens):
    """The players and then the host, each with a service. The first player is on a phone."""
    links = [f"{server.url}/t/{token}" for token in (*tokens["seats"], tokens["host"])]
    kinds = ("ntfy", "slack", "discord", "discord")
    return [
        Friend(visit(link, phone=kind == "ntfy"), services.inbox(kind))
        for link, kind in zip(links, kinds, strict=False)
    ]


def miss_the_deadline(server, host, name):
    """Have the one who is awaited miss a short deadline, which is then lifted."""
    path = f"/api/seats/{host}/deadline"
    server.http.put(path, json={"seconds": DEADLINE}).raise_for_status()
    server.wait_for(host, lambda view: f"{name} missed the deadline" in str(view["notices"]))
    server.http.put(path, json={"seconds": None}).raise_for_status()


def assert_each_was_sent_only_their_own_link(friends, host):
    for friend in (*friends, host):
        sent = "".join(str(message.body) for message in friend.inbox.messages)
        links = [each for each in (*friends, host) if each.link.split("/")[-1] in sent]
        assert links == ([] if friend is host else [friend])


def test_three_friends_finish_a_game_of_logistico(visit, server, services):
    names = ["Ann", "Bo", "Cleo"]
    tokens = server.open(dealt(built_in_map("three-sisters"), names, seed=3).record())
    *friends, host = gather(visit, server, services, tokens)
    _, bo, cleo = friends
    bo.inbox.state = "down"

    while not (game := game_at(server, tokens["host"])).over:
        played, view = len(game.moves), game.view(game.seat)
        if played == 1:
            bo.inbox.wait_for_attempts(2)  # The test, and the call that fails.
            server.restart()
            bo.inbox.state = "up"
        if played == 5:
            miss_the_deadline(server, tokens["host"], "Cleo")
            cleo.inbox.next("Cleo missed the deadline, so a bot plays this turn.")
            continue
        status = f"Round {view.round}: {names[game.seat]}'s {view.due.vehicle}"
        host.inbox.next(status)
        with friends[game.seat].called(status) as page:
            if game.seat == 0:
                page.get_by_label("All of the board").tap()
            click_turn(page, view, bots.greedy(view, 0))
            wait_for_turn(page, played + 1)

    assert sum("missed" in text for text in server.view(tokens["host"])["notices"]) == 1
    [winner] = game.view().winners
    with bo.called(f"The game is over. Won by {names[winner]}.") as page:
        press(page, "Propose a rematch")
        page.wait_for_url(lambda url: url != bo.link)
        rematch = page.url
    assert_each_was_sent_only_their_own_link(friends[::2], host)
    assert bo.inbox.next("Round 1: Bo's boat").link == rematch


def test_a_gm_and_two_players_play_two_rounds_of_talathen(visit, server, services):
    tokens = server.open(campaigns.record())
    *friends, gm = gather(visit, server, services, tokens)
    _, bo = friends
    watch = tokens["watch"]

    with gm.called("waiting for the GM") as page:
        from_menu(page, "Rulings")
        page.get_by_label("Phases move on by themselves").check()
        wait_until_idle(page)

    failed = missed = False
    while (view := server.view(watch))["round"] < 3:
        status = f"Round {view['round']}: {Phase(view['phase']).label}"
        if not view["awaited"]:
            with gm.called("waiting for the GM") as page:
                page.locator("#onward .primary").click()
                wait_until_idle(page)
            continue
        if view["round"] == 2 and not failed:
            failed, gm.inbox.state = True, "down"
            server.restart()
        if view["awaited"] == [1] and view["round"] == 2 and not missed:
            missed = True
            miss_the_deadline(server, tokens["host"], "Bo")
            bo.inbox.next("Bo missed the deadline, so they pass")
            gm.inbox.state = "up"
            continue
        with friends[view["awaited"][0]].called(status) as page:
            if page.get_by_role("button", name="Roll with a limit: Fin").count():
                press(page, "Roll with a limit: Fin")
                page.get_by_label("Pay up to").fill("4")
                press(page, "Roll and settle")
                expect(page.locator("#log")).to_contain_text("Fin's order was to pay up to 4.")
            press(page.locator("#decisions"), "Pass")

    assert missed
    gm.inbox.next("Talathen logistics, round 2")
    reports = [each.text for each in gm.inbox.messages if "Talathen logistics, round" in each.text]
    assert "Treasury: 12 →" in reports[0]
    assert_each_was_sent_only_their_own_link(friends, gm)
