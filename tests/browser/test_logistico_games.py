"""Whole games, and what happens between the players."""

import re

import pytest
from playwright.sync_api import expect

from haulage import bots
from haulage.logistico.game import built_in_map, dealt
from tests.browser.actions import (
    download,
    fits_its_window,
    follow_link,
    intercept,
    open_record,
    press,
    restart_and_resume,
    say_yes,
    serious_findings,
    set_up,
    wait_until_idle,
)
from tests.browser.logistico_actions import (
    click_turn,
    game_at,
    point_at,
    seated,
    token_of,
    wait_for_turn,
)
from tests.logistico.positions import record


def test_a_game_by_link_opens_on_its_invitations_and_asks_before_showing_cards(page, server):
    set_up(page, "game")
    page.get_by_label("Who plays seat 2").select_option("link")
    press(page, "Start Logistico")
    link = page.get_by_label("Link for Bo").input_value()
    chooser, question = page.get_by_label("Who plays for Bo"), page.locator("#question")
    chooser.select_option("here")
    expect(question).to_contain_text("You will then see Bo's bonus cards")
    intercept(page, "**/played-by", lambda route: route.abort())
    say_yes(page)
    wait_until_idle(page)
    expect(chooser).to_have_value("link")
    press(page, "Close")

    follow_link(page, "Download")
    expect(question).to_contain_text("You will see every bonus card")
    assert server.view(token_of(page))["notices"] == []
    with page.expect_download():
        say_yes(page)

    page.goto(link, wait_until="commit")
    expect(question).to_contain_text("This link is Bo's")
    expect(page.locator("#cards")).to_have_count(0)
    say_yes(page)
    expect(page.locator("#cards")).to_be_visible()


def test_three_browsers_finish_a_game_and_start_a_rematch(page, visit, server, console):
    deal = dealt(built_in_map("three-sisters"), ["Ann", "Bo", "Cleo"], seed=3)
    open_record(page, deal.record())
    press(page, "Invite")
    for name in ("Bo", "Cleo"):
        page.get_by_label(f"Who plays for {name}").select_option("link")
        say_yes(page)
        expect(page.get_by_label(f"Link for {name}")).to_be_visible()
    host = token_of(page)
    bo, cleo = (page.get_by_label(f"Link for {name}").input_value() for name in ("Bo", "Cleo"))
    phone, flaky = visit(bo, phone=True, own_browser=True), visit(cleo, own_browser=True)
    expect(page.get_by_text("connected")).to_have_count(2)
    press(page, "Close")
    page.reload()  # A screen that has been shared goes on covering its cards.
    phone.get_by_label("All of the board").tap()
    pages = [page, phone, flaky]

    while not (game := game_at(server, host)).over:
        played, view = len(game.moves), game.view(game.seat)
        if played == 3:
            assert console == []
            flaky.context.set_offline(True)
            expect(flaky.locator("#offline")).to_be_visible()
        if played == 5:
            expect(flaky.locator("#slider")).not_to_have_attribute("max", "5")
            flaky.context.set_offline(False)
            expect(flaky.locator("#offline")).to_be_hidden()
            console.clear()
        wait_for_turn(pages[game.seat], played)
        expect(pages[game.seat]).to_have_title(re.compile("^Your turn"))
        click_turn(pages[game.seat], view, bots.greedy(view))
        assert server.view(host)["played"] == played + 1

    for screen in pages:
        for player in game.view().players:
            line = screen.locator("#scores li", has_text=player.name)
            expect(line).to_contain_text(f"{player.money} Logi")
        assert fits_its_window(screen)
    assert serious_findings(phone) == []
    press(page, "Propose a rematch")
    phone.get_by_role("button", name="Join the rematch").tap()
    expect(phone.locator("#turn h2")).to_contain_text("Your boat")
    assert console == []


@pytest.mark.own_server
def test_the_guided_game_by_following_its_marks_and_then_to_the_end(page, server):
    press(page, "Learn in five minutes")
    taught = set()
    while "Now play it out" not in (title := page.locator("#coach strong").inner_text()):
        taught.add(title.partition(": ")[2])
        page.locator(".pointed").click()
        wait_until_idle(page)
    assert len(taught) == 5
    expect(page.locator(".money").first).to_have_text(f"{40 + 4 + 10 - 2 - 3 + 8} Logi")

    restart_and_resume(page, server, "Logistico")
    host = token_of(page)
    while True:
        expect(page.locator(".yours, #scores")).to_be_visible()
        if (game := game_at(server, host)).over:
            break
        click_turn(page, game.view(0), bots.greedy(game.view(0)))
    scores, saved = page.locator("#scores").inner_text(), download(page)
    follow_link(page, "Home")
    open_record(page, saved)
    assert host not in page.url
    assert page.locator("#scores").inner_text() == scores


