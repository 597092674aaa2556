"""A whole campaign, by a GM and two phones. Ann directs; Bo has Finances, and is chief of staff."""

import csv
import json

import pytest
from playwright.sync_api import expect

from haulage.talathen.campaign import from_record, load_pack
from tests.browser.actions import (
    download,
    fits_its_window,
    press,
    serious_findings,
    set_up,
    wait_until_idle,
)
from tests.browser.commanding import (
    adjust,
    buy,
    catch_up,
    enter_roll,
    open_world,
    real_dice,
    send,
    treasury_is,
    type_orders,
)


def onward(gm, actor, *buttons):
    catch_up(gm, actor)
    for button in buttons:
        press(gm, button)


def usable(*pages):
    for page in pages:
        assert (serious_findings(page), fits_its_window(page)) == ([], True)


def without_events():
    """The order that takes the events out of the decks, since the sums below hold for any deal."""
    pack = load_pack()
    cards = [pack.card[key].written() | {"copies": 0} for key in sorted(pack.events)]
    return f"revise = {json.dumps({'cards': cards})}"


def first_round(gm, ann, bo):
    """Income rises to 7, and the treasury ends at 3 + 6 − 4 + 1 + 1 − 1."""
    press(gm, "Deal round 1")
    expect(bo.locator("#decisions h2")).to_have_text("Your move")
    expect(bo.get_by_role("button", name="Roll", exact=True)).to_have_count(2)
    expect(bo.locator("#officer-tobin-vesk")).to_be_in_viewport(ratio=1)
    real_dice(bo, "Tobin Vesk, long-term", "Success", "Success", "Threat")
    press(ann.locator("#officer-mara-oduya .support"), "Roll")  # while Bo is still typing
    expect(ann.locator("#officer-mara-oduya .face")).to_have_count(6)
    expect(bo.locator("#reading")).to_contain_text("Net: 2 successes and 1 threat")
    usable(gm, ann, bo)
    press(bo, "Enter this roll")
    expect(bo.locator("#decisions")).to_contain_text("7 − 4 for two successes + 1 for a threat = 4")
    press(bo, "Pay 4")
    catch_up(gm, bo)
    warning = gm.get_by_role("button", name="On to the smugglers").get_attribute("data-confirm")
    assert warning == "Ilsa Quorn has an action. Go on all the same?"
    press(gm, "On to the smugglers")

    juno = open_world(ann, "scoria").locator("#send-juno-pash")
    unescorted = juno.locator(".chances").inner_text()
    juno.get_by_label("Ember Squadron", exact=True).fill("2")
    expect(juno.locator(".chances")).not_to_have_text(unescorted, use_inner_text=True)
    usable(gm, ann)
    press(juno, "Send")
    send(ann, "kel-darrow", "naboo")
    expect(bo.locator("#run-kel-darrow")).to_contain_text("once the director has launched")
    press(ann, "Launch the runs")
    enter_roll(bo, "Kel Darrow", "S S")
    enter_roll(ann, "Juno Pash", "F")
    ann.get_by_text("what a real die shows").click()
    for button in ("Captured", "Wounded", "Accept this result"):
        press(ann.locator("#run-juno-pash"), button)
    onward(gm, ann, "On to the purchases")

    press(bo, "Give 1 for clout")
    buy(ann, "production", "Fuel")
    usable(gm, ann)
    press(ann, "Finish buying")
    buy(ann, "production", "Munitions", "of your own")
    onward(gm, ann, "On to the chief of staff")
    press(ann, "To the stockpile")
    ann.locator("#hand").get_by_label("Fuel", exact=True).fill("1")
    press(ann, "Hand over")
    bo.locator("#chief").get_by_label("Fuel", exact=True).fill("1")
    bo.get_by_label("Spent on").fill("the raid on Cahn")
    usable(bo)
    press(bo, "Mark as spent")
    onward(gm, bo, "On to the end phase", "End round 1")


def quiet_round(gm, ann, bo, number):
    """Bo finances for a net 1, and Ann buys a Fuel for 1."""
    press(gm, f"Deal round {number}")
    enter_roll(bo, "Tobin Vesk, short-term", "S S")
    onward(gm, bo, "On to the smugglers", "On to the purchases")
    buy(ann, "production", "Fuel")
    onward(gm, ann, "Finish the buying", "On to the chief of staff")
    onward(gm, gm, "On to the end phase", f"End round {number}")


def typed_round(gm, ann, bo):
    """The same, while the GM types the way through the phases."""
    type_orders(gm, "deal")
    enter_roll(bo, "Tobin Vesk, short-term", "S S")
    type_orders(gm, "next\nnext")
    buy(ann, "production", "Fuel")
    type_orders(gm, "next\nnext\nnext")


@pytest.mark.own_server
def test_nine_rounds_with_real_dice_an_undo_an_adjustment_and_a_restart(page, visit, server):
    gm = page
    set_up(gm, "campaign")
    gm.get_by_label("The players' names").fill("Ann, Bo")
    gm.get_by_label("chief of staff", exact=False).first.fill("Bo")
    gm.get_by_label("Players may enter real dice").check()
    press(gm, "Start a campaign")
    press(gm, "Invite")
    links = [gm.get_by_label(f"Link for {name}").input_value() for name in ("Ann", "Bo")]
    press(gm, "Close")
    type_orders(gm, without_events())
    ann, bo = (visit(link, phone=True) for link in links)

    first_round(gm, ann, bo)
    treasury_is(ann, 6)
    quiet_round(gm, ann, bo, 2)
    adjust(gm, "treasury", value="10")
    treasury_is(bo, 6 + 7 + 10)

    press(gm, "Deal round 3")
    dealt = download(gm)["moves"][-1]
    press(gm, "Undo")
    expect(gm.locator("#dialog")).to_contain_text("already seen the face-up cards of round 3")
    usable(gm)
    press(gm, "Undo 1 step")
    expect(ann.locator("#log")).to_contain_text("will come out the same")
    quiet_round(gm, ann, bo, 3)

    server.restart()
    for each in (gm, ann, bo):
        expect(each.locator("#offline")).to_be_hidden()
        wait_until_idle(each)
    for _ in range(4, 10):
        typed_round(gm, ann, bo)
    treasury_is(bo, 6 + 10 + 8 * 7)

    saved = download(gm)
    view = from_record(saved).view()
    assert dealt in saved["moves"]
    assert (view.round, view.income, view.players["bo"].clout) == (10, 7, 1)
    assert {card.key: card.count for card in view.stockpile} == {"fuel": 8, "munitions": 1}
    assert view.squadrons["ember-squadron"].fighters == 3

    press(ann, "Reports")
    expect(ann.locator("#dialog")).to_contain_text("Round 10. The next step is the deal.")
    press(ann.locator("#dialog"), "Full log")
    ann.get_by_label("Round", exact=True).select_option("1")
    expect(ann.locator("#dialog")).to_contain_text("the raid on Cahn")
    press(ann.locator("#dialog"), "Charts and ledger")
    expect(ann.get_by_role("img", name="Treasury, by round").locator("circle")).to_have_count(11)
    usable(ann)
    with ann.expect_download() as started:
        ann.get_by_role("link", name="Download the ledger").click()
    with started.value.path().open(encoding="utf-8-sig") as ledger:
        assert list(csv.DictReader(ledger))[-1]["treasury"] == str(view.treasury)
