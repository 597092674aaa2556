"""What a GM and the players do on the command board."""

from playwright.sync_api import expect

from haulage.table.talathen.adjust import GROUP_OF
from tests.browser.actions import press, wait_until_idle


def real_dice(page, what, *symbols, net=False):
    """Open the roller, and tap the symbols in."""
    press(page, f"Real dice: {what}")
    page.get_by_label("The net result" if net else "Symbols as they fell").check()
    for symbol in symbols:
        page.get_by_role("button", name=symbol, exact=True).click()
    wait_until_idle(page)


def enter_roll(page, what, symbols):
    press(page, f"Real dice: {what}")
    page.get_by_label("Symbols rolled").fill(symbols)
    page.keyboard.press("Enter")
    expect(page.locator("#roller")).to_be_hidden()
    wait_until_idle(page)


def buy(page, market, card, button="Buy"):
    press(page.locator(f"#market-{market} .card", has_text=card), button)


def open_world(page, world):
    page.locator(f"#world-{world} button").click()
    wait_until_idle(page)
    return page.locator("#dialog")


def send(page, smuggler, world):
    press(open_world(page, world).locator(f"#send-{smuggler}"), "Send")


def open_adjust(page, what):
    if not page.locator("#dialog").is_visible():
        press(page, "Adjust")
    press(page.locator("#dialog"), GROUP_OF[what])
    page.get_by_label("What to adjust").select_option(what)
    wait_until_idle(page)
    return page.locator(f"#adjust-{what}")


def adjust(page, what, subject=None, **fields):
    form = open_adjust(page, what)
    if subject:
        form.locator("select").first.select_option(subject)
        wait_until_idle(page)
    for name, value in (fields | {"reason": "<b>the war</b>"}).items():
        control = form.locator(f"[name={name}]")
        is_list = control.evaluate("control => control.tagName") == "SELECT"
        (control.select_option if is_list else control.fill)(value)
    form.locator(".primary").click()
    wait_until_idle(page)


def from_menu(page, name):
    press(page, "Menu")
    press(page.locator("#menu"), name)


def type_orders(page, orders):
    page.locator(".bar [data-open]").click()
    page.locator("#lines").fill(orders)
    page.keyboard.press("Control+Enter")
    wait_until_idle(page)


def catch_up(page, actor):
    expect(page.locator("#latest")).to_have_text(actor.locator("#latest").text_content())
    wait_until_idle(page)


def treasury_is(page, credits):
    expect(page.locator("#treasury")).to_have_text(str(credits))