def test_a_plan_is_played_at_once_and_a_spoilt_one_says_why(visit, server):
    board = {"goods": {"n3": ["red"], "n1": ["grey"]}, "demands": {"e3": "red", "e1": "grey"}}
    ann, bo = seated(visit, server, record(**board, boat="s1", bo={"boat": "s2"}))
    point_at(bo, "good n3 red", "demand e3")
    press(bo, "Play when my turn comes")
    expect(bo.locator("#queue-boat")).to_contain_text("ready")
    point_at(ann, "good n1 grey")
    press(ann, "Undo")
    point_at(ann, "place s2", "place s1")
    press(ann, "Confirm turn")
    expect(ann.locator("#log")).to_contain_text("Bo earns 8")

    point_at(bo, "good n1 grey", "demand e1")
    press(bo, "Play when my turn comes")
    point_at(ann, "good n1 grey")
    press(ann, "Confirm turn")
    expect(bo.locator("#obstacle")).to_contain_text("not played. There is no grey good at n1")
    expect(bo).to_have_title(re.compile("^Your turn"))
    press(bo, "Keep it")
    expect(bo.locator("#rest")).to_be_enabled()


def test_a_draft_that_changes_asks_and_outlasts_a_reload_and_a_take_back(visit, server):
    parcel = {"goods": {"n1": ["red", "red"]}, "demands": {"e1": "red"}}
    tokens = server.open(record(**parcel, bo={"boat": "s1"}, boat="s3", moves=["sell", "move s2"]))
    ann, token = tokens["seats"]
    bo = visit(f"{server.url}/t/{token}", phone=True)
    bo.get_by_label("All of the board").tap()
    point_at(bo, "good n1 red", "demand e1")
    bo.locator("#slider").scroll_into_view_if_needed()
    server.move(ann, "load red, move e1, unload red")
    expect(bo.locator("#keep")).to_be_in_viewport(ratio=0.99)
    bo.reload()
    expect(bo.locator("#obstacle")).to_contain_text("no longer delivers red at e1")

    for played in (2, 0):
        server.http.post(f"/t/{ann}/logistico/take-back", json={"move": played})
        press(bo, "Agree")
    expect(bo.locator("#turn h2")).to_contain_text("your boat")
    bo.locator("#slider").scroll_into_view_if_needed()
    server.move(ann, "sell")
    expect(bo.locator(".yours")).to_be_in_viewport(ratio=0.99)
    press(bo, "Sell")
    expect(bo.locator("#profit")).to_have_text("+4")
    server.move(ann, "load red, move e1, unload red")
    press(bo, "Keep it")
    press(bo, "Confirm turn")
    expect(bo.locator("#log")).to_contain_text("leaves red at e1")


def test_controls_show_what_the_server_holds_after_a_failed_request(page, server):
    open_record(page, record(round=20))
    intercept(page, "**/logistico/*", lambda route: route.abort())
    for label, held in (("Rest my plane", False), ("Allow hints", True)):
        if held:
            press(page, "Menu")
        page.get_by_label(label).click()
        wait_until_idle(page)
        expect(page.get_by_label(label)).to_be_checked(checked=held)
    page.keyboard.press("Escape")
    press(page.locator("#turn"), "Rest")
    press(page.locator("#turn"), "Rest")
    press(page, "Review the costliest turns")
    expect(page.locator("#refusal")).to_be_visible()
    expect(page.locator("#ask-review")).to_have_text("Review the costliest turns")


def test_a_stray_click_leaves_a_plan_ready_and_a_cancelled_sale_is_gone(visit, server):
    _, bo = seated(visit, server, record(boat="s1", demands={"e3": "red"}, bo={"boat": "s2"}))
    press(bo, "Sell")
    press(bo, "Boat")
    point_at(bo, "demand e3")
    expect(bo.locator("#queued")).to_be_visible()
    press(bo.locator("#turn"), "Cancel")
    expect(bo.locator("#confirm")).to_be_disabled()
    point_at(bo, "place s3")
    press(bo, "Play when my turn comes")
    press(bo, "Boat")
    point_at(bo, "place s1")
    expect(bo.locator("#plan")).to_have_text("It sails to s1.")
    expect(bo.locator("#queued")).to_have_count(0)


