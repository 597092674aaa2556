import pytest
from playwright.sync_api import expect

from tests.browser.actions import missed_controls, serious_findings, set_up, wait_until_idle

SLOW = 120_000  # The bots may have to be compiled first.


def finish(page):
    expect(page.locator("#count")).to_contain_text("played", timeout=SLOW)
    page.get_by_role("button", name="Stop, and report").click()
    expect(page.get_by_role("heading", name="Findings")).to_be_visible()


def test_a_map_is_playtested_saved_and_one_of_its_games_opened(page, browser, tmp_path):
    set_up(page, "game")
    page.get_by_label("Map", exact=True).select_option("three-sisters")
    page.get_by_role("button", name="Playtest this map").click()
    finish(page)
    expect(page.locator(".report > header")).to_contain_text("played by 3 planner bots")
    assert serious_findings(page) == []
    assert missed_controls(page) == []
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the report").click()
    download.value.save_as(saved := tmp_path / "report.html")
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
    finish(page)
    expect(page.locator(".report")).to_contain_text("<i>Tea</i>")
    page.get_by_label("What difference").fill("incom=+1")
    page.get_by_role("button", name="Playtest again").click()
    expect(page.locator("#refusal")).to_contain_text('Did you mean "income"?')
    page.get_by_label("What difference").fill("income=+1")
    page.get_by_role("button", name="Playtest again").click()
    finish(page)
    expect(page.locator(".findings")).to_contain_text("With start.income = +1")


@pytest.mark.parametrize("by_file", [False, True])
def test_a_running_campaign_is_playtested(page, server, tmp_path, by_file):
    set_up(page, "campaign")
    page.get_by_role("button", name="Start a campaign").click()
    wait_until_idle(page)
    page.get_by_role("button", name="Menu").click()
    if by_file:
        with page.expect_download() as download:
            page.get_by_role("link", name="Download the record").click()
        download.value.save_as(saved := tmp_path / "campaign.json")
        page.goto(server.url)
        page.get_by_label("Or playtest a pack").set_input_files(saved)
    else:
        page.get_by_role("button", name="Playtest from here").click()
    expect(page.locator("#running h1")).to_contain_text("from where the campaign stands")
    assert page.request.post(f"{page.url}/stop").ok  # Or it would play on beside other tests.


def test_a_playtest_that_is_out_of_reach_or_lost_stops_counting(page):
    set_up(page, "campaign")
    page.locator("[data-playtest-economy]").click()
    expect(count := page.locator("#count")).to_contain_text("played")
    page.context.set_offline(True)
    expect(count).to_contain_text("not answering")
    expect(page.locator("progress")).to_be_hidden()
    page.context.set_offline(False)
    expect(count).to_contain_text("played")
    # As after a restart, the server knows no such playtest.
    forgotten = page.url.rpartition("/")[0] + "/forgotten/progress"
    page.route("**/progress", lambda route: route.continue_(url=forgotten))
    expect(page.get_by_role("heading", name="This playtest is lost")).to_be_visible()
    expect(count).to_be_hidden()
    assert page.request.post(f"{page.url}/stop").ok
