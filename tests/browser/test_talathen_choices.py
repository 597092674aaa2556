"""Cards that leave something to be chosen, as they are bought and spent."""

from playwright.sync_api import expect

from tests.browser.actions import missed_controls, press, serious_findings, wait_until_idle
from tests.talathen import campaigns

REFIT = {"does": ["hold of chosen by +1", "clout of chosen by +2"], "gm": "Repaint it."}
CARDS = [
    *campaigns.CARDS,
    campaigns.card("Refit", kind="asset", term=2, copies=2, effect=REFIT),
    campaigns.card("Spares", copies=2, effect={"does": ["fighters of chosen by +1"]}),
]


def open_table(server, *orders):
    return server.open(campaigns.buying(*orders, pack={"cards": CARDS}).record())


def test_a_buyers_choice_is_asked_for_and_outlasts_a_move_and_a_reload(server, visit):
    tokens = open_table(server, "adjust local of refit by 2: a test")
    ann = visit(f"{server.url}/t/{tokens['seats'][0]}", phone=True)
    refit = ann.locator("#market-local .card", has_text="Refit")
    refit.get_by_label("ship").select_option("Mule")
    refit.get_by_role("button", name="Buy").tap()
    expect(refit.get_by_label("player")).to_be_focused()

    server.move(tokens["host"], "adjust cost of refit to 3: a test").raise_for_status()
    expect(refit.get_by_role("button", name="Buy")).to_have_text("Buy for 3")
    expect(refit.get_by_label("ship")).to_have_value("mule")
    ann.reload()
    expect(refit.get_by_label("ship")).to_have_value("mule")
    refit.get_by_label("player").select_option("Bo")
    press(refit, "Buy")
    assert server.moves(tokens["host"])[-1] == "buy refit from local for 3 choosing mule, bo"
    expect(ann.locator("#assets")).to_contain_text("2 rounds left")
    expect(ann.locator("#characters")).to_contain_text("3 + 1 for Refit = 4")
    expect(refit.get_by_label("ship")).to_have_value("")

    gm = visit(f"{server.url}/t/{tokens['host']}")
    wait_until_idle(gm)
    assert (serious_findings(gm), missed_controls(gm)) == ([], [])


def test_the_chief_of_staff_chooses_for_each_copy_that_he_spends(server, visit):
    host = open_table(server, "adjust handed of spares by 2: a test")["host"]
    gm = visit(f"{server.url}/t/{host}")
    spares = gm.locator("#spend-spares")
    spares.get_by_label("squadron").select_option("Gold")
    spares.get_by_label("Spent on").fill("repairs")
    gm.reload()
    press(spares, "Mark one as spent")
    spares.get_by_label("squadron").select_option("Red")
    press(spares, "Back to the stockpile")
    assert server.moves(host)[-2:] == ["spend 1 spares choosing gold: repairs", "keep 1 spares"]
