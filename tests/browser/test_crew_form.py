"""What is typed before a campaign starts is neither lost nor changed."""

from playwright.sync_api import expect

from haulage.talathen.campaign import from_record
from tests.browser.actions import download, press, say_yes, set_up
from tests.browser.test_decks import paste

FIELDS = """() => [...document.querySelectorAll("#own-crew [name]")].map(
  (field) => field.type === "checkbox" ? field.checked : field.value)"""


def test_the_crew_outlasts_enter_renaming_a_reload_and_a_change_of_cards(page, server):
    page.goto(f"{server.url}/new/talathen")
    players = page.locator("#players").get_by_label("Name")
    players.first.fill("Player 2")  # The first two swap their names.
    players.first.press("Enter")
    page.keyboard.type("7")
    players.nth(1).fill("Player 1")
    director = page.locator("#characters").get_by_label("Name").first
    for name in "", "Leia":
        director.fill(name)
        director.blur()
    chiefs = page.get_by_label("Chief of staff")
    page.get_by_label("Fighter commander").first.check()
    chiefs.nth(2).check()
    chiefs.nth(3).check()
    chiefs.nth(3).uncheck()
    page.get_by_label("Remove this player").last.click()
    page.get_by_role("button", name="Add a character").click()
    page.keyboard.type("Ace")
    page.get_by_label("Head of Finances").select_option(label="Ace")
    page.get_by_label("Treasury").fill("17")
    typed = page.evaluate(FIELDS)

    page.reload()
    assert page.evaluate(FIELDS) == typed
    page.get_by_role("link", name="bring your sheet").click()
    page.go_back()
    assert page.evaluate(FIELDS) == typed
    page.go_forward()
    paste(page, "Name\tDeck\tCost\nTea\tcommon\t1")
    page.wait_for_url("**?pack=*")
    page.get_by_role("link", name="With your own crew").click()
    page.wait_for_url(form := "**/new/talathen?*")
    press(page, "Start the campaign")

    record = download(page)
    setup = record["setup"]
    plays = {each["name"]: each["player"] for each in setup["characters"]}
    assert (plays["Leia"], plays["Tobin Vesk"], plays["Juno Pash"]) == (
        "player-2",
        "player-1",
        None,
    )
    assert (setup["posts"]["director"], setup["posts"]["finances"]) == ("leia", "ace")
    assert (setup["credits"]["player-2"], setup["treasury"]) == (7, 17)
    view = from_record(record).view()
    assert (view.chief, view.fighter_commander) == (None, "player-2")

    page.go_back()
    page.wait_for_url(form)
    page.get_by_role("button", name="Go back to the pack’s crew").click()
    say_yes(page)
    expect(players.first).to_have_value("Player 1")


def test_the_set_up_keeps_names_and_shows_a_ruling_that_it_kept(page):
    set_up(page, "campaign")
    page.get_by_label("The players' names").fill("Ann, Bo")
    page.keyboard.press("Enter")
    page.keyboard.type("Bo")
    page.get_by_text("Rulings, where").click()
    ruling = page.get_by_label("may hold several posts")
    ruling.check()
    page.reload()
    expect(page.get_by_label("The players' names")).to_have_value("Ann, Bo")
    expect(page.get_by_label("Which of them is chief")).to_have_value("Bo")
    expect(ruling).to_be_checked()
    expect(ruling).to_be_visible()
