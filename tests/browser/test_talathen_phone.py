"""The board on a phone, by touch. Ann directs, and Bo has the other posts."""

from playwright.sync_api import expect

from haulage import talathen
from tests.browser.actions import missed_controls, press, serious_findings, wait_until_idle
from tests.browser.commanding import treasury_is
from tests.talathen import campaigns


def phone(server, visit, token):
    page = visit(f"{server.url}/t/{token}", phone=True)
    wait_until_idle(page)
    return page


def tap(within, name):
    within.get_by_role("button", name=name, exact=True).first.tap()
    wait_until_idle(getattr(within, "page", within))


def test_with_three_runs_the_map_is_in_sight_and_the_purchase_page_is_short(server, visit):
    game = talathen.new_campaign(3, players=["Ann", "Bo"])
    smugglers = [key for key, each in game.view().characters.items() if each.ship][:3]
    worlds = list(game.pack.world)[::4]
    sent = [f"send {key} to {world}" for key, world in zip(smugglers, worlds, strict=True)]
    campaigns.played(game, "deal", "request fuel: The long raid on Fraxan", "next", *sent)
    tokens = server.open(game.record())
    ann = phone(server, visit, tokens["seats"][0])
    tap(ann, "Dismiss the greeting")
    expect(ann.locator("#map .spot").first).to_be_in_viewport(ratio=1)
    expect(ann.get_by_role("button", name="Launch the runs")).to_be_in_viewport(ratio=1)

    server.move(tokens["host"], "\n".join([*(f"run {key} = S" for key in smugglers), "next"]))
    expect(ann.locator(".market .go").first).to_be_in_viewport(ratio=1)
    wait_until_idle(ann)
    wanted = ann.locator("#market-production .card:has(.wanted)")
    name, mark = (wanted.locator(part).bounding_box() for part in ("strong", ".wanted"))
    assert name["width"] > 40
    assert name["y"] + name["height"] <= mark["y"] + 1
    cards = ann.locator(".market .card").count()
    assert cards > 20
    assert ann.evaluate("document.documentElement.scrollHeight") < 600 + 42 * cards


def test_a_purchase_is_taken_back_while_another_keeps_a_tab_and_a_card_open(server, visit):
    game = campaigns.buying("adjust chief to Bo: new", "buy fuel from production")
    tokens = server.open(game.record())
    ann, bo = (phone(server, visit, token) for token in tokens["seats"])
    tap(bo, "Books")
    tap(bo.locator("#stockpile"), "Fuel")
    for left in (18, 17):
        tap(ann.locator("#market-naboo .card", has_text="Rope"), "Buy for 1")
        treasury_is(bo, left)
    expect(bo.locator("#dialog .card")).to_contain_text("Fuel")
    assert serious_findings(bo) == []
    expect(ann.locator("#take-back")).to_be_in_viewport(ratio=1)
    tap(ann, "Take back")
    treasury_is(bo, 18)

    tap(bo.locator("#dialog"), "Close")
    tap(bo, "File a request for supplies")
    bo.get_by_label("What it is for").fill("Raid")
    bo.reload()
    tap(bo.locator("#dialog"), "Close")
    bo.reload()
    expect(bo.locator("#stockpile")).to_be_visible()
    expect(bo.locator("#decisions")).to_be_hidden()
    server.http.post(f"/api/seats/{tokens['seats'][0]}/messages", json={"text": "Sorry"})
    bo.locator("#unread button").tap()
    expect(bo.locator("#log .notice")).to_be_in_viewport()
    expect(bo.locator("#log .notice")).to_contain_text("Ann took back")
    tap(bo, "Cards")
    bo.locator("#listed-grant summary").tap()
    server.move(tokens["seats"][1], "donate 1 from Bo")
    expect(ann.locator("#take-back")).to_be_hidden()
    treasury_is(bo, 19)
    expect(bo.locator("#listed-grant .card")).to_be_visible()
    assert (serious_findings(bo), missed_controls(bo)) == ([], [])


def test_choices_outlast_a_reload_and_the_amber_button_settles_a_roll(server, visit):
    tokens = server.open(campaigns.dealt("finance Mara = S", "overtime Manu = S S").record())
    ann, bo, gm = (phone(server, visit, token) for token in (*tokens["seats"], tokens["host"]))
    expect(ann.locator(".heading")).to_contain_text("The table waits for Bo.")
    expect(ann.locator("#log-latest li", has_text="Manu")).to_be_in_viewport(ratio=1)
    bo.get_by_label("Ammo").tap()
    bo.reload()
    expect(bo.get_by_label("Ammo")).to_be_checked()

    tap(gm, "Settle Manu's roll…")
    gm.locator("#dialog").get_by_label("Food").tap()
    tap(gm.locator("#dialog"), "Produce")
    expect(gm.locator("#dialog")).to_be_hidden()
    assert server.moves(tokens["host"])[-1] == "produce food by manu"

    server.move(tokens["host"], "next\nnext\nnext")
    ann.locator("#hand").get_by_label("Credits", exact=True).fill("3")
    ann.reload()
    expect(ann.locator("#hand").get_by_label("Credits", exact=True)).to_have_value("3")


def test_the_gm_reaches_both_a_cards_text_and_its_editor(server, visit):
    game = campaigns.buying("buy fuel from production")
    gm = phone(server, visit, server.open(game.record())["host"])
    tap(gm, "Read Grant")
    expect(gm.locator("#dialog .card")).to_contain_text("3 credits")
    press(gm.locator("#dialog"), "Edit this card")
    expect(gm.locator("#edit-form")).to_be_visible()
    gm.keyboard.press("Escape")
    tap(gm, "Books")
    tap(gm.locator("#stockpile"), "Fuel")
    expect(gm.locator("#edit-form")).to_be_visible()
    gm.reload()
    expect(gm.locator("#edit-form")).to_be_visible()
    expect(gm.locator("main")).to_have_attribute("data-shows", "books")
