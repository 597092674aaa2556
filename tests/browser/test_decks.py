"""A GM brings their own cards."""

import json

import pytest
from playwright.sync_api import expect

from haulage.talathen.setup import Setup
from tests.browser.actions import (
    download,
    fits_its_window,
    give_file,
    intercept,
    press,
    say_yes,
    serious_findings,
    wait_until_idle,
)
from tests.sheets.making import CARDS, SAVED, cards
from tests.talathen import campaigns

MESSY = (
    "Friday’s cards, third draft;;;;;\r\n;;;;;\r\n"
    " PRICE ;Card;Qty;deck;Notes;\r\n"
    "3,00;Café Rations;40;Common;too cheap?;\r\n;;;;;\r\n"
    "2 cr;<b>Spice</b>;20;illicit ;;\r\n"
    "6.0;Ion Cannon;20;Rebel;;\r\n"
    "1;Fuel;;basic;;\r\n"
).encode("cp1252")


def upload(page, content, name="friday.csv"):
    file = {"name": name, "mimeType": "text/csv", "buffer": content}
    give_file(page, "Choose a file", file)


def paste(page, cells):
    page.get_by_label("paste the cells").fill(cells)
    page.get_by_role("button", name="Read these cells").click()


def test_pasted_rows_are_merged_into_the_deck_that_is_shown(page):
    page.get_by_role("link", name="Bring your cards").click()
    expect(page.get_by_label("Merge them")).to_be_hidden()
    upload(page, MESSY)
    expect(page.locator(".card")).to_have_count(4)
    paste(page, "Name,Deck,Cost\nTae,common,1")
    expect(page.locator(".card")).to_have_count(5)
    page.reload()
    paste(page, "Name,Deck,Cost\nTea,common,1")
    expect(page.locator(".card strong").nth(1)).to_have_text("Tea")
    expect(page.locator(".card")).to_have_count(5)
    page.get_by_label("Merge them into “friday”").uncheck()
    expect(page.locator(".card")).to_have_count(1)


def test_a_messy_sheet_is_mended_shown_and_dealt_from(page):
    page.get_by_role("link", name="Bring your cards").click()
    upload(page, MESSY.replace(b"6.0", b"6.5").replace(b"illicit", b"ilicit"))
    expect(page.locator(".faults tbody tr")).to_have_text(
        [
            'friday.csv 6 D Deck There is no deck "ilicit". Did you mean "illicit"?',
            'friday.csv 7 A Cost "6.5" is not a whole number.',
        ]
    )
    expect(page.get_by_role("button", name="Start a campaign")).to_have_count(0)
    upload(page, MESSY)
    names = ["Café Rations", "<b>Spice</b>", "Ion Cannon", "Fuel"]
    expect(page.locator(".card strong")).to_have_text(names)
    page.get_by_label("The players' names").fill("Ann, Bo")
    page.reload()
    expect(page.locator(".card .cost")).to_have_text([f"costs {cost}" for cost in (3, 2, 6, 1)])
    upload(page, MESSY)
    wait_until_idle(page)
    expect(page.get_by_label("The players' names")).to_have_value("Ann, Bo")
    page.get_by_label("paste the cells").fill("Name,Deck,Cost")
    page.get_by_role("button", name="Start a campaign").click()
    expect(page.locator("#question")).to_contain_text("changed the pasted cells")
    say_yes(page)
    page.wait_for_url("**/t/*")
    wait_until_idle(page)
    press(page, "Deal")
    expect(page.locator("main")).to_contain_text("Café Rations")
    record = download(page)
    assert [card["name"] for card in record["pack"]["cards"]] == names
    assert "ion-cannon" in record["moves"][0]


