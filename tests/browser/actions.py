"""What a person does on a table's page."""

import json

from playwright.sync_api import expect


def settle(page):
    expect(page.locator("body")).to_have_attribute("aria-busy", "false")


def press(within, name):
    """Click the first button of that name in a page, or in a part of one."""
    within.get_by_role("button", name=name).first.click()
    settle(getattr(within, "page", within))


def open_record(page, record):
    file = {
        "name": "game.json",
        "mimeType": "application/json",
        "buffer": json.dumps(record).encode(),
    }
    page.get_by_label("Open a saved game").set_input_files(file)
    settle(page)


def download(page):
    with page.expect_download() as started:
        page.get_by_role("link", name="Download").click()
    return json.loads(started.value.path().read_bytes())


def restart_and_resume(page, server, game):
    server.restart()
    page.goto(server.link)
    page.get_by_role("link", name=game).click()
    settle(page)


def fits_its_window(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")
