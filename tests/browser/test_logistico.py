from playwright.sync_api import expect

from haulage import bots
from haulage.logistico.game import from_record
from haulage.logistico.notation import Go, Load, Rest, Sell, Unload
from haulage.logistico.steps import take_step
from haulage.logistico.view import own_turn
from tests.browser.actions import (
    download,
    fits_its_window,
    open_record,
    press,
    restart_and_resume,
    settle,
)
from tests.logistico.positions import record


def point_at(page, target):
    """Click on the board: a place by its price tag, which is what a player aims at."""
    page.locator(f'#pieces [data-target="{target}"]').first.click()
    settle(page)


def click_step(page, turn, step):
    match step:
        case Go(place):
            point_at(page, f"place {place}")
        case Load(colour, area):
            point_at(page, f"good {area or turn.place} {colour}")
        case Unload(colour, area) if turn.demands.get(area or turn.place) == colour:
            point_at(page, f"demand {area or turn.place}")
        case Rest() | Sell():
            press(page, str(step).title())
        case _:
            button = page.locator(f'[data-step="{step}"]')
            if not button.is_visible():
                page.locator("#more summary").click()
            button.click()
            settle(page)


def click_turn(page, view, move):
    turn = own_turn(view)
    for step in move.steps:
        click_step(page, turn, step)
        turn = take_step(turn, step)
    if not isinstance(move.steps[-1], Rest | Sell):
        press(page, "Confirm turn")


def test_a_whole_game_against_a_bot_by_clicking_with_a_restart(page, server):
    press(page, "Start Logistico")
    host, restarted = page.url.split("/")[-1], False
    while True:
        expect(page.locator("#confirm, #scores")).to_be_visible()
        game = from_record(server.http.get(f"/api/seats/{host}/record").json())
        if game.over:
            break
        if game.round == 3 and not restarted:
            restart_and_resume(page, server, "Logistico")
            restarted = True
        played, move = len(game.moves), bots.greedy(game.view(0))
        click_turn(page, game.view(0), move)
        assert server.http.get(f"/api/seats/{host}/record").json()["moves"][played] == str(move)

    assert restarted
    scores = page.locator("#scores").inner_text()
    assert all(f"{player.money} Logi" in scores for player in game.view().players)
    saved = download(page)
    page.get_by_role("link", name="Home").click()
    open_record(page, saved)
    assert host not in page.url
    assert page.locator("#scores").inner_text() == scores


def test_the_bill_a_refusal_and_taking_back_on_a_map_without_drawing_data(page):
    goods = {"n1": ["white"], "n2": ["grey"]}
    open_record(page, record(boat="s1", goods=goods, demands={"e3": "white"}))
    point_at(page, "demand e3")
    expect(page.locator("#refusal")).to_contain_text("carries no white good")
    for target in ("good n1 white", "good n2 grey", "demand e3"):
        point_at(page, target)
    expect(page.locator("#objection")).to_contain_text("Delivering earns 8 but 5 actions cost 9")
    expect(page.locator("#confirm")).to_be_disabled()
    press(page, "Take back")
    press(page, "Take back")
    point_at(page, "demand e3")
    expect(page.locator("#profit")).to_have_text("+2")
    press(page, "Confirm turn")
    expect(page.locator(".money").first).to_have_text("42 Logi")


def test_people_who_share_a_screen_keep_their_cards_covered(page):
    open_record(page, record(cards=["n3"], bo={"cards": ["e4"]}))
    hand = page.locator(".hand .secret")
    for card in ("n3", "e4"):
        expect(hand).to_be_hidden()
        expect(page.locator("#board .bonus-flag")).to_be_hidden()
        press(page, "my bonus cards")
        expect(hand).to_be_visible()
        expect(hand).to_contain_text(card)
        press(page, "Rest")


def test_a_double_click_plays_one_turn(page, server):
    open_record(page, record())
    page.get_by_role("button", name="Rest").dblclick(delay=150)
    settle(page)
    assert server.view(page.url.split("/")[-1])["played"] == 1


def test_a_draft_outlasts_a_restart_under_the_open_page(page, server):
    open_record(page, record(boat="s1"))
    point_at(page, "place s2")
    server.__exit__()
    expect(page.locator("#offline")).to_be_visible()
    server.__enter__()
    expect(page.locator("#offline")).to_be_hidden()
    press(page, "Confirm turn")
    assert download(page)["moves"] == ["move s2"]


def test_five_seats_and_both_variants_on_a_phone(page):
    page.set_viewport_size({"width": 390, "height": 844})
    for seat, name in ((1, "<i>Ann</i>"), (3, "Zoë"), (4, "W" * 24), (5, "E & co")):
        page.get_by_label(f"Name in seat {seat}").fill(name)
    page.get_by_label("A different player starts").check()
    page.get_by_label("secret bonus cards").select_option("1")
    assert fits_its_window(page)
    press(page, "Start Logistico")
    expect(page.locator("#turn h2")).to_contain_text("<i>Ann</i>'s boat")
    expect(page.locator("#confirm")).to_be_in_viewport()
    expect(page.locator("#board .due")).to_be_in_viewport()
    assert fits_its_window(page)
    saved = download(page)
    assert [len(player["cards"]) for player in saved["setup"]["players"]] == [1] * 5
    assert saved["pack"]["rules"]["rotating_start"]


def test_a_file_that_is_no_record_is_explained(page):
    file = {"name": "notes.json", "mimeType": "application/json", "buffer": b"{oops"}
    page.get_by_label("Open a saved game").set_input_files(file)
    expect(page.locator("#refusal")).to_contain_text("line 1, column 2")
