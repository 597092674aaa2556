"""The deal of the day, the same deal again and moving up, as a guest and the owner meet them."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from haulage.table.play.logistico import daily
from haulage.table.play.logistico.person import Person
from tests.browser.actions import (
    fits_its_window,
    follow_link,
    missed_controls,
    press,
    serious_findings,
    wait_until_idle,
)
from tests.logistico.positions import record
from tests.table.solo import deal, hand_over, play, unserved
from tests.table.test_front_door import sql

PAR = 120


@pytest.fixture
def today(server):
    """The day in Greenwich, with par known for it and for the days beside it."""
    today = datetime.now(UTC).date()
    for later in (-1, 0, 1, 2):
        day = str(today + timedelta(later))
        sql(server, "INSERT OR REPLACE INTO pars VALUES (?, ?)", day, PAR)
    return today


def at_noon(page, day):
    page.clock.set_fixed_time(datetime(day.year, day.month, day.day, 12, tzinfo=UTC))


def test_a_guest_starts_the_day_of_their_own_zone_and_finds_it_again(server, visit, today):
    seat = server.open(record())["seats"][1]
    page = visit(f"{server.url}/t/{seat}", phone=True, timezone_id="Pacific/Kiritimati")
    wait_until_idle(page)
    page.clock.set_fixed_time(now := datetime.now(UTC))
    title = daily.title((now + timedelta(hours=14)).date())
    follow_link(page, "Deal of the day")
    expect(page.get_by_role("heading", name=title)).to_be_visible()
    expect(page.locator("#today")).to_contain_text(f"Par is {PAR} Logi")
    page.get_by_role("link", name="Puzzles").tap()
    expect(page.locator("#grade")).to_be_visible()
    follow_link(page, "Deal of the day")
    expect(page.get_by_label("Your name")).to_have_value("Bo")
    assert fits_its_window(page)
    assert serious_findings(page) == []
    page.get_by_label("Your name").fill("<Zoë>")
    page.get_by_role("button", name="Play today's deal").tap()
    expect(page.locator("#awaited")).to_contain_text(title)
    expect(page.locator("#players")).to_contain_text("<Zoë>")
    wait_until_idle(page)
    game = page.url

    page.goto(server.url)
    expect(page.locator("#device-tables")).to_contain_text(title)
    page.get_by_role("link", name="Deal of the day").tap()
    page.get_by_role("link", name="Carry on").tap()
    page.wait_for_url(game)


def test_a_result_is_shared_and_leads_up_a_level_or_to_the_same_deal(
    server, visit, today, tmp_path
):
    with unserved(tmp_path / "tables.sqlite") as tables:
        seat = deal(tables, None, None).seats[0]
        wins = [deal(tables, None, "random", seed=seed).seats[0] for seed in range(3)]
        day = Person(tables, [seat]).play_daily(today, "Ann")
        own = [play(tables, token) for token in (*wins, day)][-1].players[daily.seat_on(today)]
        hand_over(tables, server)
    page = visit(f"{server.url}/t/{wins[0]}", timezone_id="UTC")
    for token in wins[1:]:
        wait_until_idle(page)
        page.goto(f"{server.url}/t/{token}")
    expect(page.locator("#next-level")).to_contain_text("You beat random in 3 of your last 3")
    press(page, "Play against gentle")
    expect(page.locator("#turn h2")).to_contain_text("Your boat")
    expect(page.locator("#players")).to_contain_text("gentle")

    page.goto(f"{server.url}/t/{day}")
    line = page.get_by_label("Your result, to share").input_value()
    assert line.startswith(f"Logistico {today}: {own.money} Logi, par {PAR}")
    page.get_by_role("button", name="Copy", exact=True).click()
    page.locator("#say input").press("ControlOrMeta+v")
    expect(page.locator("#say input")).to_have_value(line)
    press(page, "Same deal again")
    page.wait_for_url(lambda url: day not in url)
    expect(page.locator("#awaited")).to_contain_text(daily.title(today))
    wait_until_idle(page)

    at_noon(page, today)
    follow_link(page, "Deal of the day")
    expect(page.get_by_label("Your result, to share")).to_have_value(line)
    expect(page.get_by_role("link", name="Carry on")).to_be_visible()
    expect(page.get_by_role("row", name="random 3 0 0")).to_be_visible()
    assert missed_controls(page) == []  # It tries every width.
