"""A puzzle and a retry, by mouse on a desktop and by touch on a phone."""

import pytest
from playwright.sync_api import expect

from haulage.bots.logistico.puzzle_set import built_in_puzzle
from tests.browser.actions import missed_controls, press, serious_findings, wait_until_idle
from tests.browser.logistico_actions import click_turn, piece
from tests.logistico.last_turns import LAST, last_turn, reviewed

EITHER_SIZE = pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])


def add(page, phone, *targets):
    """Click on the board, or on a phone tap the open list."""
    for target in targets:
        if phone:
            if target.startswith("place"):
                page.get_by_text("Go somewhere").tap()
            page.locator(f'#click-list [data-target="{target}"]').tap()
        else:
            piece(page, target).click()
        wait_until_idle(page)


def next_puzzle(page, button):
    left = page.url
    page.get_by_role("button", name=button).click()
    page.wait_for_url(lambda url: url != left)
    expect(page.locator("#grade")).to_be_visible()


@EITHER_SIZE
def test_a_costly_turn_is_tried_again_until_it_is_right(server, visit, phone):
    ann = reviewed(server)["seats"][0]
    page = visit(f"{server.url}/t/{ann}/logistico/retry/{LAST}", phone=phone)
    verdict = page.locator("#verdict")
    if not phone:
        piece(page, "good n2 red").hover()
        expect(page.locator("#figures")).to_have_text("+42")
    press(page, "Sell")
    expect(verdict).to_contain_text("about 39 Logi better")
    expect(verdict).to_be_in_viewport()
    add(page, phone, "good n2 red", "demand e2")
    expect(page.locator("#profit")).to_have_text("+42")
    page.reload()
    add(page, phone, "place e3")
    press(page, "Confirm turn")
    expect(verdict).to_contain_text("Nearly")
    expect(page.locator("#answer")).to_have_count(0)
    press(page, "Undo")
    press(page, "Confirm turn")
    expect(verdict).to_contain_text("Right!")
    expect(page.locator("#reason")).to_contain_text("delivers red")
    expect(page.locator("#advised polyline").first).to_be_attached()
    page.get_by_role("link", name="Back to the review").click()
    page.wait_for_url(f"**/t/{ann}#review-{LAST}")


@EITHER_SIZE
def test_a_guest_solves_a_puzzle_of_their_own_and_gives_up_on_the_next(server, visit, phone):
    ann, elsewhere = reviewed(server)["seats"][0], server.open(last_turn())["watch"]
    page = visit(f"{server.url}/t/{ann}", phone=phone)
    page.wait_for_function("(token) => localStorage.getItem(`visit ${token}`)", arg=ann)
    page.goto(f"{server.url}/t/{elsewhere}/logistico/puzzles")
    expect(page.locator("#source")).to_contain_text("one of your own games")
    press(page, "How to play")
    expect(page.get_by_role("dialog")).to_contain_text("A boat serves every area on its shore")
    press(page, "Close")
    add(page, phone, "good n2 red", "demand e2")
    press(page, "Confirm turn")
    expect(page.locator("#tally")).to_contain_text("1 of 1")
    expect(page.locator("#newcomer")).to_be_hidden()
    next_puzzle(page, "Next puzzle")
    expect(page.locator("#source")).to_contain_text("a game between bots")
    if phone:
        assert missed_controls(page) == []
    press(page, "Show the answer")
    expect(page.locator("#worth")).to_contain_text("profit now")
    page.reload()
    expect(page.locator("#answer")).to_be_visible()
    expect(page.locator("#tally")).to_contain_text("1 of 2")
    assert (missed_controls(page) if phone else serious_findings(page)) == []


def test_a_built_in_puzzle_is_solved_on_the_board_though_the_network_drops(server, visit):
    page = visit(f"{server.url}/t/{server.open(last_turn())['watch']}/logistico/puzzles")
    expect(page.locator("#grade")).to_have_text("easy")
    view, answer, _ = built_in_puzzle(page.url.split("/")[-1])
    page.context.set_offline(True)
    piece(page, f"vehicle {view.seat} {view.due.vehicle}").click()
    expect(page.locator("#offline")).to_be_visible()
    page.context.set_offline(False)
    wait_until_idle(page)
    click_turn(page, view, answer)
    expect(page.locator("#verdict")).to_contain_text("Right!")
    next_puzzle(page, "Next puzzle")
    next_puzzle(page, "Skip")
    expect(page.locator("#tally")).to_contain_text("1 of 1")
