"""Hints with the draft's rating, and the review, by mouse and by touch."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.actions import (
    intercept,
    missed_controls,
    press,
    serious_findings,
    wait_until_idle,
)
from tests.browser.logistico_actions import point_at
from tests.logistico.positions import record

# In the last round, a delivery earns 46 and this one costs 4. Whoever leaves it, leaves it to Bo.
PARCEL = {"round": 20, "goods": {"n1": ["red"]}, "demands": {"e1": "red"}}
SCREENS = pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])


def seat_page(visit, server, game, phone=False):
    link = f"{server.url}/t/{server.open(game)['seats'][0]}"
    page = visit(link, phone=phone, color_scheme="dark" if phone else "light")
    wait_until_idle(page)
    return page


def faults(page, phone):
    """Each check is slow, and one of them tries every width by itself."""
    return serious_findings(page) if phone else missed_controls(page)


@SCREENS
def test_a_draft_is_rated_beside_the_hints_whenever_it_changes(visit, server, phone):
    page, asked = seat_page(visit, server, record(**PARCEL), phone), []
    page.on("request", lambda sent: sent.url.endswith("/rate") and asked.append(sent))
    rating = page.locator("#rating")
    point_at(page, "good n1 red")
    press(page, "Hint")
    expect(page.locator("#advice .advice-1 .worth")).to_have_text(f"Value +{2 * (46 - 4)}")
    expect(page.locator("#advice .advice-1")).to_contain_text("otherwise Bo's plane can take")
    expect(rating).to_contain_text(f"About {46 - 4 + 1 + 3} Logi worse than hint 1.")
    point_at(page, "place e1")
    expect(rating).to_contain_text(f"About {46 - 4 + 2 + 3} Logi worse than hint 1.")
    press(page, "Undo")
    expect(rating).to_contain_text(f"About {46 - 4 + 1 + 3} Logi worse")
    page.reload()
    expect(rating).to_contain_text(f"About {46 - 4 + 1 + 3} Logi worse")
    assert faults(page, phone) == []
    press(page, "Try")
    expect(rating).to_contain_text("Your draft is hint 1.")
    assert len(asked) == 2


def test_a_rating_outlasts_a_lost_connection_and_busy_bots(visit, server):
    page = seat_page(visit, server, record(**PARCEL))
    press(page, "Hint")
    intercept(
        page, "**/rate", lambda route: route.fulfill(status=503, json={"error": "Busy."}), times=1
    )
    point_at(page, "good n1 red")
    expect(page.locator("#refusal")).to_have_text("Busy.")
    intercept(page, "**/rate", lambda route: route.abort(), times=1)
    press(page, "Rate")
    expect(page.locator("#rating")).to_contain_text("worse than hint 1")


@SCREENS
def test_a_review_keeps_its_answer_until_it_is_asked_for(visit, server, phone):
    page = seat_page(visit, server, record(**PARCEL, moves=["move e1", "rest"]), phone)
    link, drawn = page.url, page.locator("#advised > g")
    press(page, "Review the costliest turns")
    ring = page.locator("#leads .mark.seat-0")
    ring.tap() if phone else ring.click()
    expect(page.locator("#costly")).to_contain_text(f"Ann's plane lost about {2 * (46 - 4) + 1}")
    expect(page.locator("#costly")).to_be_in_viewport()
    expect(page).to_have_url(f"{link}#review-0")
    expect(drawn).to_have_class(["played"])
    expect(page.locator("#advised .gone")).to_have_count(0)
    expect(page.locator("#retry")).to_have_attribute("href", re.compile("/logistico/retry/0$"))
    press(page, "Show the better turn")
    expect(drawn).to_have_class(["better", "played"])
    expect(page.locator("#advised .better .gone")).to_have_count(2)  # the good and the disc
    expect(page.locator("#advised .better")).to_be_in_viewport(ratio=0.99)
    expect(page.locator("#shortfall dd")).to_have_text(["−43", "−42", "−85"])
    assert faults(page, phone) == []

    page.reload()
    expect(page.locator("#costly")).to_contain_text("Ann's plane")
    expect(drawn).to_have_class(["played"])
    press(page, "Standings")
    expect(page).to_have_url(link)
    page.locator("#leads rect").first.click(position={"x": 30, "y": 5})
    expect(page.locator("#caption")).to_contain_text("Ann's plane flies to e1")
    page.goto(f"{link}#review-0")
    expect(page.locator("#costly")).to_be_visible()
