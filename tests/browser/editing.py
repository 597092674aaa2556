"""What a person does in the map editor."""

import json

from tests.browser.actions import give_file, press, wait_until_idle

TO_SCREEN = """([x, y]) => {
  const point = new DOMPoint(x, y).matrixTransform(canvas.querySelector("svg").getScreenCTM());
  return [point.x, point.y];
}"""


def open_editor(page):
    page.get_by_role("link", name="map editor").click()
    wait_until_idle(page)


def step(page, name):
    press(page.get_by_role("navigation", name="Steps"), name)


def on_screen(page, at):
    return page.evaluate(TO_SCREEN, list(at))


def click(page, *points):
    """Points of the sheet, which is 1600 wide."""
    for at in points:
        page.mouse.click(*on_screen(page, at))


def add(page, at, name):
    click(page, at)
    page.keyboard.insert_text(name)


def choose_file(page, label, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    give_file(page, label, file)


def downloaded(page):
    step(page, "Finish")
    with page.expect_download() as started:
        press(page, "Download")
    return json.loads(started.value.path().read_bytes())
