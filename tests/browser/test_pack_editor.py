"""The GM edits cards, worlds and talents over the board."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.actions import fits_its_window, press, serious_findings, wait_until_idle
from tests.browser.commanding import buy, from_menu
from tests.talathen import campaigns

TO_THE_NEXT_PURCHASES = "next\nnext\nnext\ndeal\nnext\nnext"


@pytest.fixture
def tokens(server):
    """A campaign in its purchases, with Rope for 1 in the local supply."""
    return server.open(campaigns.buying().record())


def open_editor(page, entry):
    wait_until_idle(page)
    from_menu(page, "Edit cards and worlds")
    press(editor := page.locator("#editor"), entry)
    return editor


def choose(within, label, option):
    within.get_by_label(label, exact=True).last.select_option(label=option)
    wait_until_idle(within.page)


def test_a_card_that_is_invented_in_mid_round_lowers_a_price_until_its_term_ends(
    server, visit, tokens
):
    gm = visit(f"{server.url}/t/{tokens['host']}")
    fuel = gm.locator("[data-order^='buy fuel from production']")
    expect(fuel).to_have_text("Buy for 1")

    editor = open_editor(gm, "New card")
    gm.keyboard.type("Fuel Depot")
    choose(editor, "Kind", "Asset: acts while held")
    editor.get_by_label("Rounds").fill("2")
    choose(editor, "Add a change…", "Cost")
    choose(editor, "Of", "basic cards")
    choose(editor, "How", "goes down by")
    expect(editor.locator(".card")).to_contain_text("For 2 rounds")
    expect(editor.locator(".card")).to_contain_text("−1 to the cost of basic cards")
    editor.get_by_label("Put one into the local supply now").check()
    assert serious_findings(gm) == []
    press(editor, "Save")
    expect(editor).to_be_hidden()

    buy(gm, "local", "Fuel Depot")
    expect(fuel).to_have_text("Buy for 0")
    for round, price in ((2, 0), (3, 1)):
        server.move(tokens["host"], TO_THE_NEXT_PURCHASES).raise_for_status()
        expect(gm).to_have_title(re.compile(f"Round {round}: Purchases"))
        expect(fuel).to_have_text(f"Buy for {price}")


def test_nothing_typed_is_lost_to_a_refusal_a_reload_a_move_or_a_cut_network(server, visit, tokens):
    gm = visit(f"{server.url}/t/{tokens['host']}", phone=True)
    gm.locator("#market-local [data-dialog=edit]").tap()
    editor = gm.locator("#editor")
    name, flavour = editor.get_by_label("Name"), editor.get_by_label("Flavour text")
    flavour.fill("<b>Long</b> and strong")
    name.fill("Grant")
    press(editor, "Save")
    expect(name).to_have_accessible_description(
        "The pack has a card called Grant. Choose another name."
    )
    expect(name).to_be_focused()
    assert fits_its_window(gm)

    gm.reload()
    expect(name).to_have_value("Grant")
    name.fill("Cord")
    server.move(tokens["host"], "adjust cost of rope to 3: a shortage").raise_for_status()
    press(editor, "Save")
    press(editor, "Make my changes to it as it is now")
    expect(editor.get_by_label("Cost", exact=True)).to_have_value("3")

    gm.context.set_offline(True)
    name.press_sequentially("age")
    editor.get_by_role("button", name="Save").tap()
    expect(gm.locator("#offline")).to_be_visible()
    typed = name.input_value()
    gm.context.set_offline(False)
    expect(editor).to_be_hidden()
    saved = gm.locator("#market-local .card", has_text=typed)
    expect(saved).to_contain_text("<b>Long</b> and strong")
    expect(saved.get_by_role("button", name="Buy for 3")).to_be_visible()
    assert "age" in typed


def test_a_card_is_found_duplicated_and_taken_out_of_its_deck(server, visit, tokens):
    gm = visit(f"{server.url}/t/{tokens['host']}")
    editor = open_editor(gm, "New card")
    gm.keyboard.type("Half done")
    press(editor, "Whole pack")
    gm.keyboard.type("CHART")
    expect(editor.locator("li:visible")).to_have_count(1)
    gm.keyboard.press("Enter")
    press(editor, "Take out of the deck")
    press(editor, "Save")

    editor = open_editor(gm, "Charter rebel contract, costs 1, not in the deck")
    editor.get_by_role("button", name="Duplicate").click()
    gm.get_by_role("button", name="Yes").click()  # to discarding "Half done"
    expect(editor.get_by_label("Name")).to_have_value("Charter (copy)")
    press(editor, "Discard")
    expect(open_editor(gm, "New card").get_by_label("Name")).to_have_value("")


def test_only_the_gm_fetches_the_editor_and_only_on_opening_it(server, visit, tokens):
    fetched = "performance.getEntries().map((e) => e.name.split('pack_editor/static/')[1])"
    for token, wanted in ((tokens["seats"][0], set()), (tokens["host"], {"opener.js"})):
        wait_until_idle(page := visit(f"{server.url}/t/{token}"))
        assert set(page.evaluate(fetched)) - {None} == wanted


def test_free_text_is_marked_on_a_phone_and_becomes_a_change_at_a_tap(server, visit, tokens):
    editor = open_editor(visit(f"{server.url}/t/{tokens['host']}", phone=True), "Rope")
    editor.get_by_text("Free text").tap()
    editor.get_by_label("Yours to apply").fill("+1 income")
    expect(editor.locator("#edit-brief .free-text")).to_contain_text("+1 income")
    press(editor, "Make it a change")
    expect(editor.locator("#edit-brief")).to_have_text("When spent: +1 income for good.")
    expect(editor.get_by_label("Yours to apply")).to_have_value("")
