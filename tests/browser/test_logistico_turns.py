"""Drafting a turn on the board."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import (
    download,
    fits_its_window,
    give_file,
    open_record,
    press,
    say_yes,
    set_up,
    wait_until_idle,
)
from tests.browser.logistico_actions import piece, point_at, token_of
from tests.logistico.positions import record

ERRAND = {"boat": "s1", "goods": {"n1": ["white"], "n2": ["grey"]}, "demands": {"e3": "white"}}
DELIVERY = "load white n1, move s2, move s3, unload white e3"


def test_the_bill_a_refusal_and_undoing(page):
    open_record(page, record(**ERRAND))
    expect(piece(page, "place s3")).to_contain_text("−2")
    point_at(page, "demand e3")
    expect(page.locator("#refusal")).to_contain_text("carries no white good")
    point_at(page, "good n1 white", "good n2 grey")
    for figure, value in (("cost", "2"), ("one-more", "2"), ("storage", "6")):
        expect(page.locator(f"#{figure}")).to_have_text(value)
    point_at(page, "demand e3")
    expect(page.locator("#objection")).to_contain_text("Delivering earns 8 but 5 actions cost 9")
    expect(page.locator("#confirm")).to_be_disabled()
    press(page, "Undo")
    press(page, "Undo")
    point_at(page, "demand e3")
    expect(page.locator("#profit")).to_have_text("+2")
    press(page, "Confirm turn")
    expect(page.locator(".money").first).to_have_text("42 Logi")


def test_pointing_at_a_good_lights_up_where_it_is_wanted(page):
    open_record(page, record(**ERRAND | {"demands": {"e3": "white", "e1": "grey", "n4": "white"}}))
    piece(page, "good n1 white").hover()
    expect(page.locator(".lit")).to_have_count(2)
    expect(piece(page, "demand e1").locator(".lit")).to_have_count(0)


def test_a_yes_never_sells_the_next_players_boat(server, visit):
    tokens = server.open(record(boat="s1", bo={"boat": "s3"}))
    page = visit(f"{server.url}/t/{tokens['host']}")
    page.get_by_role("button", name="Sell").click()
    server.move(tokens["seats"][0], "move s2").raise_for_status()
    expect(page.locator("#turn h2")).to_contain_text("Bo's boat")
    say_yes(page)
    expect(page.locator("#refusal")).to_contain_text("nothing was done")
    assert server.moves(tokens["host"]) == ["move s2"]


def test_selling_and_dropping_ask_first(page):
    open_record(page, record(boat="s2", cargo={"boat": ["red"]}))
    page.locator("#more summary").click()
    for button, question in (("Sell", "for 3 Logi"), ("Drop red", "anyone may load it")):
        page.get_by_role("button", name=button).click()
        expect(page.locator("#question")).to_contain_text(question)
        press(page, "Cancel")
    expect(page.locator("#cost")).to_have_text("0")
    press(page, "Sell")
    assert download(page)["moves"] == ["sell"]


def test_a_delivery_by_keyboard_alone(page):
    def tab_to(selector):
        for _ in range(12):
            page.keyboard.press("Tab")
            if page.locator(f"{selector}:focus").count():
                return
        raise AssertionError(f"Tab never reaches {selector}")

    open_record(page, record(**ERRAND))
    tab_to("#more-summary")
    page.keyboard.press("Enter")
    for click in ("Load white", "Deliver white"):
        expect(page.locator("#clicks")).to_contain_text(click)
        page.keyboard.press("Tab" if click == "Load white" else "Shift+Tab")
        page.keyboard.type(click)
        tab_to("#clicks button")
        page.keyboard.press("Enter")
        wait_until_idle(page)
    page.keyboard.press("Control+Enter")
    wait_until_idle(page)
    assert download(page)["moves"] == [DELIVERY]


def test_people_who_share_a_screen_keep_their_cards_covered(page):
    open_record(page, record(cards=["n3"], bo={"cards": ["e4"]}))
    for card in ("n3", "e4"):
        expect(page.locator("#cards, #board .bonus-flag")).to_have_count(0)
        press(page, "Show mine")
        expect(page.locator("#cards")).to_contain_text(card)
        expect(page.locator("#board .bonus-flag")).to_have_count(1)
        press(page, "Rest")


def test_a_double_click_plays_one_turn(page, server):
    open_record(page, record())
    page.get_by_role("button", name="Rest").dblclick(delay=150)
    wait_until_idle(page)
    assert server.view(token_of(page))["played"] == 1


@pytest.mark.own_server
def test_a_draft_outlasts_a_restart_and_a_reload(page, server):
    open_record(page, record(boat="s1"))
    point_at(page, "place s2")
    server.__exit__()
    expect(page.locator("#offline")).to_be_visible()
    server.__enter__()
    expect(page.locator("#offline")).to_be_hidden()
    page.reload()
    press(page, "Confirm turn")
    assert download(page)["moves"] == ["move s2"]


def test_five_seats_and_both_variants_on_a_phone_that_pans_and_pinches(visit, server):
    page = visit(server.link, phone=True)
    set_up(page, "game")
    for seat, name in ((1, "<i>Ann</i>"), (3, "Zoë"), (4, "W" * 24), (5, "E & co")):
        page.get_by_label(f"Name in seat {seat}").fill(name)
    page.get_by_label("A different player starts").check()
    page.get_by_label("One bonus card each").check()
    assert fits_its_window(page)
    press(page, "Start Logistico")
    expect(page.locator("#turn h2")).to_contain_text("<i>Ann</i>'s boat")
    for selector in ("#confirm", "#board .due", ".costs", ".income", "#discs"):
        expect(page.locator(selector)).to_be_in_viewport(ratio=0.99)
    assert fits_its_window(page)

    def sight():
        return page.locator(".layers").bounding_box()

    def touch(*strokes):
        screen = page.context.new_cdp_session(page)
        for kind, end in (("touchStart", 0), ("touchMove", 1)):
            points = [{"x": xs[end], "y": 250, "id": n} for n, xs in enumerate(strokes)]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    page.get_by_label("All of the board").click()
    whole = sight()
    touch((170, 145), (220, 245))
    near = sight()
    assert round(near["width"] / whole["width"], 1) == 2
    touch((250, 150))
    assert round(near["x"] - sight()["x"]) == 100
    expect(page.locator("#cost")).to_have_text("0")

    saved = download(page)
    assert [len(player["cards"]) for player in saved["setup"]["players"]] == [1] * 5
    assert saved["pack"]["rules"]["rotating_start"]


def lies_above(page, upper, lower):
    above, below = (page.locator(selector).bounding_box() for selector in (upper, lower))
    return above["y"] + above["height"] <= below["y"] + 1


def test_the_lesson_shows_its_bill_and_the_zoom_buttons_lie_clear_of_the_board(page):
    page.set_viewport_size({"width": 320, "height": 568})
    press(page, "Learn in five minutes")
    while "as the bill shows" not in page.locator("#coach").inner_text():
        page.locator(".pointed").click()
        wait_until_idle(page)
    expect(page.locator("#coach")).to_be_in_viewport(ratio=0.99)
    page.get_by_label("All of the board").click()
    assert lies_above(page, ".bill", ".decide")
    assert lies_above(page, ".layers", ".zoom")
    page.set_viewport_size({"width": 1440, "height": 900})
    assert lies_above(page, "#board", ".zoom")


def test_a_vehicle_goes_on_moving_when_an_update_redraws_its_place(visit, server):
    tokens = server.open(record(goods={"e1": ["red"]}))
    page = visit(f"{server.url}/t/{tokens['seats'][1]}")
    wait_until_idle(page)
    page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    server.move(tokens["seats"][0], "move e1")
    expect(page.locator(".yours")).to_be_visible()
    point_at(page, "good e1 red")
    assert piece(page, "vehicle 0 plane").evaluate("(it) => it.getAnimations().length") == 1


def test_a_file_that_is_no_record_is_explained(page):
    file = {"name": "notes.json", "mimeType": "application/json", "buffer": b"{oops"}
    give_file(page, "Open a saved game", file)
    expect(page.locator("#refusal")).to_contain_text("line 1, column 2")
