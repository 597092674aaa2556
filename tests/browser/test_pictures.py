"""A GM gives a card a picture, and takes it away again."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import fits_its_window, say_yes, serious_findings, wait_until_idle
from tests.browser.commanding import from_menu
from tests.pictures import plain
from tests.talathen import campaigns


def choose(page, control, content, phone):
    with page.expect_file_chooser() as chooser:
        control.tap() if phone else control.click()
    chooser.value.set_files({"name": "rope.png", "mimeType": "image/png", "buffer": content})


@pytest.mark.parametrize("phone", [False, True], ids=["mouse", "touch"])
def test_a_picture_is_found_sent_and_removed(visit, server, phone):
    token = server.open(campaigns.record())["host"]
    gm = visit(f"{server.url}/t/{token}", phone=phone)
    wait_until_idle(gm)
    from_menu(gm, "Pictures")
    gm.get_by_label("Search by name").fill("ROP")
    tile = gm.locator(".picture-tiles li:visible")
    expect(tile).to_have_count(1)

    choose(gm, tile.get_by_text("Choose"), b"<svg/>", phone)
    expect(gm.locator("#refusal")).to_contain_text("Export it as a PNG")
    choose(gm, tile.get_by_text("Choose"), plain("teal"), phone)
    expect(gm.locator("#picture-card-rope img")).to_have_js_property("naturalWidth", 40)
    expect(tile).to_have_count(1)  # The search has outlasted the update.
    assert fits_its_window(gm)
    assert serious_findings(gm) == []

    tile.get_by_role("button", name="Remove").click()
    say_yes(gm)
    expect(tile.locator("svg")).to_be_visible()