def test_a_turn_is_taken_back_when_the_other_agrees(visit, server):
    ann, bo = seated(visit, server, record(moves=["move e1"]))
    press(ann, "Take back plane turn")
    expect(bo.locator("#request")).to_contain_text("Ann asks to take back")
    expect(bo).to_have_title(re.compile("^Your answer"))
    expect(bo.locator("#rest")).to_be_disabled()
    assert serious_findings(bo) == []
    press(bo, "Agree")
    expect(ann.locator("#turn h2")).to_contain_text("Your plane at n1")
    expect(ann.locator(".money").first).to_have_text("40 Logi")


def test_what_was_missed_is_replayed(visit, server):
    ann, _ = seated(visit, server, record(bo={"truck": "n1"}, moves=["rest", "move e1", "move n2"]))
    press(ann, "Since your last turn (2)")
    expect(ann.locator("#caption")).to_contain_text("Bo's plane flies to e1")
    expect(ann.locator("#turn h2")).to_contain_text("Your plane")


def test_the_standings_the_replay_and_a_position_as_a_new_table(page):
    board = {"goods": {"n1": ["red", "grey"]}, "demands": {"e1": "red"}}
    moves = ["load red, load grey, move e1, unload red", "move e1"]
    open_record(page, record(**board, round=20, moves=moves))
    for heading, cells in (("Deliveries", ["+46", "0"]), ("Actions", ["−6", "−1"])):
        expect(page.locator("#accounts tr", has_text=heading).locator("td")).to_have_text(cells)
    expect(page.locator("#accounts tfoot td")).to_have_text([str(40 + 46 - 6 - 3), "39"])
    expect(page.locator(".chart polyline")).to_have_count(2)
    page.locator("#slider").fill("0")
    expect(page.locator("#turn h2")).to_have_text("Replay: the opening")
    page.locator("#slider").blur()
    page.keyboard.press("ArrowRight")
    expect(page.locator("#caption")).to_contain_text("delivers red at e1")
    press(page, "Open as a new table")
    expect(page.locator("#turn h2")).to_contain_text("Bo's plane")
    assert download(page)["moves"] == moves[:1]


def test_a_hint_is_drawn_and_tried_and_a_review_shows_what_was_missed(visit, server):
    parcel = {"goods": {"n1": ["red"]}, "demands": {"e1": "red"}}
    seats = server.open(record(**parcel, round=20))["seats"]
    ann, bo = (visit(f"{server.url}/t/{seat}", phone=seat == seats[1]) for seat in seats)
    press(ann, "Hint")
    expect(ann.locator("#advised .advice-1 .route-line")).to_have_count(1)
    assert serious_findings(ann) == []
    press(ann, "Try")
    expect(ann.locator("#profit")).to_have_text(f"+{46 - 4}")
    press(ann, "Undo")
    press(ann, "Rest")
    press(bo, "Rest")
    press(ann, "Review the costliest turns")
    bo.locator("#board").focus()
    for key in ["+"] * 4 + ["ArrowRight"] * 20:
        bo.keyboard.press(key)
    press(bo.locator("#review li", has_text="Bo"), "Round 20, plane")
    expect(bo.locator("#advised .played")).to_be_in_viewport(ratio=0.99)
    expect(bo.locator("#costly")).to_be_in_viewport()
    expect(bo.locator("#costly")).to_contain_text(f"lost about {46 - 4} Logi")


@pytest.mark.parametrize(("phone", "colours"), [(False, "light"), (True, "dark")])
def test_axe_finds_nothing_serious(visit, server, console, phone, colours):
    page = visit(server.link, phone=phone, color_scheme=colours)
    assert serious_findings(page) == []
    press(page, "Learn in five minutes")
    page.locator(".pointed").click()
    page.locator("#more summary").click()
    assert serious_findings(page) == []
    for button in ("Invite", "Menu"):
        press(page, button)
        assert serious_findings(page) == []
        page.keyboard.press("Escape")
    assert console == []
