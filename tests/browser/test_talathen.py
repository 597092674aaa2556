"""The GM's tools."""

import json

import pytest
from playwright.sync_api import expect

from haulage.talathen.campaign import from_record
from tests.browser.actions import (
    download,
    fits_its_window,
    give_file,
    open_record,
    press,
    say_yes,
    serious_findings,
    set_up,
    wait_until_idle,
)
from tests.browser.commanding import (
    adjust,
    from_menu,
    open_adjust,
    open_world,
    real_dice,
    treasury_is,
    type_orders,
)
from tests.talathen import campaigns


def test_a_group_starts_in_mid_campaign_from_its_paper_sheets(page):
    set_up(page, "campaign")
    page.get_by_role("link", name="bring your own crew").click()
    page.wait_for_url("**/new/talathen?pack=built-in")
    page.locator("#players").get_by_label("Name").first.fill("Zoë")
    page.get_by_label("Chief of staff").first.check()
    page.locator("#characters").get_by_label("Name").nth(1).fill("Toby")
    page.get_by_label("Remove this character").nth(2).click()
    page.get_by_role("button", name="Add a character").click()
    page.keyboard.type("=Ace")
    ace = page.locator("#characters li").last
    ace.get_by_label("Mental").fill("yyx")
    for label, value in {"Next round": "4", "Treasury": "17", "Income": "8"}.items():
        page.get_by_label(label).fill(value)
    for rows, button, card in (
        ("stockpile", "card", "fuel"),
        ("contracts", "contract", "ore-haulage"),
    ):
        page.get_by_role("button", name=f"Add a {button}").click()
        page.locator(f"#{rows} select").select_option(card)
    for theme in ("light", "dark"):
        page.evaluate("theme => document.documentElement.dataset.theme = theme", theme)
        assert serious_findings(page) == []
    page.get_by_role("button", name="Start the campaign").click()
    expect(page.locator("#refusal")).to_contain_text('Characters, row 8 ("=Ace"), Mental')
    ace.get_by_label("Mental").fill("yyb")
    press(page, "Start the campaign")

    press(page, "Deal round 4")
    treasury_is(page, 17 + 8 + 2)
    view = from_record(download(page)).view()
    assert (view.chief, view.characters["mara-oduya"].player) == ("zoë", "zoë")
    assert (str(view.characters["ace"].mental), view.stockpile[0].key) == ("yyb", "fuel")
    assert list(view.officers) == ["mara-oduya", "toby"]


def test_the_gm_adjusts_switches_and_types_orders_on_a_phone(page):
    page.set_viewport_size({"width": 390, "height": 844})
    open_record(page, campaigns.record())
    adjust(page, "join", name="W" * 60)
    adjust(page, "recruit", name='<i>R2</i>: "Ace"', mental="2y", smuggling="g")
    adjust(page, "fighters", subject="gold", value="-1")
    expect(page.locator("#crew")).to_contain_text('<i>R2</i>: "Ace"')
    expect(page.locator("#log")).to_contain_text("<b>the war</b>")
    open_adjust(page, "fighters").locator("select").first.select_option("gold")
    expect(page.locator("#dialog .now")).to_have_text("1")
    press(page, "Close")
    from_menu(page, "Rulings")
    page.get_by_label("Half the gain rounds up").select_option("yes")
    expect(page.get_by_label("Half the gain rounds up")).to_have_value("yes")
    assert serious_findings(page) == []
    press(page, "Close")

    from_menu(page, "Type orders")
    box = page.get_by_label("Orders, one to a line")
    box.fill("deal\nfinance Finn = A")
    press(page, "Give the orders")
    box.click()
    expect(page.locator("#typing")).to_contain_text('Line 2, "finance Finn = A"')
    expect(box).to_have_value("deal\nfinance Finn = A")
    box.fill("deal\nfinance F")
    wait_until_idle(page)
    box.press("Tab")
    page.keyboard.type("= A A A")
    expect(box).to_have_value("deal\nfinance fin = A A A")
    box.press("Control+Enter")
    treasury_is(page, 12 + 8 - 1 + 2)
    assert fits_its_window(page)


def test_a_pool_is_changed_a_strange_roll_questioned_and_a_net_one_read_back(page):
    open_record(page, campaigns.dealt().record())
    real_dice(page, "Fin, long-term", "Despair")
    page.get_by_role("button", name="Enter this roll").click()
    expect(page.locator("#question")).to_contain_text("cannot show that")
    say_yes(page)
    expect(page.locator("#officer-fin")).to_contain_text("Pay 16")

    real_dice(page, "Manu, enforced", "Triumph", "Success", net=True)
    page.get_by_text("Change the pool, or add").click()
    for button in ("Upgrade ability", "Remove difficulty", "Add boost", "Add a fixed advantage"):
        press(page, button)
    expect(page.locator("#reading")).to_contain_text("2 proficiency, 1 ability, 1 boost, 1 diff")
    expect(page.locator("#reading")).to_contain_text("Net: 1 triumph, 1 success and 1 advantage")
    press(page, "Enter this roll")
    page.locator("#produce-manu").get_by_label("Ammo").check()
    press(page, "Produce")
    expect(page.locator("#market-production")).to_contain_text("Ammo")

    page.get_by_label("Go back to before step 2").click()
    press(page, "Undo 3 steps")
    expect(page.locator("#agenda .open")).to_have_count(3)


