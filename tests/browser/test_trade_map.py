"""Sending smugglers from the trade map, and placing its worlds."""

import time
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.browser.actions import (
    fits_its_window,
    intercept,
    press,
    serious_findings,
    wait_until_idle,
)
from tests.talathen import campaigns

BOXES = """(all) => all.map((each) => each.getBoundingClientRect().toJSON())"""
SHARES = """(planet) => {
  const [own, map] = [planet, starmap].map((each) => each.getBoundingClientRect());
  const [x, y] = [own.x + own.width / 2, own.y + own.height / 2];
  return [(x - map.x) / map.width, (y - map.y) / map.height];
}"""


def opened(server, visit, token, **options):
    page = visit(f"{server.url}/t/{token}", **options)
    wait_until_idle(page)
    return page


def place_of(page, world):
    return page.locator(f"#world-{world} .planet").evaluate(SHARES)


def near(*place):
    return pytest.approx(place, abs=0.005)


def path_to(page, world, x, y):
    """From a planet's centre to these shares of the map, in pixels."""
    page.locator("#starmap").evaluate("map => map.scrollIntoView({ block: 'center' })")
    box = page.locator("#starmap").bounding_box()
    ends = (place_of(page, world), (x, y))
    return [{"x": box["x"] + x * box["width"], "y": box["y"] + y * box["height"]} for x, y in ends]


def swipe(finger, start, end):
    """It is dated to rest before it lifts. After a flick, Chromium swallows the next tap."""
    now = time.time()
    for kind, points, ago in (("Start", [start], 2), ("Move", [end], 1), ("End", [], 0)):
        touch = {"type": f"touch{kind}", "touchPoints": points, "timestamp": now - ago}
        finger.send("Input.dispatchTouchEvent", touch)


def test_the_director_sends_changes_and_recalls_a_run_by_tapping_its_world(server, visit):
    tokens = server.open(campaigns.smuggling().record())
    ann = opened(server, visit, tokens["seats"][0], phone=True, reduced_motion="reduce")
    varn, kel = ann.locator("#world-varn button"), ann.get_by_role("form", name="Kel")
    varn.tap()
    unescorted = kel.locator(".chances").inner_text()
    for _ in range(2):
        kel.get_by_label("One more: Red").tap()
    wait_until_idle(ann)
    escorted = kel.locator(".chances").inner_text()
    assert escorted != unescorted
    ann.reload()
    expect(kel.locator(".chances")).to_have_text(escorted, use_inner_text=True)
    assert serious_findings(ann) == []
    kel.get_by_role("button", name="Send Kel").tap()
    expect(varn).to_have_accessible_description("With 2 fighters: Kel to Varn, planned")
    assert ann.locator("#ship-kel").evaluate("ship => ship.getAnimations().length") == 0

    varn.press("Enter")
    expect(kel.get_by_label("Red", exact=True)).to_have_value("2")
    kel.get_by_label("Ship").select_option("mule")
    kel.get_by_role("button", name="Change the run").press("Enter")
    expect(varn).to_be_focused()
    wait_until_idle(ann)
    varn.tap()
    press(kel, "Stay home")
    expect(ann.locator("#ship-kel")).to_have_count(0)
    assert server.moves(tokens["host"])[-3:] == [
        "send kel to varn in hawk with 2 red",
        "send kel to varn in mule with 2 red",
        "recall kel",
    ]


def test_the_gm_places_worlds_while_a_player_watches_and_they_stay_over_a_reload(server, visit):
    tokens = server.open(campaigns.smuggling().record())
    gm, bo = (opened(server, visit, token) for token in (tokens["host"], tokens["seats"][1]))
    usual, naboo = place_of(bo, "varn"), place_of(bo, "naboo")
    expect(bo.get_by_text("Place the worlds")).to_have_count(0)
    press(gm, "Place the worlds")
    expect(gm.get_by_role("button", name="Done")).to_be_focused()
    start, end = path_to(gm, "varn", 0.6, 0.2)
    gm.mouse.move(**start)
    gm.mouse.down()
    gm.mouse.move(**end, steps=3)
    server.move(tokens["host"], "send Rook to Varn")  # News in mid-drag drops nothing.
    expect(gm.locator("#ship-rook")).to_be_attached()
    assert place_of(gm, "varn") == near(0.6, 0.2)
    gm.mouse.up()
    expect(bo.locator("#starmap .base")).to_have_count(0)
    assert (place_of(bo, "varn"), place_of(bo, "naboo")) == (near(0.6, 0.2), near(*naboo))
    expect(gm.locator("#dialog")).to_be_hidden()

    for key in ("Shift+ArrowRight", "ArrowDown"):
        gm.locator("#world-varn button").press(key)
    wait_until_idle(gm)
    intercept(gm, "**/places", lambda route: route.abort(), times=1)
    gm.locator("#world-varn button").press("Shift+ArrowDown")
    expect(gm.locator("#refusal")).to_contain_text("did not answer")
    assert place_of(gm, "varn") == near(0.65, 0.21)
    gm.reload()
    assert place_of(gm, "varn") == near(0.65, 0.21)

    press(gm, "Place the worlds")
    press(gm, "Use the usual layout")
    expect(bo.locator("#starmap .base")).to_be_visible()
    assert place_of(bo, "varn") == near(*usual)


def test_worlds_that_a_finger_heaps_together_can_each_be_tapped_on_a_phone(server, visit):
    gm = opened(server, visit, server.open(campaigns.dealt().record())["host"], phone=True)
    press(gm.locator("#tabs"), "Map")
    press(gm, "Place the worlds")
    expect(gm.get_by_role("button", name="Done")).to_be_focused()
    finger = gm.context.new_cdp_session(gm)
    for world in ("naboo", "varn", "scoria"):
        start, end = path_to(gm, world, 0.5, 0.85)
        with gm.expect_response("**/places"):
            swipe(finger, start, end)
        wait_until_idle(gm)
        assert place_of(gm, world) == near(0.5, 0.85)
    press(gm, "Done")
    expect(gm.locator(".placing")).to_have_count(0)
    boxes = gm.locator("button.spot").evaluate_all(BOXES)
    assert min(min(box["width"], box["height"]) for box in boxes) >= 44
    for a, b in combinations(boxes, 2):
        assert abs(a["x"] - b["x"]) >= a["width"] or abs(a["y"] - b["y"]) >= a["height"]
    assert fits_its_window(gm)
    gm.locator("#world-scoria button").tap()
    expect(gm.locator("#dialog-title")).to_have_text("Scoria")
