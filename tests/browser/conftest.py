import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.server import Server

BROWSERS = (
    os.environ.get("HAULAGE_CHROMIUM", "chromium"),
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)
PATIENCE = 30_000  # milliseconds


@pytest.fixture(scope="package")
def browser():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        advice = "Install Chromium (`sudo apt install chromium`), or name it in HAULAGE_CHROMIUM."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(advice)
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path) as up:
        yield up
    assert up.errors.read_text() == ""


@pytest.fixture
def page(browser, server):
    """The home page. A script error, a blocked resource or a request elsewhere fails the test."""
    faults = []
    with browser.new_context(viewport={"width": 1440, "height": 900}) as context:
        page = context.new_page()
        page.set_default_timeout(PATIENCE)
        page.on("dialog", lambda dialog: dialog.accept())
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda sent: sent.url.startswith(server.url) or faults.append(sent.url))
        page.on("response", lambda got: got.status in (404, 500) and faults.append(got.url))
        page.goto(server.link)
        yield page
    assert faults == []
