"""A round with requests and a fighter commander.

Ann directs and plays Kel. Bo is chief of staff, and the GM makes him fighter commander too.
"""

from playwright.sync_api import expect

from tests.browser.actions import missed_controls, press, serious_findings, wait_until_idle
from tests.talathen import campaigns

SPARES = campaigns.card("Spares", copies=2, effect={"does": ["fighters of chosen by +1"]})


def test_a_round_with_requests_and_a_fighter_commander(server, visit):
    start = "adjust chief to Bo: new", "adjust local of spares by 1: news"
    tokens = server.open(
        campaigns.dealt(*start, pack={"cards": [*campaigns.CARDS, SPARES]}).record()
    )
    gm = visit(f"{server.url}/t/{tokens['host']}")
    ann, bo = (visit(f"{server.url}/t/{token}", phone=True) for token in tokens["seats"])

    def give(orders):
        server.move(tokens["host"], orders).raise_for_status()

    def last_move():
        return server.moves(tokens["host"])[-1]

    # Bo's form outlasts another's move and a reload.
    press(bo, "File a request")
    bo.get_by_label("What it is for").fill("Raid: <Fraxan>")
    bo.get_by_label("Item 1").select_option("Fuel")
    bo.get_by_label("One more: Count 1").tap()
    press(gm, "Name a fighter commander")
    gm.locator("#dialog [name=value]").select_option("Bo")
    press(gm.locator("#adjust-fighter-commander"), "Adjust")
    expect(bo.locator("#fleet")).to_contain_text("Fighter commander")
    bo.get_by_label("Item 2").select_option("Rope")
    expect(bo.get_by_label("Item 4")).to_be_hidden()
    bo.get_by_label("Item 3").select_option("Spares")
    bo.reload()
    expect(bo.get_by_label("Item 4")).to_be_visible()
    assert serious_findings(bo) == []
    press(bo, "File this request")
    assert last_move() == "request 2 fuel, 1 rope, 1 spares: Raid: <Fraxan>"
    expect(ann.locator("#request-1")).to_contain_text("0 of 2")

    give("next")
    expect(ann.locator("#wanted")).to_contain_text("Naboo and Varn")
    expect(ann.locator("#decisions").get_by_text("has offered no escorts")).to_have_count(1)
    for squadron in ("Red", "Red", "Gold"):
        bo.get_by_label(f"One more: {squadron}").tap()
    bo.reload()
    wait_until_idle(bo)
    press(bo, "Offer these")
    assert last_move() == "offer 2 red, 1 gold"
    bo.get_by_text("Change the offer of 3 escorts").tap()
    press(bo, "Offer all")
    assert last_move() == "offer 3 red, 2 gold"

    give("send Kel to Naboo with 2 red, 1 gold\nrun Kel = F\ndespair Kel = captured")
    press(ann, "Ask Bo for a fighter")
    expect(ann.locator("#run-kel")).to_contain_text("Waiting for Bo")
    bo.get_by_label("Fighter lost from").select_option("Gold")
    expect(gm.locator("#asked-kel")).to_be_visible()
    assert (serious_findings(gm), missed_controls(gm)) == ([], [])
    press(bo, "Agree")
    assert last_move().startswith("reroll kel losing gold")
    press(ann, "Ask Bo for a fighter")
    press(bo, "Refuse")
    assert last_move() == "refuse kel"

    give("next")
    fuel = ann.locator("#market-production .card", has_text="Fuel")
    expect(fuel).to_contain_text("Wanted for Raid: <Fraxan>")
    for card in (fuel, fuel, ann.locator("#market-local .card", has_text="Spares")):
        press(card, "Buy for")
    ready = "✓ ready to hand over"
    snatched = server.view(tokens["host"])["runs"]["kel"]["stage"] == "through"  # by the reroll
    rope = "the local supply and Naboo" if snatched else "the local supply"
    expect(ann.locator("#wanted dd")).to_have_text([ready, rope, ready])

    give("next")
    press(ann, "Hand over for Raid")
    bo.locator(".request-task").get_by_label("squadron").select_option("Gold")
    expect(bo.locator("#decisions h2")).to_have_text("Yours to spend")
    press(bo, "Spend for Raid")
    assert last_move() == "use 1 choosing gold"
    expect(ann.locator("#request-1 .lines b")).to_have_text(["2 of 2", "0 of 1", "1 of 1"])
    press(bo.locator("#tabs"), "Books")
    press(bo, "Drop Raid")
    expect(ann.locator("#requests")).to_be_empty()
