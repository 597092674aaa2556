import os
import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.needs import need
from tests.server import Server

BROWSERS = (
    os.environ.get("HAULAGE_CHROMIUM", "chromium-headless-shell"),  # The quickest by a third.
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)
PATIENCE = 30_000  # milliseconds
DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="package")
def launch():
    advice = "Install Chromium (`sudo apt install chromium`), or name it in HAULAGE_CHROMIUM."
    path = need(next(filter(None, map(shutil.which, BROWSERS)), None), advice)
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield lambda: playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="package")
def browser(launch):
    return launch()


def serving(folder):
    with Server(folder) as up:
        yield up
    assert up.errors.read_text() == ""


@pytest.fixture(scope="package")
def shared_server(tmp_path_factory):
    yield from serving(tmp_path_factory.mktemp("shared"))


@pytest.fixture
def server(request, tmp_path):
    if request.node.get_closest_marker("own_server"):
        yield from serving(tmp_path)
    else:
        yield request.getfixturevalue("shared_server")


@pytest.fixture
def console():
    """Chromium's own notes of refused requests and lost connections, which some tests cause."""
    return []


@pytest.fixture
def visit(browser, launch, server, console):
    """Opens a link as a new visitor. An error, or a request to another host, fails the test."""
    faults = []

    def hear(line):
        if line.type == "error":
            lost = line.text.startswith(("Failed to load resource", "WebSocket connection"))
            (console if lost else faults).append(line.text)

    def check(sent):
        if not sent.url.startswith((server.url, "data:", "blob:")):
            faults.append(sent.url)

    def visit(link, *, phone=False, own_browser=False, **options):
        within = opened.enter_context(launch()) if own_browser else browser
        context = within.new_context(**(PHONE if phone else DESKTOP), **options)
        page = opened.enter_context(context).new_page()
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", faults.append)
        page.on("console", hear)
        page.on("request", check)
        page.on("response", lambda got: got.status in (404, 500) and faults.append(got.url))
        page.goto(link)
        return page

    with ExitStack() as opened:
        yield visit
    assert faults == []


@pytest.fixture
def page(visit, server):
    """The home page, for the owner."""
    return visit(server.link)
