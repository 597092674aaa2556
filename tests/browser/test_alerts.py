"""Setting alerts up in the page. Nothing is saved but the stand-ins' addresses."""

import re

import pytest
from playwright.sync_api import expect

from tests.alert_services import AlertServices
from tests.browser.actions import (
    intercept,
    missed_controls,
    press,
    serious_findings,
    wait_until_idle,
)
from tests.logistico.positions import record
from tests.server import Server
from tests.talathen import campaigns

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def services():
    with AlertServices() as services:
        yield services


@pytest.fixture(scope="module")
def server(services, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("alerts"), *services.flags(delay=0)) as up:
        yield up
    assert up.errors.read_text() == ""


def open_panel(page):
    wait_until_idle(page)
    press(page, "Menu")
    press(page, "Alerts by phone or chat")
    expect(panel := page.get_by_role("dialog", name="Alerts")).to_be_visible()
    return panel


def test_a_phone_subscribes_to_a_topic_and_is_offered_it_at_the_next_table(visit, server, services):
    inbox, asked = services.inbox("ntfy"), []

    def to_the_stand_in(route):
        asked.append(route.request.post_data_json)
        answer = server.http.put(route.request.url, json=inbox.address)
        route.fulfill(status=answer.status_code, json=answer.json())

    ann = server.open(record())["seats"][0]
    page = visit(f"{server.url}/t/{ann}", phone=True)
    intercept(page, "**/api/seats/*/alerts", to_the_stand_in)
    open_panel(page).get_by_role("button", name="Set up ntfy").tap()
    topic = page.get_by_label("Topic", exact=True).input_value()
    assert re.fullmatch(r"haulage(-\w{4}){4}", topic)
    page.reload()
    panel = open_panel(page)
    subscribe = panel.get_by_role("link", name="subscribe")
    expect(subscribe).to_have_attribute("href", f"ntfy://ntfy.sh/{topic}")
    panel.get_by_role("button", name="Save and send a test").tap()
    expect(panel).to_contain_text("Alerts go to ntfy.")
    assert topic not in page.content()
    assert inbox.next("waiting for you").body["click"] == page.url

    bo = server.open(campaigns.record())["seats"][1]
    page.goto(f"{server.url}/t/{bo}")
    press(panel := open_panel(page), "Use the same ntfy address")
    expect(panel).to_contain_text("Alerts go to ntfy.")
    assert asked == [{"kind": "ntfy", "url": f"https://ntfy.sh/{topic}"}] * 2


def test_a_host_sets_up_the_group_and_a_seat_and_sees_trouble(visit, server, services):
    tokens, group = server.open(record()), services.inbox("slack")
    page = visit(f"{server.url}/t/{tokens['host']}")
    panel = open_panel(page)
    address = panel.get_by_label("Address", exact=True)
    address.fill("a channel")
    address.press("Enter")
    expect(panel.locator(".fault")).to_contain_text("That is no web address.")
    address.fill(group.url)
    panel.get_by_label("Service").select_option("Slack")
    page.reload()
    open_panel(page)
    server.move(tokens["seats"][0], "rest")
    expect(address).to_have_value(group.url)
    press(panel, "Save")
    expect(panel).to_contain_text("Alerts go to Slack.")
    group.next("waiting for Bo.")

    press(panel, "Ann")
    expect(panel.get_by_role("button", name="Use the same")).to_be_hidden()
    press(panel, "Set up ntfy")
    expect(panel.get_by_role("img", name="QR code")).to_be_visible()
    assert serious_findings(page) + missed_controls(page) == []

    press(panel, "The group")
    group.state = "gone"
    press(panel, "Send a test")
    expect(panel).to_contain_text("Slack does not know this address")
    press(panel, "Close")
    press(page, "Menu")
    expect(page.get_by_role("button", name="Alerts by phone or chat (failing)")).to_be_visible()
    press(page, "Alerts by phone or chat")
    press(panel, "Remove the address")
    expect(panel).not_to_contain_text("Slack does not")
