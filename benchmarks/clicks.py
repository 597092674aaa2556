"""From a click on the Logistico board to the frame that shows it, in Chromium on loopback.

pip install ".[test]"
python -m benchmarks.clicks
"""

import shutil
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

from benchmarks.stopwatch import time_to_paint, watch
from haulage import bots, logistico
from tests.browser.actions import wait_until_idle
from tests.browser.conftest import DESKTOP, PHONE
from tests.server import Server

POSITIONS = range(0, 60, 3)  # moves into a game of five, so every vehicle has its share
CLICKS = 10  # in each position


def click_times(page: Page, chance: Random) -> list[float]:
    """A good or a place, at random. Each click is undone, and a refused one is not counted."""
    wait_until_idle(page)
    page.get_by_label("All of the board").click()
    page.wait_for_timeout(1000)  # A player looks first.
    times: list[float] = []
    while len(times) < CLICKS:
        targets = page.locator('#pieces :is([data-target^="good"], [data-target^="place"])')
        box = targets.nth(chance.randrange(targets.count())).bounding_box()
        page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(150)
        watch(page, "#back")
        page.mouse.down()
        page.mouse.up()
        page.wait_for_timeout(150)  # so that asking does not compete with painting
        wait_until_idle(page)
        if page.locator("#back").count():
            times.append(time_to_paint(page))
            page.locator("#back").click()
            wait_until_idle(page)
    return times


def main() -> None:
    game = logistico.new_game(["Ann", "Bo", "Cleo", "Dev", "Edda"], seed=1)
    while len(game.moves) < POSITIONS.stop:
        game.play(bots.greedy(game.view(game.seat)))
    with (
        TemporaryDirectory() as folder,
        Server(Path(folder)) as server,
        sync_playwright() as driver,
    ):
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        print(f"Chromium {browser.version}, {len(POSITIONS) * CLICKS} clicks at each size")
        for name, device in (("desktop", DESKTOP), ("phone", PHONE)):
            page, times = browser.new_context(**device).new_page(), []
            for played in POSITIONS:
                tokens = server.open(game.record() | {"moves": list(game.moves[:played])})
                page.goto(f"{server.url}/t/{tokens['host']}")
                times += click_times(page, Random(played))
            slow = quantiles(times, n=20)[-1]
            print(f"{name:<8} median {median(times):4.0f} ms   95th percentile {slow:4.0f} ms")


if __name__ == "__main__":
    main()
