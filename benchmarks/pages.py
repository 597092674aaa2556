"""What the table's pages cost in bytes, requests and time, with real pages in Chromium.

pip install ".[test]"
python -m benchmarks.pages [--against REVISION]

It knows only the public API and what a page shows, so it can measure an earlier revision beside
this one. The two take turns at each sample, so that a busy machine slows them alike.
"""

import argparse
import json
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import mean, median
from time import sleep
from typing import NamedTuple

import psutil
from playwright.sync_api import Browser, BrowserContext, Page, expect, sync_playwright

from benchmarks.relay import Link, Relay
from benchmarks.revisions import serving
from benchmarks.stopwatch import time_to_paint, watch
from haulage import bots, logistico, talathen
from tests.browser.conftest import DESKTOP, PHONE
from tests.server import Server
from tests.talathen.random_play import play_on

NAMES = ["Ann", "Bo", "Cleo", "Dev"]
RELEASED = Path(__file__).parents[1] / "tests/frozen/talathen-1.json"
SLOW = Link(round_trip=0.15, bits_a_second=1.6e6)
WARM_UP, MOVES = 12, 24  # moves before the measured ones, and those
CLICKS, CROWDS, ORDERS = 5, 3, 3  # samples
CROWD, LEAVING = 10, 0.05  # pages, and the seconds between their closing
ORDER, KEYSTROKE = "adjust treasury by 1: a gift", 100  # milliseconds a key

SEND_MOVE = """async ([token, body]) => {
  const headers = { "Content-Type": "application/json" };
  const request = { method: "POST", headers, body: JSON.stringify(body) };
  const answer = await fetch(`/api/seats/${token}/moves`, request);
  if (!answer.ok) throw new Error(await answer.text());
  return (await answer.json()).version;
}"""


class Script(NamedTuple):
    """A game of four to measure with."""

    record: dict
    senders: Sequence[int | None]  # for each move a seat, or None for the host
    middle: int  # the number of moves that stand when measuring begins


class Row(NamedTuple):
    """A line of the report."""

    label: str
    average: Callable[[list[float]], float] = median


FIRST_LOAD = Row("first load, kB")
PHONE_LOAD = Row("  on a phone, kB")
RETURN_VISIT = Row("requests on a return visit")
MOVE_BYTES = Row("a move with five viewers, kB", mean)
MOVE_TIME = Row("  the server's processor time, ms", mean)
CALM_CLICK = Row("a draft click on the slow link, ms")
CROWDED_CLICK = Row("  after ten pages came and went, ms")
TYPED_ORDER = Row("a typed order on the slow link, ms")

Samples = Iterator[dict[Row, float]]


@dataclass
class Site:
    """One revision's server, the relay in front of it, and the browser that visits it."""

    server: Server
    relay: Relay
    browser: Browser

    def open_table(self, script: Script, played: int) -> dict:
        return self.server.open(script.record | {"moves": script.record["moves"][:played]})

    def new_device(self, *, phone: bool = False) -> BrowserContext:
        return self.browser.new_context(**(PHONE if phone else DESKTOP))

    def visit(self, device: BrowserContext, token: str) -> Page:
        page = device.new_page()
        page.goto(f"{self.relay.url}/t/{token}?chosen")  # A spectator, too, has the board.
        self.wait_for(page)
        return page

    def wait_for(self, *pages: Page) -> None:
        for page in pages:
            wait_until_drawn(page)
        self.relay.wait_until_quiet()

    @contextmanager
    def slow_link(self) -> Iterator[None]:
        self.relay.link = SLOW
        yield
        self.relay.link = Link()

    def processor_seconds(self) -> float:
        return sum(psutil.Process(self.server.process.pid).cpu_times()[:2])


def wait_until_drawn(page: Page) -> None:
    page.locator('body[aria-busy="false"] #log li').first.wait_for(state="attached")


def logistico_script() -> Script:
    game, senders = logistico.new_game(NAMES, seed=1), []
    while not game.over:
        senders.append(game.seat)
        game.play(bots.greedy(game.view(game.seat)))
    return Script(game.record(), senders, middle=24)  # the start of round 3


def talathen_script() -> Script:
    campaign, chance = talathen.new_campaign(1, players=NAMES), Random(1)
    while campaign.round < 4:
        play_on(campaign, chance)
    middle = len(campaign.moves) + 1  # Round 4 is dealt.
    while len(campaign.moves) < middle + MOVES:
        play_on(campaign, chance)
    return Script(campaign.record(), [None] * len(campaign.moves), middle)


def released_talathen_script() -> Script:
    """A campaign that every revision can open, as none can one with later cards or orders."""
    record = json.loads(RELEASED.read_text("utf-8"))
    deals = [number for number, move in enumerate(record["moves"]) if move.startswith("deal")]
    return Script(record, [None] * len(record["moves"]), deals[3] + 1)


def visits(site: Site, script: Script) -> Samples:
    """A player opens their link with an empty cache, closes the tab, and opens the link again."""
    token, another = (site.open_table(script, script.middle)["seats"][0] for _ in range(2))
    with site.new_device(phone=True) as device:
        before = site.relay.bytes
        site.visit(device, another)
        on_phone = site.relay.bytes - before
    with site.new_device() as device:
        before = site.relay.bytes
        page = site.visit(device, token)
        loaded, requests = site.relay.bytes - before, site.relay.requests
        page.close()
        site.visit(device, token)
    yield {
        FIRST_LOAD: loaded / 1000,
        PHONE_LOAD: on_phone / 1000,
        RETURN_VISIT: site.relay.requests - requests,
    }


