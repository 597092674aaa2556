"""What a GM types or taps, through a lost network, a reload and other people's moves."""

from playwright.sync_api import expect

from tests.browser.actions import intercept, open_record, press, say_yes, wait_until_idle
from tests.browser.commanding import from_menu, open_adjust, open_world, send, treasury_is
from tests.server import OWNER
from tests.talathen import campaigns


def gm_page(server, visit, game, **options):
    gm = server.open(game.record())["host"]
    page = visit(f"{server.url}/t/{gm}", **options)
    wait_until_idle(page)
    return gm, page


def tap_buy(page, market, card):
    page.locator(f"#market-{market} .card", has_text=card).get_by_text("Buy for").tap()


def test_taps_made_offline_are_listed_and_each_counts_once(server, visit):
    game = campaigns.buying()
    gm, page = gm_page(server, visit, game, phone=True)
    page.context.set_offline(True)
    expect(page.locator("#offline")).to_be_visible()
    for market, card in (("local", "Rope"), *(("production", c) for c in ("Fuel", "Food", "Fuel"))):
        tap_buy(page, market, card)
    expect(page.locator("#waiting")).to_be_visible()
    assert page.locator("#waiting").inner_text().splitlines()[1:] == [
        "“buy rope from local for 1”",
        "“buy fuel from production for 1”",
        "“buy food from production for 1”",
    ]
    expect(page.locator("#refusal")).to_contain_text("counts once")

    server.move(gm, "buy rope from local")  # the last one
    page.context.set_offline(False)
    treasury_is(page, campaigns.TREASURY - 3)
    expect(page.locator("#offline")).to_be_hidden()
    expect(page.locator("#waiting")).to_be_hidden()
    expect(page.locator("#refusal")).to_contain_text("“buy rope from local for 1”: ")
    bought = [move.split()[1] for move in server.moves(gm)[len(game.moves) :]]
    assert bought == ["rope", "fuel", "food"]


def test_notes_outlast_a_reload_and_a_lost_network(server, visit):
    gm, page = gm_page(server, visit, campaigns.campaign())
    page.get_by_text("Private notes").click()
    intercept(page, "**/notes", lambda route: route.abort(), times=1)
    page.locator("#notes").fill("Bo lies.")
    page.reload()
    expect(page.locator("#saved")).to_have_text("Saved.")
    assert "Bo lies.</textarea>" in server.http.get(f"/t/{gm}").text

    page.get_by_text("Private notes").click()
    page.context.set_offline(True)
    page.locator("#notes").fill("Bo lies. Ann knows.")
    expect(page.locator("#saved")).to_have_text("Not saved yet.")
    elsewhere = {"notes": "Bo lies.\nCy too.", "former": "Bo lies."}
    server.http.post(f"/t/{gm}/notes", json=elsewhere).raise_for_status()
    page.context.set_offline(False)
    expect(page.locator("#saved")).to_contain_text("another screen")
    expect(page.locator("#notes")).to_have_value("Bo lies. Ann knows.\nCy too.")


def test_typed_orders_outlast_a_reload_until_they_are_given(server, visit):
    _, page = gm_page(server, visit, campaigns.campaign())
    press(page, "Orders")
    page.locator("#lines").fill("adjust treasury by 5: loot")
    page.reload()
    press(page, "Orders")
    press(page, "Give the orders")
    treasury_is(page, 12 + 5)
    page.reload()
    treasury_is(page, 12 + 5)
    expect(page.locator("#lines")).to_have_value("")


def test_a_move_by_another_leaves_a_peek_open_and_a_number_half_typed(server, visit):
    gm, page = gm_page(server, visit, campaigns.smuggling())
    open_world(page, "scoria").get_by_text("Peek").click()
    server.move(gm, "send Rook to Scoria")
    expect(page.locator("#dialog")).to_contain_text("Rook in Whale")
    expect(page.locator("#face-down .card")).to_be_visible()
    press(page.locator("#dialog"), "Close")

    press(page, "Adjust")
    page.get_by_label("Reason").fill("a fine")
    page.get_by_label("Number").press("-")
    server.move(gm, "adjust treasury to 10: a slip")
    expect(page.locator("#dialog .now")).to_have_text("10")
    page.keyboard.type("3\n")
    treasury_is(page, 10 - 3)


def test_a_choice_that_another_takes_away_is_asked_for_again(server, visit):
    gm, page = gm_page(server, visit, campaigns.smuggling())
    ship = open_world(page, "naboo").locator("#send-kel").get_by_label("Ship")
    ship.select_option("mule")
    server.move(gm, "send Juno to Varn in Mule")
    expect(ship).to_have_value("")
    press(page.locator("#dialog"), "Close")

    press(page, "Adjust")
    page.get_by_label("Reason").fill("a traitor")
    which = open_adjust(page, "dismiss").locator("select")
    which.select_option("rook")
    expect(page.get_by_label("Reason")).to_have_value("a traitor")
    server.move(gm, "dismiss Rook: he left")
    expect(which).to_have_value("")


def test_a_yes_does_nothing_once_its_button_has_changed(server, visit):
    gm, page = gm_page(server, visit, campaigns.dealt())
    page.get_by_role("button", name="On to the smugglers").click()
    server.move(gm, "next")
    expect(page.locator("#sending")).to_be_attached()
    say_yes(page)
    expect(page.locator("#refusal")).to_contain_text("nothing was done")
    assert server.moves(gm).count("next") == 1


def test_a_switch_whose_request_fails_shows_what_the_table_holds(server, visit):
    _, page = gm_page(server, visit, campaigns.campaign())
    from_menu(page, "Rulings")
    intercept(page, "**/trust", lambda route: route.abort(), times=1)
    switch = page.get_by_label("Players may enter real dice")
    switch.click()
    expect(page.locator("#refusal")).to_contain_text("did not answer")
    expect(switch).not_to_be_checked()
    switch.click()
    expect(switch).to_have_attribute("checked", "")
    expect(switch).to_be_checked()


def test_the_first_roll_asks_before_it_strands_a_smuggler(page):
    open_record(page, campaigns.smuggling("send Kel to Naboo", "send Juno to Varn").record())
    page.locator("#run-kel").get_by_role("button", name="Roll", exact=True).click()
    expect(page.locator("#question")).to_contain_text("Rook can still be sent")
    page.get_by_role("button", name="Cancel").click()
    send(page, "rook", "scoria")
    expect(page.locator("#decisions [data-confirm*='can still be sent']")).to_have_count(0)
    press(page.locator("#run-rook"), "Stay home")
    page.locator("#decisions").get_by_role("button", name="Launch the runs").click()
    say_yes(page)
    expect(page.locator("#sending")).to_have_count(0)
    expect(page.locator("#decisions [data-confirm*='can still be sent']")).to_have_count(0)


def test_a_table_that_is_brought_back_returns_to_its_pages(server, visit, browser):
    gm, page = gm_page(server, visit, campaigns.campaign())
    server.http.post(f"/t/{gm}/delete", headers=OWNER).raise_for_status()
    expect(page.locator("#offline")).to_contain_text("was deleted")
    expect(page.locator("main")).to_be_hidden()
    with browser.new_page() as latecomer:
        latecomer.goto(page.url)
        expect(latecomer.locator("main")).to_contain_text("was deleted")
        server.http.post(f"/t/{gm}/bring-back", headers=OWNER).raise_for_status()
        treasury_is(latecomer, 12)
    expect(page.locator("#offline")).to_be_hidden()
    press(page, "Deal")
    treasury_is(page, campaigns.TREASURY)
