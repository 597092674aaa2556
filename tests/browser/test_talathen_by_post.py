"""Passing, limits and left orders, by a player's buttons."""

from playwright.sync_api import expect

from tests.browser.actions import missed_controls, press, serious_findings, wait_until_idle
from tests.browser.commanding import from_menu
from tests.talathen.campaigns import buying, dealt


def test_a_player_settles_this_round_and_the_next_in_one_visit(server, visit):
    tokens = server.open(dealt().record())
    gm = visit(f"{server.url}/t/{tokens['host']}")
    bo = visit(f"{server.url}/t/{tokens['seats'][1]}", phone=True)
    from_menu(gm, "Rulings")
    gm.get_by_label("Phases move on by themselves").check()
    press(gm, "Close")

    press(bo, "Roll with a limit: Fin")
    bo.get_by_label("Pay up to").fill("0")
    press(gm, "Pass for Ann")
    assert serious_findings(bo) == []
    press(bo, "Roll and settle")
    expect(gm.locator("#log")).to_contain_text("Fin's order was to pay up to 0.")
    press(bo, "Pass")
    expect(gm.locator("[aria-current=step]")).to_contain_text("Smugglers")

    press(bo, "Leave an order for round 2")
    bo.get_by_label("Action", exact=False).select_option("overtime manu")
    bo.get_by_label("Produce first").select_option("ammo")
    bo.get_by_label("Then").first.select_option("fuel")
    assert missed_controls(bo) == []
    press(bo, "Leave this order")
    expect(bo.locator(".left-order")).to_contain_text("overtime, and produce Ammo, then Fuel.")
    press(bo, "Withdraw")
    expect(bo.locator(".left-order")).to_have_count(0)


def test_a_reload_keeps_what_is_typed_to_adjust_and_to_spend(server, visit):
    game = buying("buy fuel from production", "buy fuel from production", "next", "hand 2 fuel")
    gm = visit(f"{server.url}/t/{server.open(game.record())['host']}")
    gm.locator("#chief [name='of:fuel']").fill("1")
    gm.get_by_label("Spent on").fill("The raid")
    press(gm, "Adjust")
    gm.get_by_label("Reason").fill("Loot")
    gm.reload()
    expect(gm.get_by_label("Reason")).to_have_value("Loot")
    press(gm, "Close")
    press(gm, "Mark as spent")
    expect(gm.locator("#log")).to_contain_text("The raid")
    gm.reload()
    wait_until_idle(gm)
    expect(gm.get_by_label("Spent on")).to_have_value("")
    press(gm, "Adjust")
    expect(gm.get_by_label("Reason")).to_have_value("")
