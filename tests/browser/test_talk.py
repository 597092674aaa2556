"""Talking at a table, keeping notes, and reading its times."""

import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.browser.actions import intercept, missed_controls, serious_findings, wait_until_idle
from tests.logistico.positions import record
from tests.table.test_talk import RECORDS, heard, say


def open_page(server, visit, token, **options):
    page = visit(f"{server.url}/t/{token}", **options)
    wait_until_idle(page)
    return page


@pytest.mark.parametrize("game", RECORDS)
def test_a_message_is_pointed_out_on_a_phone_until_it_is_seen(server, visit, game):
    ann, bo = server.open(RECORDS[game]())["seats"]
    phone = open_page(server, visit, ann, phone=True)
    if game == "talathen":
        phone.get_by_role("button", name="Books").tap()  # A waiting player's first tab has the log.
    laptop = open_page(server, visit, bo)
    box, unread = laptop.get_by_label("Message the table"), phone.locator("#unread")
    for text in ("W" * 300, "<b>Hello</b>x"):
        box.fill(text)
        box.press("Backspace")  # It is the game's key too.
        box.press("Enter")
    expect(unread).to_have_text("Bo <b>Hello</b>")
    expect(unread).to_have_attribute("data-more", "+1")
    expect(laptop.locator("#unread")).to_be_hidden()
    phone.reload()
    unread.get_by_role("button").tap()
    expect(phone.locator(".said").first).to_be_in_viewport()
    expect(unread).to_be_hidden()
    phone.reload()
    wait_until_idle(phone)
    expect(unread).to_be_hidden()
    assert serious_findings(phone) == missed_controls(phone) == []


def test_what_is_typed_outlasts_a_reload_a_move_a_lost_answer_and_a_refusal(server, visit):
    ann, bo = server.open(record())["seats"]
    page = open_page(server, visit, bo)
    box = page.get_by_label("Message the table")
    box.fill("Half a thou")
    page.reload()
    server.move(ann, "rest")
    expect(page.locator("#awaited")).to_contain_text("Waiting for Bo since")
    expect(box).to_have_value("Half a thou")

    intercept(page, "**/messages", lambda route: (route.fetch(), route.abort()))
    box.press("Enter")
    expect(page.locator(".said")).to_have_count(1)
    box.fill("Never sent")
    box.press("Enter")
    page.on("dialog", lambda leaving: leaving.accept())
    page.goto("about:blank")
    page.unroute_all(behavior="ignoreErrors")
    page.goto(f"{server.url}/t/{bo}")
    expect(page.locator(".said")).to_have_count(2)
    assert heard(server, ann) == [(1, "Half a thou"), (1, "Never sent")]

    box.fill("x" * 1001)
    box.press("Enter")
    expect(page.locator("#refusal")).to_contain_text("longer than 1,000 characters")
    expect(box).to_have_value("x" * 1001)


def test_a_players_notes_are_saved_once_the_network_is_back(server, visit):
    ann, _ = server.open(record())["seats"]
    page = open_page(server, visit, ann, phone=True)
    page.get_by_text("Private notes").tap()
    expect(page.locator("#notes")).to_be_editable()
    page.context.set_offline(True)
    page.get_by_label("Private notes").press_sequentially("Red!")
    page.keyboard.press("Backspace")
    expect(page.locator("#saved")).to_have_text("Not saved yet.")
    page.context.set_offline(False)
    expect(page.locator("#saved")).to_have_text("Saved.")
    expect(open_page(server, visit, ann).locator("#notes")).to_have_value("Red")


def test_times_are_in_the_browsers_zone_and_gain_their_day_as_they_age(server, visit):
    tokens, zone = server.open(record()), "Asia/Kathmandu"
    at = datetime.fromisoformat(say(server, tokens["host"], "Hello").json()["at"])
    local = at.astimezone(ZoneInfo(zone))
    page = visit("about:blank", timezone_id=zone, locale="en-GB")
    page.clock.install(time=at)
    page.clock.set_fixed_time(at)
    page.goto(f"{server.url}/t/{tokens['watch']}")
    time, clock = page.locator(".said time"), f"0?{local.hour}:{local:%M}$"
    expect(time).to_have_text(re.compile(f"^{clock}"))
    server.move(tokens["seats"][0], "rest")
    expect(page.locator("#log time")).to_have_text([re.compile(r"\d:\d\d"), re.compile(clock)])
    for days, day in ((2, f"{local:%a}"), (400, f"{local.day} {local:%b}.* {local.year}")):
        page.clock.set_fixed_time(at + timedelta(days))
        page.clock.fast_forward(60_000)
        expect(time).to_have_text(re.compile(f"^{day}.* {clock}"))
    expect(page.locator("#say, #notes")).to_have_count(0)


def test_a_deadline_counts_down_in_its_last_hour(server, visit):
    now = datetime(2030, 1, 1, 12, tzinfo=UTC)
    page = visit("about:blank", timezone_id="UTC", locale="en-GB")
    page.clock.install(time=now)
    page.goto(f"{server.url}/t/{server.open(record())['watch']}")
    wait_until_idle(page)
    deadline = (
        f'<time class="when until" datetime="{now + timedelta(hours=2):%Y-%m-%dT%H:%MZ}"></time>'
    )
    page.locator("#awaited").evaluate("(line, markup) => (line.innerHTML = markup)", deadline)
    for seconds_left, words in ((3600, "14:00"), (150, "in 2 min"), (59, "in 59 s"), (-5, "now")):
        page.clock.set_fixed_time(now + timedelta(hours=2, seconds=-seconds_left))
        page.clock.fast_forward(1000)
        expect(page.locator(".until")).to_have_text(words)
