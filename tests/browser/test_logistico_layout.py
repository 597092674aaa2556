"""What is in sight on a Logistico page, and reading its log."""

import pytest
from playwright.sync_api import expect

from haulage import logistico
from tests.browser.actions import fits_its_window, press, wait_until_idle
from tests.logistico.positions import record
from tests.table.test_talk import say

NAMES = ["Annabella Featherstone", "Bo", "Cleopatra", "W" * 24, "Eve"]
FULL = {
    "boat": ["white", "grey", "black", "red"],
    "plane": ["orange", "yellow", "green"],
    "truck": ["blue", "purple"],
}
# The list's rows depend on the position, so this stands for the longest.
A_DOZEN_JOBS = """(jobs) => {
  jobs.innerHTML = "<p><button>A job</button></p>".repeat(12);
}"""
UNDER_THE_PLAYERS = """(aside) => {
  const top = (selector) => aside.querySelector(selector).getBoundingClientRect().top;
  aside.scrollBy(0, top(".log") - top("#players"));
}"""


def full_holds():
    """A game of five with long names, in which every vehicle is full (L15)."""
    game = logistico.new_game(NAMES, seed=1).record()
    for player in game["setup"]["players"]:
        player["cargo"] = FULL
    return game


def open_seat(visit, server, game, **options):
    tokens = server.open(game)
    page = visit(f"{server.url}/t/{tokens['seats'][0]}", **options)
    page.locator("[data-dismiss]").click()
    wait_until_idle(page)
    return page, tokens


def uncovered(locator):
    """How many of these are on the screen, with nothing over their centres."""
    return locator.evaluate_all("""(all) => all.filter((each) => {
      const { x, y, width, height } = each.getBoundingClientRect();
      return each.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }).length""")


def test_five_players_full_holds_are_in_sight_beside_the_hints(visit, server):
    page, tokens = open_seat(visit, server, full_holds())
    press(page, "Hint")
    expect(page.locator("#advice")).to_be_in_viewport()
    page.locator("#jobs").evaluate(A_DOZEN_JOBS)
    for scrolled in (0, 10_000):
        page.locator("aside").evaluate("(aside, top) => aside.scrollTo(0, top)", scrolled)
        assert uncovered(page.locator("#players .crate")) == 5 * (4 + 3 + 2)
        assert uncovered(page.locator("#players .money")) == 5
    page.locator("#advice").evaluate("(hints) => hints.scrollIntoView()")
    assert uncovered(page.locator("#profit")) == 0
    assert uncovered(page.locator("#confirm")) == 1

    # A message that lies under the players has not been seen.
    page.locator("aside").evaluate(UNDER_THE_PLAYERS)
    say(server, tokens["seats"][1], "Hello")
    page.locator("#unread button").click()
    assert uncovered(page.locator(".said")) == 1


@pytest.mark.parametrize(("width", "height"), [(390, 664), (844, 390)])
def test_a_phone_shows_the_board_the_names_the_jobs_and_confirm(visit, server, width, height):
    page, _ = open_seat(visit, server, full_holds(), phone=True)
    page.set_viewport_size({"width": width, "height": height})
    board, panels = (page.locator(each).bounding_box() for each in ("#board", "aside"))
    assert board["width"] * board["height"] > 1.3 * panels["width"] * panels["height"]
    names = page.locator(".purses .name span")
    assert uncovered(names) == 5
    for name in names.all():  # It is whole, or has room for some letters.
        assert name.evaluate("(it) => it.clientWidth >= Math.min(it.scrollWidth, 40)")

    page.locator("#jobs").evaluate(A_DOZEN_JOBS)
    jobs = page.locator("#jobs button")
    assert uncovered(jobs) >= 2
    jobs.last.scroll_into_view_if_needed()
    assert uncovered(jobs.last) == uncovered(page.locator("#confirm")) == 1
    assert page.locator("#board").bounding_box() == board
    assert fits_its_window(page)


def test_a_phone_brings_into_sight_what_a_tap_has_asked_for(visit, server):
    host = server.open(logistico.new_game(["Ann", "Bo"], seed=1).record())["host"]
    page = visit(f"{server.url}/t/{host}", phone=True)
    page.set_viewport_size({"width": 390, "height": 664})
    jobs, heading = page.locator("#jobs button"), page.locator("#advice > summary")
    expect(jobs.first).to_be_visible()
    assert uncovered(page.get_by_role("button", name="Show mine")) == 1
    press(page, "Show mine")
    jobs.last.tap()
    wait_until_idle(page)
    assert uncovered(jobs.first) == 1
    jobs.last.scroll_into_view_if_needed()
    press(page, "Hint")
    assert uncovered(heading) == 1
    heading.tap()
    expect(page.locator("#advised")).to_be_hidden()
    assert uncovered(jobs.first) == 1


def test_a_phone_zooms_out_for_a_long_flight_and_back_in_for_the_next_turn(visit, server):
    game = logistico.new_game(["Ann", "Bo"], seed=1).record()
    game["setup"] |= {"goods": {"gullwick": ["red"]}, "demands": {"lastport": "red"}}
    for player in game["setup"]["players"]:
        player |= {"boat": None, "plane": "gullwick", "cards": []}
    page, _ = open_seat(visit, server, game, phone=True)

    def width():
        return page.locator(".overlay").bounding_box()["width"]

    near = width()
    page.locator("#jobs button").first.tap()
    expect(page.locator("#route > *")).to_be_in_viewport(ratio=0.99)
    assert width() < 0.9 * near
    press(page, "Confirm turn")
    expect(page.locator("#turn h2")).to_contain_text("truck")
    assert width() == pytest.approx(near, abs=1)


def test_a_line_of_the_log_gives_its_sentence_on_request(visit, server):
    game = record(goods={"n1": ["red"]}, demands={"e1": "red"})
    page, tokens = open_seat(visit, server, game)
    ann, bo = tokens["seats"]
    server.move(ann, "load red, move e1, unload red")
    line = page.locator("#log summary", has_text="delivers red")

    def told():
        return line.locator(".sentence").bounding_box()["height"] > 1

    expect(line.locator(".symbols")).to_have_text(f"Ann +{8 - 4}")
    expect(line).to_have_accessible_name(
        "Ann's plane loads red at n1, flies to e1 and delivers red at e1. "
        "Ann earns 8 for the delivery at e1. Ann pays 4 for 3 actions."
    )
    assert not told()
    line.click()
    server.move(bo, "rest")
    expect(page.locator("#log")).to_contain_text("Bo's plane rests")
    assert told()
    line.press("Enter")
    assert not told()
    page.get_by_label("Words").check()
    page.reload()
    wait_until_idle(page)
    assert told()