def test_the_crew_form_keeps_all_that_a_pack_says_even_of_a_card_called_matches(page, server):
    start = campaigns.SETUP | {
        "manufacturing": {"Fuel": 2, "Food": 0, "Ammo": 1},
        "stockpile": {"Matches": 2},
        "players": [{"name": "Ann", "clout": 3}],
        "credits": {"Ann": 4},
        "characters": [campaigns.character("Kel", "Ann", captured=True, wounded_until=2)],
        "posts": {"director": "Kel", "finances": "Kel"},
        "ships": [{"name": "Hawk", "hold": 2, "held": True}],
        "squadrons": [{"name": "Red", "fighters": 3, "free": False}],
    }
    pack = campaigns.PACK | {"start": start, "rulings": {"several_posts": True}}
    pack["cards"] = [*campaigns.CARDS, campaigns.card("Matches")]
    page.goto(f"{server.url}/decks")
    upload(page, json.dumps(pack).encode(), "pack.json")
    page.wait_for_url("**?pack=*")
    page.get_by_role("link", name="With your own crew").click()
    page.wait_for_url("**/new/talathen?*")
    press(page, "Start the campaign")
    expected = Setup.read(start | {"diplomacy": {"Kronos": {}}})
    assert Setup.read(download(page)["setup"]) == expected

    server.move(page.url.split("/")[-1], "deal\nnext\nnext\nnext")
    page.locator("#hand").get_by_label("Matches", exact=True).fill("1")
    press(page, "Hand over")
    expect(page.locator("#chief")).to_contain_text("of 1 Matches")


def test_a_sheet_is_downloaded_and_printed(page, server):
    page.goto(f"{server.url}/decks")
    upload(page, (SAVED / "messy.ods").read_bytes(), "messy.ods")
    expect(page.locator(".card")).to_have_count(len(CARDS))
    with page.expect_download() as started:
        page.get_by_role("link", name="Download workbook").click()
    assert cards(started.value.path().read_bytes()) == CARDS
    page.goto(server.url + page.get_by_role("link", name="Print").get_attribute("href"))
    expect(page.locator(".poker", has_text="Spice")).to_have_count(2)
    expect(page.locator(".card").first).to_have_css("--fit", "1")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_pasting_on_a_phone(visit, server, scheme):
    page = visit(server.link, phone=True, color_scheme=scheme)
    page.goto(f"{server.url}/decks")
    for cost, shown in (("x", ".faults"), ("2", ".warnings")):
        paste(page, f"Name\tDeck\tCost\n{'W' * 80}\tcommon\t{cost}")
        expect(page.locator(shown)).to_be_in_viewport()
        assert fits_its_window(page)
        assert serious_findings(page) == []


@pytest.mark.own_server
def test_decks_outlast_a_restart_and_are_chosen_renamed_and_removed(visit, server):
    page = visit(server.link, phone=True)
    page.get_by_role("link", name="Bring your cards").tap()
    page.wait_for_url("**/decks")
    for cost in (1, 2, 3):
        upload(page, f"Name,Deck,Cost,Copies\nTea,common,{cost},30".encode())
        expect(page.locator(".card .cost")).to_have_text([f"costs {cost}"])
    pack = campaigns.PACK | {"name": "Blockade", "rulings": {"round_up": True}}
    upload(page, json.dumps(pack).encode(), "pack.json")
    decks = page.locator("#kept").get_by_role("link")
    expect(decks).to_have_text(["Blockade", "friday, version 3"])

    server.restart()
    page.goto(server.link)
    page.get_by_role("link", name="Your decks").tap()
    expect(page.locator("#kept time").first).not_to_be_empty()
    page.get_by_text("2 other versions").tap()
    assert serious_findings(page) == []
    page.get_by_role("button", name="Remove these 2").tap()
    with page.expect_navigation():
        say_yes(page)
    page.get_by_role("button", name="Rename friday, version 3").tap()
    page.get_by_label("The deck's name").fill("blockade")
    page.get_by_role("button", name="Save").tap()
    expect(page.locator("#refusal")).to_contain_text("Another deck is called")
    page.get_by_label("The deck's name").fill("Tea trade")
    page.keyboard.press("Enter")  # A second tap so soon would be half of a double one.
    expect(page.locator(".kept-deck > a")).to_have_text(["Blockade", "Tea trade"])

    page.goto(f"{server.url}/setup/talathen")
    page.get_by_label("The players' names").fill("Ann, Bo")
    with page.expect_navigation():
        page.get_by_label("The cards").select_option(label="Blockade")
    press(page, "Start a campaign")
    page.wait_for_url("**/t/*")
    record = download(page)
    assert (record["pack"]["name"], record["pack"]["rulings"]["round_up"]) == ("Blockade", True)
    assert [player["name"] for player in record["setup"]["players"]] == ["Ann", "Bo"]

    page.goto(server.link)
    [key] = page.get_by_label("The deck to playtest").select_option(label="Tea trade")
    intercept(page, "**/lab/new/**", lambda route: route.abort())  # test_lab.py plays it.
    with page.expect_request(f"**/lab/new/cards/{key}?ask=true"):
        page.get_by_role("button", name="Playtest", exact=True).tap()
