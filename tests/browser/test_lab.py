import json
import re

from playwright.sync_api import expect

from tests.browser.actions import (
    give_file,
    missed_controls,
    press,
    serious_findings,
    set_up,
    wait_until_idle,
)
from tests.talathen import campaigns

SLOW = 120_000  # The bots may have to be compiled first.


def finish(page):
    expect(page.locator("#count")).to_contain_text("played", timeout=SLOW)
    page.get_by_role("button", name="Stop, and report").click()
    expect(page.locator(".report")).to_be_visible()


def ask(page, button):
    page.wait_for_url("**/lab/of/*")
    wait_until_idle(page)
    page.get_by_role("button", name=button, exact=True).click()


def pick(page, button, setting):
    press(page, button)
    page.get_by_label("Search").fill(setting)
    wait_until_idle(page)
    press(page.locator("#settings"), setting)


def at_a_table(visit, server, **options):
    host = server.open(campaigns.dealt().record())["host"]
    page = visit(server.link, **options)
    page.goto(f"{server.url}/t/{host}")
    wait_until_idle(page)
    page.get_by_role("button", name="Menu").click()
    return page, host


def test_a_map_is_playtested_saved_and_one_of_its_games_opened(page, browser, tmp_path):
    set_up(page, "game")
    page.get_by_label("Map", exact=True).select_option("three-sisters")
    page.get_by_role("button", name="Playtest this map").click()
    pick(page, "Change a setting", "The starting money")
    page.keyboard.type("50")
    ask(page, "Playtest")
    finish(page)
    expect(page.locator(".report > header")).to_contain_text("played by 3 planner bots")
    assert serious_findings(page) == []
    assert missed_controls(page) == []
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the report").click()
    download.value.save_as(saved := tmp_path / "report.html")
    page.locator("[data-apply=what-if]").click()
    page.get_by_role("button", name="Set up a game on it").click()
    expect(page.locator("#pack")).to_have_value(re.compile("changed-map.json"))
    page.go_back()
    page.get_by_role("button", name="Open it at the table").first.click()
    expect(page.locator("body")).to_contain_text("The game is over")
    page.goto(f"{page.url.partition('/t/')[0]}/tables?stage=finished")
    expect(page.get_by_role("link", name="Playtest game")).to_contain_text("Lab game")

    with browser.new_context(offline=True) as context:
        offline, asked = context.new_page(), []
        offline.on("request", lambda request: asked.append(request.url))
        offline.goto(saved.as_uri())
        expect(offline.locator("h2").first).to_have_text("Findings")
        expect(offline.locator(".heat .heat-5").first).to_have_css("fill", "rgb(138, 21, 32)")
        assert asked == [saved.as_uri()]


def test_a_sheet_is_playtested_and_then_compared_with_a_change(page, server):
    page.goto(f"{server.url}/decks")
    page.locator("#cells").fill("Name,Deck,Cost,Copies\n<i>Tea</i>,common,1,9\nOre,basic,1,1")
    page.get_by_role("button", name="Read these cells").click()
    expect(page.locator("#shown")).to_contain_text("<i>Tea</i>")
    page.get_by_role("button", name="Playtest").click()
    ask(page, "Judge the economy")
    finish(page)
    expect(page.locator(".report > header")).to_contain_text("on seed 0")
    assert page.request.post(f"{page.url}/open", data={"number": 0}).ok
    page.get_by_role("link", name="Ask another question").click()
    pick(page, "Pick a setting", "The cost of <i>Tea</i>")
    page.keyboard.type("two\n")
    expect(page.locator("#refusal")).to_contain_text('The cost of <i>Tea</i> cannot be "two"')
    page.get_by_label("The cost of <i>Tea</i>").fill("2, 3")
    ask(page, "Compare")
    finish(page)
    page.locator("[data-apply=value-1]").click()
    page.get_by_role("button", name="Save as a deck").click()
    expect(page.locator(".card", has_text="<i>Tea</i>").locator(".cost")).to_have_text("costs 3")