def moves(site: Site, script: Script) -> Samples:
    """Moves are sent through the API while four seats and a spectator have their pages open."""
    tokens = site.open_table(script, script.middle - WARM_UP)
    version = site.server.view(tokens["host"])["version"]

    def play(number: int, pages: list[Page]) -> None:
        nonlocal version
        seat, move = script.senders[number], script.record["moves"][number]
        token = tokens["host"] if seat is None else tokens["seats"][seat]
        logs = [page.locator("#log").text_content() for page in pages]
        version = pages[0].evaluate(
            SEND_MOVE, [token, {"move": move, "version": version, "view": False}]
        )
        for page, log in zip(pages, logs, strict=True):
            expect(page.locator("#log")).not_to_have_text(log)

    with ExitStack() as devices:
        first, *others = *tokens["seats"], tokens["watch"]
        pages = [site.visit(devices.enter_context(site.new_device()), first)]
        for number in range(script.middle - WARM_UP, script.middle):
            play(number, pages)  # A new server still has templates to compile.
        pages += [site.visit(devices.enter_context(site.new_device()), token) for token in others]
        site.wait_for(*pages)
        for number in range(script.middle, script.middle + MOVES):
            sent, used = site.relay.bytes, site.processor_seconds()
            play(number, pages)
            site.wait_for(*pages)
            yield {
                MOVE_BYTES: (site.relay.bytes - sent) / 1000,
                MOVE_TIME: 1000 * (site.processor_seconds() - used),
            }


def clicks(site: Site, script: Script) -> Samples:
    """The player who is due clicks a good or a place, which drafts a turn."""
    tokens = site.open_table(script, script.middle)
    others = [*tokens["seats"], tokens["watch"]]
    due, chance = others.pop(script.senders[script.middle]), Random(1)
    with site.new_device() as device:
        page = site.visit(device, due)
        page.get_by_label("All of the board").click()
        for row in [CALM_CLICK] * CLICKS + [CROWDED_CLICK] * CROWDS:
            point_at_a_legal_target(site, page, chance)
            watch(page, "#back")
            with site.slow_link():
                if row is CROWDED_CLICK:
                    come_and_go(site, others)
                click(page)
                milliseconds = time_to_paint(page)
            undo(site, page)
            yield {row: milliseconds}


def point_at_a_legal_target(site: Site, page: Page, chance: Random) -> None:
    """Try targets at random, and leave the pointer on the first that is not refused."""
    targets = page.locator('#pieces :is([data-target^="good"], [data-target^="place"])')
    while True:
        box = targets.nth(chance.randrange(targets.count())).bounding_box()
        point = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        page.mouse.move(*point)
        click(page)
        site.wait_for(page)
        if page.locator("#back").count():
            undo(site, page)
            return


def click(page: Page) -> None:
    page.mouse.down()
    page.mouse.up()


def undo(site: Site, page: Page) -> None:
    page.locator("#back").dispatch_event("click")  # The pointer stays where it is.
    page.locator("#back").wait_for(state="detached")
    site.wait_for(page)


def come_and_go(site: Site, tokens: list[str]) -> None:
    """Open many pages at once, on a fast link of their own, and then close them one by one."""
    with site.new_device() as device:
        pages = [device.new_page() for _ in range(CROWD)]
        for page, token in zip(pages, cycle(tokens)):
            page.goto(f"{site.server.url}/t/{token}", wait_until="commit")
        for page in pages:
            wait_until_drawn(page)
        for page in pages:
            page.close()
            sleep(LEAVING)


def typed_orders(site: Site, script: Script) -> Samples:
    """The GM types an order that changes the treasury, and gives it with Ctrl+Enter."""
    with site.new_device() as device:
        page = site.visit(device, site.open_table(script, script.middle)["host"])
        for _ in range(ORDERS):
            page.get_by_role("button", name="Orders", exact=True).click()
            site.wait_for(page)
            watch(page, "#treasury")
            with site.slow_link():
                page.locator("#lines").press_sequentially(ORDER, delay=KEYSTROKE)
                page.keyboard.press("Control+Enter")
                milliseconds = time_to_paint(page)
            site.wait_for(page)
            yield {TYPED_ORDER: milliseconds}


def report(runs: list[Samples]) -> None:
    """Take a sample from each run in turn, and print their averages side by side."""
    rounds = list(zip(*runs, strict=True))
    for row in dict.fromkeys(row for samples in rounds for row in samples[0]):
        columns = zip(*(samples for samples in rounds if row in samples[0]), strict=True)
        ours, *theirs = (row.average([sample[row] for sample in column]) for column in columns)
        beside = "".join(f"{other:>10.0f}{ours / other:>8.2f}" for other in theirs)
        print(f"  {row.label:<38}{ours:>10.0f}{beside}", flush=True)


def main(against: str | None) -> None:
    campaign = released_talathen_script() if against else talathen_script()
    games = {
        "Logistico": (logistico_script(), (visits, moves, clicks)),
        "Talathen": (campaign, (visits, moves, typed_orders)),
    }
    with ExitStack() as stack:
        servers = [stack.enter_context(serving(each)) for each in dict.fromkeys([None, against])]
        relays = [stack.enter_context(Relay(server.port)) for server in servers]
        driver = stack.enter_context(sync_playwright())
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        sites = [Site(*pair, browser) for pair in zip(servers, relays, strict=True)]
        expect.set_options(timeout=30_000)
        print(f"Chromium {browser.version}")
        for game, (script, measures) in games.items():
            print(
                f"{game:<40}{'this tree':>10}" + (f"{against:>10}{'ratio':>8}" if against else "")
            )
            for measure in measures:
                report([measure(site, script) for site in sites])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", metavar="REVISION", help="a git revision to measure as well")
    main(**vars(parser.parse_args()))
