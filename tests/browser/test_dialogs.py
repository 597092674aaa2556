"""The menu and its kind, the alerts in a dialog, and the choice of colours."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import press, wait_until_idle
from tests.browser.commanding import open_world, treasury_is, type_orders
from tests.logistico.positions import record
from tests.talathen import campaigns

DAY_SEA, NIGHT_SEA = "rgb(111, 180, 207)", "rgb(12, 34, 56)"


def test_the_menu_closes_at_a_click_outside_or_on_a_button_and_sets_the_colours(server, visit):
    page = visit(f"{server.url}/t/{server.open(record())['host']}", color_scheme="dark")
    wait_until_idle(page)
    menu, sea = page.locator("#menu"), page.locator(".ocean")
    page.get_by_role("button", name="Menu").dblclick()
    menu.click(position={"x": 5, "y": 5})
    for system, choice, colour in (
        ("dark", "Automatic", NIGHT_SEA),
        ("dark", "Light", DAY_SEA),
        ("light", "Dark", NIGHT_SEA),
        ("light", "Automatic", DAY_SEA),
    ):
        page.emulate_media(color_scheme=system)
        page.get_by_label("Colours").select_option(label=choice)
        expect(sea).to_have_css("fill", colour)
    page.mouse.click(20, 400)
    expect(menu).to_be_hidden()
    press(page, "Menu")
    press(menu, "How to play")
    press(page.locator("#how"), "Close")
    expect(page.locator("dialog[open]")).to_have_count(0)


def test_alerts_are_seen_in_a_dialog_and_outlast_it(server, visit):
    gm = server.open(campaigns.buying().record())["host"]
    page = visit(f"{server.url}/t/{gm}")
    wait_until_idle(page)
    type_orders(page, "nonsense")
    expect(page.locator(":modal #refusal")).to_be_in_viewport(ratio=1)
    page.keyboard.press("Escape")
    expect(page.locator("body > .alerts #refusal")).to_be_visible()

    press(page, "Menu")
    server.move(gm, "adjust treasury to 3: a fine").raise_for_status()
    treasury_is(page, 3)
    page.context.set_offline(True)
    expect(page.locator("#menu:modal #offline")).to_be_in_viewport(ratio=1)
    page.evaluate("document.querySelector(':modal').remove()")  # as an update may
    expect(page.locator("#offline")).to_be_visible()


def test_selecting_text_to_beyond_a_popup_leaves_it_open(server, visit):
    page = visit(f"{server.url}/t/{server.open(record())['host']}")
    wait_until_idle(page)
    press(page, "Menu")
    press(page.locator("#menu"), "How to play")
    page.locator("#how li").first.hover()
    page.mouse.down()
    page.mouse.move(5, 400)
    page.mouse.up()
    expect(page.locator("#how")).to_be_visible()


def test_an_alert_moves_no_button_of_a_dialog(server, visit):
    page = visit(f"{server.url}/t/{server.open(campaigns.buying().record())['host']}")
    wait_until_idle(page)
    open_world(page, "varn")
    before = (close := page.locator(":modal [data-close]").first).bounding_box()
    page.context.set_offline(True)
    expect(page.locator(":modal #offline")).to_be_in_viewport(ratio=1)
    assert close.bounding_box() == pytest.approx(before, abs=1)