def test_a_pack_shows_what_differs_before_it_is_changed(page):
    open_record(page, campaigns.record())
    press(page.locator("#decisions"), "Rulings")
    content = json.dumps(campaigns.PACK | {"worlds": campaigns.PACK["worlds"][:2]}).encode()
    file = {"name": "pack.json", "mimeType": "application/json", "buffer": content}
    give_file(page, "Change the pack", file)
    page.get_by_text("Or replace the deck").click()
    expect(page.locator("#repack")).to_contain_text("The trade world Scoria is gone.")
    expect(page.locator(".world")).to_have_count(3)
    press(page.locator("#repack"), "Replace the deck")
    expect(page.locator(".world")).to_have_count(2)


@pytest.mark.parametrize("follow", [True, False])
def test_pasted_cells_are_merged_in_mid_round_once_their_differences_are_seen(page, follow):
    open_record(page, campaigns.buying("buy rope from Naboo").record())
    from_menu(page, "Rulings")
    page.get_by_label("paste the cells").fill("Card\tPrice\tDoes\nRope\t2,5\tincome by +1")
    press(page, "Read these cells")
    expect(page.locator("#refusal")).to_contain_text("row 2")
    page.get_by_label("paste the cells").fill("Card\tPrice\tDoes\nRope\t2\tincome by +1")
    press(page, "Read these cells")
    expect(page.locator("#repack")).to_contain_text("cost from 1 to 2")
    page.get_by_label("already held change too").uncheck()
    page.keyboard.press("Escape")
    press(page, "Read these cells")
    expect(page.get_by_label("already held change too")).to_be_checked()
    page.get_by_label("already held change too").set_checked(follow)
    expect(page.locator("[data-if-they-stay]")).to_be_visible(visible=not follow)
    press(page.locator("#repack"), "Merge into the pack")
    expect(page.locator("#log")).to_contain_text("cost from 1 to 2")
    assert ("Rope (old)" in page.locator("#stores").inner_text()) is not follow


def test_notes_and_hidden_cards_stay_off_the_shared_screen(page, visit, server):
    open_record(page, campaigns.dealt().record())
    page.get_by_text("Private notes").click()
    for notes in ("Who?", "</textarea>Bo is the traitor."):
        page.get_by_label("Private notes").fill(notes)
        expect(page.locator("#saved")).to_have_text("Saved.")
    page.reload()
    expect(page.locator("#notes")).to_have_value("</textarea>Bo is the traitor.")
    open_world(page, "scoria").get_by_text("Peek").click()
    expect(page.locator("#face-down").get_by_text("Codes")).to_be_visible()

    link = page.locator("#menu a", has_text="shared screen").get_attribute("href")
    shared = visit(f"{server.url}{link}?chosen")
    expect(shared.locator("#world-scoria")).to_contain_text("1 face down")
    assert not any(secret in shared.content() for secret in ("traitor", "Codes", "data-order"))
    assert serious_findings(shared) == []


@pytest.mark.parametrize(("colours", "scheme"), [("Automatic", "dark"), ("Light", "light")])
def test_every_phase_is_legible_in_the_chosen_colours(page, colours, scheme):
    open_record(page, campaigns.record())
    press(page, "Menu")
    page.get_by_label("Colours").select_option(label=colours)
    page.keyboard.press("Escape")
    expect(page.locator("body")).to_have_css("color-scheme", scheme)
    assert serious_findings(page) == []
    for orders in (
        f"{campaigns.DEAL}\ninvest Fin = S S",
        "decline Fin\nnext\nsend Kel to Naboo",
        "run Kel = S\nnext",
        "buy rope from naboo\nnext\nhand 1 rope",
        "next",
    ):
        type_orders(page, orders)
        expect(page.locator("#orders")).to_be_hidden()
        assert serious_findings(page) == []
    press(page, "Hand-over list")
    assert serious_findings(page) == []


def test_the_board_fits_the_narrowest_phone(page, server):
    open_record(page, campaigns.dealt().record())
    link = page.locator("#menu a", has_text="shared screen").get_attribute("href")
    page.set_viewport_size({"width": 320, "height": 568})
    page.goto(server.url + link)
    expect(page.locator("#who")).to_have_text("Shared screen")
    assert page.locator("#who").evaluate("who => who.scrollWidth <= who.clientWidth")
    assert fits_its_window(page)


def test_a_group_that_returns_after_three_weeks_is_told_where_it_left_off(page):
    open_record(page, campaigns.buying().record())
    expect(page.locator("#dialog")).to_be_hidden()
    page.add_init_script("const now = Date.now; Date.now = () => now() + 21 * 86_400_000;")
    page.reload()
    expect(page.locator("#dialog")).to_contain_text("The ship at Naboo has room for 2.")


def test_a_push_keeps_what_is_being_typed(page, server):
    open_record(page, campaigns.smuggling().record())
    open_world(page, "varn").locator("#send-kel").get_by_label("Gold", exact=True).fill("2")
    server.move(page.url.split("/")[-1], "send Rook to Scoria")
    expect(page.locator("#run-rook")).to_be_visible()
    expect(page.locator("#send-kel").get_by_label("Gold", exact=True)).to_be_focused()
    press(page.locator("#send-kel"), "Send")
    assert download(page)["moves"][-1] == "send kel to varn in hawk with 2 gold"


def test_a_contract_is_fulfilled_and_its_free_text_ticked_off(page):
    deal = campaigns.card(
        "Ransom", kind="contract", asks={"credits": 4}, effect={"gm": "Free Kel."}
    )
    game = campaigns.campaign(
        "deal", "next", "next", "buy ransom from local", pack={"cards": [deal]}, manufacturing={}
    )
    open_record(page, campaigns.played(campaigns.next_round(game), "deal", "next", "next").record())
    press(page, "Fulfil")
    treasury_is(page, 12 + 8 - 1 + 8 - 4)
    press(page.locator(".reminder", has_text="Free Kel."), "Done")
    expect(page.locator(".reminder")).to_have_count(0)
