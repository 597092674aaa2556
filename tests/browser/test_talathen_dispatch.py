"""The GM writes in a round's dispatch and copies it, while a player reads along."""

from playwright.sync_api import expect

from tests.browser.actions import (
    fits_its_window,
    intercept,
    press,
    serious_findings,
    wait_until_idle,
)
from tests.talathen.campaigns import buying

PASTED = """async (type) => {
  const [item] = await navigator.clipboard.read();
  return (await item.getType(type)).text();
}"""


def open_dispatch(page):
    wait_until_idle(page)
    press(page.locator("#decisions"), "Dispatch")
    expect(page.locator(".dispatch")).to_be_visible()
    return page.get_by_label("Your own words")


def test_the_gms_words_outlast_a_reload_and_a_cut_network_and_are_copied(server, visit):
    tokens = server.open(buying("request fuel: Raid", "next", "next").record())
    gm = visit(f"{server.url}/t/{tokens['host']}", permissions=["clipboard-read"])
    ann = visit(f"{server.url}/t/{tokens['seats'][0]}", phone=True)
    expect(open_dispatch(ann)).to_have_count(0)

    intercept(gm, "**/dispatch", lambda route: route.abort())
    open_dispatch(gm).fill("Well <b>")
    expect(gm.locator("#gm-words-saved")).to_have_text("Not saved yet.")
    assert gm.locator("#dispatch-copies").evaluate("(copies) => copies.inert")
    gm.reload()
    gm.unroute("**/dispatch")
    expect(ann.locator(".dispatch")).to_contain_text("Well <b>")  # with the GM's dialog still shut

    box = open_dispatch(gm)
    box.press("End")
    box.press_sequentially(" flo")
    server.move(tokens["seats"][1], "donate 1 from Bo").raise_for_status()
    expect(gm.locator(".dispatch")).to_contain_text("Bo has 1 clout")
    gm.keyboard.type("wn.")
    expect(ann.locator(".dispatch")).to_contain_text("Well <b> flown.")
    expect(gm.locator("#gm-words-saved")).to_have_text("Saved.")
    expect(gm.locator("#gm-words-length")).to_have_text("15 of 1,000 characters")

    gm.locator("[data-copy=message-1]").click()
    assert gm.evaluate(PASTED, "text/plain").endswith("Well \\<b\\> flown.")
    gm.locator("[data-copy=dispatch-html]").click()
    for kind in ("text/plain", "text/html"):
        assert "Well &lt;b&gt; flown.</p>" in gm.evaluate(PASTED, kind)
    for page in (gm, ann):
        assert (serious_findings(page), fits_its_window(page)) == ([], True)
    press(ann.locator("#dialog"), "Full log")
    expect(ann.locator("#message-1")).to_contain_text("Kel is sent to Naboo")
