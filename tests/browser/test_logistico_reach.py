"""Seeing what is in reach: by pointing with a mouse or a finger, and in the list of jobs."""

from playwright.sync_api import expect

from tests.browser.actions import missed_controls, press, serious_findings, wait_until_idle
from tests.browser.logistico_actions import piece
from tests.logistico.positions import record

BOARD = {
    "round": 2,
    "boat": "s1",
    "goods": {"n1": ["red"], "n3": ["grey"]},
    "demands": {"n2": "red", "e3": "red", "e1": "grey"},
    "bo": {"boat": "s2"},
}


def opened(server, visit, link="seats", phone=False, **changes):
    tokens = server.open(record(**BOARD | changes))
    token = tokens["seats"][0] if link == "seats" else tokens[link]
    page = visit(f"{server.url}/t/{token}", phone=phone)
    wait_until_idle(page)
    return page, tokens


def expect_tint(page, *areas):
    tints = page.locator("#reach polygon")
    expect(tints).to_have_count(len(areas))
    for number, area in enumerate(areas):
        outline = page.locator(f'.terrain [data-target="place {area}"]').get_attribute("points")
        expect(tints.nth(number)).to_have_attribute("points", outline)


def job(page, words):
    return page.locator(f'#jobs [data-target="job boat {words}"]')


def hold(page, target, until):
    box = piece(page, target).bounding_box()
    finger = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    touch = page.context.new_cdp_session(page)
    touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
    expect(page.locator(until).first).to_be_visible()
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    wait_until_idle(page)


def test_a_mouse_points_at_a_sea_a_good_and_a_rival(server, visit):
    page, tokens = opened(server, visit)
    figures, caption = page.locator("#figures text"), page.locator("#reach-caption")
    expect_tint(page, "n1", "n2")
    piece(page, "place s3").hover()
    expect_tint(page, "e1", "e3")
    piece(page, "good n1 red").hover()
    expect(figures).to_have_text(["+8", "+4"])
    expect_tint(page, "n1", "n2")
    piece(page, "vehicle 1 boat").hover()
    expect(caption).to_contain_text("Bo's boat has 3 jobs in reach")
    expect_tint(page, "n3")
    server.move(tokens["seats"][0], "load red n1").raise_for_status()
    expect(page.locator("#turn h2")).to_contain_text("plane")
    piece(page, "vehicle 1 boat").hover()
    expect(caption).to_contain_text("has 1 job in reach. The best is grey from n3 to e1, for +6.")
    expect(page.locator(".reached")).to_have_count(3)
    page.locator("#turn").hover()
    expect(figures).to_have_count(0)
    expect(page.locator(".reached")).to_have_count(0)


def test_on_a_desktop_the_list_is_folded_and_follows_the_cards_and_the_switch(server, visit):
    page, tokens = opened(server, visit, "host", cards=["n2"])
    expect(page.locator("#jobs button")).to_have_count(0)
    page.locator("#jobs summary").click()
    expect(job(page, "red n2 n1")).to_contain_text("+8")
    press(page, "Show mine")
    expect(job(page, "red n2 n1")).to_contain_text("+14")
    job(page, "red n2 n1").hover()
    expect(page.locator("#pieces .lit")).to_have_count(2)
    switch = f"/t/{tokens['host']}/logistico/allow-hints"
    server.http.post(switch, json={"allowed": False}).raise_for_status()
    expect(page.locator("#jobs")).to_be_empty()
    server.http.post(switch, json={"allowed": True}).raise_for_status()
    expect(job(page, "red n2 n1")).to_be_visible()
    assert serious_findings(page) == []
    assert missed_controls(page) == []


def test_a_phone_plays_from_the_list_through_a_reload_and_a_lost_connection(server, visit):
    page, tokens = opened(server, visit, phone=True)
    job(page, "red n2 n1").tap()
    expect(page.locator("#profit")).to_have_text("+8")
    expect(job(page, "red e3 n1")).to_have_count(0)
    page.reload()
    expect(job(page, "grey e1 n3")).to_be_visible()
    page.context.set_offline(True)
    job(page, "grey e1 n3").tap()
    expect(page.locator("#waiting")).to_contain_text("Take grey from n3")
    page.context.set_offline(False)
    expect(page.locator("#cost")).to_have_text("12")
    expect(page.locator("#jobs")).to_contain_text("No further job is in reach.")
    press(page, "Confirm turn")
    assert server.moves(tokens["host"]) == [
        "load red n1, unload red n2, move s2, load grey n3, move s3, unload grey e1"
    ]


def test_a_finger_points_by_holding_and_drafts_by_tapping(server, visit):
    page, _ = opened(server, visit, phone=True)
    page.get_by_label("All of the board").tap()
    hold(page, "vehicle 1 boat", until=".reached")
    expect(page.locator("#reach-caption")).to_contain_text("Bo's boat has 3 jobs")
    hold(page, "good n1 red", until="#figures:not(:has(> :nth-child(3))) text")
    expect(page.locator("#figures text")).to_have_text(["+8", "+4"])
    expect(page.locator("#cost")).to_have_text("0")
    piece(page, "good n1 red").tap()
    expect(page.locator("#cost")).to_have_text("1")
    expect(page.locator("#figures text")).to_have_count(0)
