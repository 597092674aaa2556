"""What a person does on a table's page."""

import json
from contextlib import suppress
from pathlib import Path

import pytest
from playwright.sync_api import Error, expect

from tests.waiting import until

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
RUN_AXE = 'axe.run({ preload: false, resultTypes: ["violations"] })'
PROBE = "/api/health?intercepted"
SCREENS = {320: 568, 390: 844, 1024: 768, 1440: 900}
MISSED = Path(__file__).with_name("missed_controls.js").read_text(encoding="utf-8")
OPEN_ALL = "document.querySelectorAll('details').forEach((each) => (each.open = true))"
UNTIL_IDLE = """async () => {
  for (let turn = 0; turn < 300 && document.body.ariaBusy === "true"; turn++)
    await new Promise((done) => setTimeout(done, 10));
}"""


def wait_until_idle(page):
    # `expect` alone looks ever more rarely, and oversleeps. A new page cuts this wait short.
    with suppress(Error):
        page.evaluate(UNTIL_IDLE)
    expect(page.locator("body")).to_have_attribute("aria-busy", "false")


def intercept(page, pattern, handler, **options):
    """Route an open page's requests, and wait until that holds.

    `page.route` returns before the page has heard of it, so the next request could slip past.
    """
    page.route(f"**{PROBE}", lambda route: route.fulfill(status=204))
    page.route(pattern, handler, **options)
    until(lambda: page.evaluate("async (url) => (await fetch(url)).status", PROBE) == 204)


def press(within, name):
    """Click the first button of that name in a page, or in a part of one. Say yes if it asks."""
    page = getattr(within, "page", within)
    button = within.get_by_role("button", name=name).first
    asks = button.get_attribute("data-confirm")
    button.click()
    if asks:
        say_yes(page)
    wait_until_idle(page)


def say_yes(page):
    # The page acts when the dialog reports its closing, which is after the click.
    page.evaluate("void (answered = new Promise((done) => (question.onclose = done)))")
    page.get_by_role("button", name="Yes", exact=True).click()
    with suppress(Error):  # It may have acted by loading a new page.
        page.evaluate("answered.then(() => {})")


def follow_link(page, name):
    link = page.get_by_role("link", name=name)
    if not link.is_visible():
        page.wait_for_load_state()  # The menu needs its script.
        page.get_by_role("button", name="Menu").click()
    link.click()


def set_up(page, what):
    """Go from the home page to the set-up of a "game" or a "campaign"."""
    page.get_by_role("link", name=f"Set up a {what}").click()
    page.wait_for_url("**/setup/*")


def give_file(page, label, file):
    """Choose a file, once the page's script is there to hear of it."""
    chooser = page.get_by_label(label)
    chooser.wait_for(state="attached")
    page.wait_for_load_state()
    chooser.set_input_files(file)


def open_record(page, record):
    file = {
        "name": "game.json",
        "mimeType": "application/json",
        "buffer": json.dumps(record).encode(),
    }
    give_file(page, "Open a saved game", file)
    wait_until_idle(page)


def download(page):
    with page.expect_download() as started:
        follow_link(page, "Download")
    page.keyboard.press("Escape")
    return json.loads(started.value.path().read_bytes())


def restart_and_resume(page, server, game):
    server.restart()
    page.goto(server.link)
    page.get_by_role("link", name=game).click()
    wait_until_idle(page)


def fits_its_window(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def missed_controls(page):
    """What a click on its centre would miss, on screens from a small phone to a laptop."""
    page.evaluate(OPEN_ALL)
    missed = []
    for width, height in SCREENS.items():
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        found = page.evaluate(MISSED)
        assert found["tried"]
        missed += [f"At {width} px, {fault}" for fault in found["missed"]]
        if not (fits_its_window(page) or page.url.endswith("/print")):  # Paper has its own width.
            missed.append(f"At {width} px, the page scrolls sideways.")
    return missed


def serious_findings(page):
    """What axe finds that would keep someone with a disability from playing."""
    if not AXE.exists():
        pytest.skip("axe comes with `npm ci`.")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    return [
        (found["id"], [(node["target"], node["failureSummary"]) for node in found["nodes"]])
        for found in page.evaluate(RUN_AXE)["violations"]
        if found["impact"] in ("serious", "critical")
    ]