def test_a_what_if_outlasts_a_reload_and_is_applied_while_a_player_acts(visit, server):
    page, host = at_a_table(visit, server, phone=True)
    page.get_by_role("button", name="Playtest from here").tap()
    pick(page, "Change a setting", "The treasury")
    page.keyboard.type("30")
    page.get_by_label("The goal").select_option("captures")
    page.get_by_text("Who plays").tap()
    page.get_by_label("Seed").fill("7")
    page.reload()
    expect(page.get_by_label("The weight of capture")).to_be_checked()
    expect(page.get_by_label("The fee for investment")).not_to_be_checked()
    expect(page.locator("#what-if input")).to_have_value("30")
    assert serious_findings(page) == []
    ask(page, "Find a change")
    expect(page.locator("#running")).to_contain_text("with the treasury at 30, on seed 7.")
    finish(page)
    page.locator("[data-apply=what-if]").tap()
    expect(row := page.locator("#change tbody")).to_have_text("The treasury2030")
    assert missed_controls(page) == []
    for order in ("next", "next", "buy Rope from local"):
        server.move(host, order).raise_for_status()
    (agree := page.get_by_role("button", name="Apply at the table")).tap()
    expect(row).to_have_text("The treasury1930")
    page.context.set_offline(True)
    agree.click()  # A tap so soon after the last would be half of a double one.
    expect(page.locator("#refusal")).to_contain_text("did not answer")
    page.context.set_offline(False)
    agree.click()
    page.wait_for_url(f"**/t/{host}")
    assert server.view(host)["treasury"] == 30


def test_the_editor_prices_a_draft_and_keeps_it(visit, server):
    page, host = at_a_table(visit, server)
    press(page, "Edit cards and worlds")
    press(page, "Grant")
    page.get_by_label("Amount").fill("7")
    with page.expect_response("**/lab/price/campaign/*") as started:
        press(page, "What should this card cost?")
    expect(page.locator("#edit-price progress")).to_have_attribute("value", re.compile("."))
    job = server.url + started.value.json()["url"]
    page.reload()
    page.request.post(f"{job}/stop")
    press(page, "Make it cost 7")
    expect(page.get_by_label("Cost", exact=True)).to_have_value("7")
    expect(price := page.locator("#edit-price")).to_contain_text("breaks even at 7 credits")
    page.get_by_label("Amount").fill("8")
    expect(price).to_be_hidden()  # It was another card's.
    assert len(server.moves(host)) == 1


def test_a_saved_campaign_is_asked_about_from_the_home_page(page):
    content = json.dumps(campaigns.record()).encode()
    file = {"name": "Fridays.json", "mimeType": "application/json", "buffer": content}
    give_file(page, "Or playtest a pack", file)
    expect(page.locator("#asking h1")).to_have_text("Fridays")


def test_a_playtest_that_is_out_of_reach_or_lost_stops_counting(page):
    def answer(handle):
        page.route("**/progress", handle)  # The latest handler wins.

    def playing(route):
        route.fulfill(json={"over": False, "games": 7, "progress": 0.5, "seconds_left": 9})

    set_up(page, "campaign")
    page.locator("[data-playtest-economy]").click()
    answer(playing)
    ask(page, "Playtest")
    expect(count := page.locator("#count")).to_have_text("7 played, about 9 s left")
    assert page.request.post(f"{page.url}/stop").ok  # Or it would play on beside other tests.
    answer(lambda route: route.abort())
    expect(count).to_contain_text("not answering")
    expect(page.locator("progress")).to_be_hidden()
    answer(playing)
    expect(count).to_contain_text("played")
    # As after a restart, the server knows no such playtest.
    forgotten = page.url.rpartition("/")[0] + "/forgotten/progress"
    answer(lambda route: route.continue_(url=forgotten))
    expect(page.get_by_role("heading", name="This playtest is lost")).to_be_visible()
    expect(count).to_be_hidden()
