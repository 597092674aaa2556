"""Every control of every page can be hit at its centre, at four widths."""

import pytest
from playwright.sync_api import expect

from haulage import bots, logistico, talathen
from haulage.talathen import GM
from tests.browser.actions import MISSED, missed_controls, wait_until_idle
from tests.browser.editing import add, open_editor
from tests.browser.logistico_actions import point_at
from tests.logistico.positions import record
from tests.talathen import campaigns


@pytest.fixture
def look():
    """Checks a page as it stands. The test fails at its end, with all that was missed."""
    missed = []

    def look(page, where):
        missed.extend(f"{where}: {fault}" for fault in missed_controls(page))

    yield look
    assert not missed, "\n".join(missed)


def look_behind(look, page, *openers):
    """Check each dialog that one of these buttons opens, whether or not it is in the menu."""
    for opener in openers:
        page.locator(opener).first.dispatch_event("click")
        expect(page.locator(":modal")).to_be_visible()
        look(page, opener)
        page.keyboard.press("Escape")


def test_the_check_finds_a_control_that_is_covered_or_cut_off(browser):
    with browser.new_page() as page:
        page.set_content("""
            <button>Free</button>
            <p style="position: relative"><button>Under</button>
              <i style="position: absolute; inset: 0"></i></p>
            <p style="overflow: hidden; height: 2em"><br><br><br><button>Cut</button></p>""")
        missed = page.evaluate(MISSED)["missed"]
    assert [fault.split(" is ")[0] for fault in missed] == [
        "<button>Under</button>",
        "<button>Cut</button>",
    ]


def test_a_campaign_in_every_phase(server, visit, look):
    campaign = talathen.new_campaign(1, players=["Ann", "Bo"])
    view = campaign.view(GM)
    director = next(key for key, each in view.officers.items() if "director" in each.posts)
    first, second, *_ = (key for key, each in view.characters.items() if each.ship)
    near, far, *_ = campaign.pack.world
    squadron = next(iter(view.squadrons))
    tokens = server.open(campaign.record())
    gm, ann = (visit(f"{server.url}/t/{token}") for token in (tokens["host"], tokens["seats"][0]))
    wait_until_idle(gm)
    look(gm, "replenish")
    gm.locator("[data-dialog=rulings]").first.dispatch_event("click")
    gm.get_by_label("paste the cells").fill("Name,Deck,Cost\nTea,common,1")
    gm.get_by_role("button", name="Read these cells").click()
    expect(gm.locator("#repack")).to_be_visible()
    look(gm, "a change of pack")
    for _ in range(2):
        gm.keyboard.press("Escape")
    look_behind(look, gm, "[data-dialog=pictures]")
    look_behind(look, gm, "[data-dialog=rulings]", "[data-popup=menu]", "[data-invite]")
    for orders in (
        f"deal\ninvest {director} = S",
        f"decline {director}\nnext\nsend {first} to {near}\nsend {second} to {far} with {squadron}",
        f"run {first} = S\nrun {second} = F\ndespair {second} = wounded",
        f"accept {second}\nnext",
        "adjust chief to Ann: new\nnext\nhand 2 credits",
        "next",
    ):
        server.move(tokens["host"], orders).raise_for_status()
        for page in (gm, ann):
            played = server.view(tokens["host"])["played"]
            expect(page.locator("#log li:not(.round)").nth(played - 1)).to_be_attached()
            look(page, orders)
        if orders.startswith("deal"):
            look_behind(look, gm, "[data-roll]", "button.spot", "[data-dialog=settle]")
            look_behind(look, ann, "[data-dialog=card]", "[data-panel=how]")
        if orders.startswith("decline"):
            look_behind(look, gm, f"#world-{far} button", ".world.medium button")
            gm.get_by_role("button", name="Place the worlds").click()
            expect(gm.locator(".placing-tools")).to_be_visible()
            look(gm, "placing the worlds")
            gm.get_by_role("button", name="Done", exact=True).click()
    for tab in ("map", "books", "crew", "log"):
        ann.locator(f"[data-tab={tab}]").dispatch_event("click")
        look(ann, tab)
    dialogs = (
        "cards",
        "request",
        "adjust",
        "back",
        "recap",
        "report",
        "log",
        "handover",
        "economy",
    )
    look_behind(look, gm, "[data-open]", *(f"[data-dialog={name}]" for name in dialogs))


def test_the_shared_screen(server, visit, look):
    watch = server.open(campaigns.dealt().record())["watch"]
    page = visit(f"{server.url}/t/{watch}/talathen/screen")
    wait_until_idle(page)
    look(page, "the shared screen")


def test_the_editor_of_cards_and_worlds(server, visit, look):
    gm = visit(f"{server.url}/t/{server.open(campaigns.record())['host']}")
    wait_until_idle(gm)
    for about in ("card charter", "world naboo", "talents kel"):
        gm.locator("#menu [data-dialog=edit]").dispatch_event("click")
        gm.locator(f"#editor [data-about='{about}']").click()
        expect(gm.locator("#edit-form")).to_be_visible()
        look(gm, about)
    look_behind(look, gm, "#editor [data-dialog=edit]")


def test_the_labs_questions(server, page, look):
    asking = page.request.post(f"{server.url}/lab/new/file?name=a&ask=1", data=campaigns.record())
    page.goto(server.url + asking.json()["url"])
    for part in ("what_if", "compared", "priced"):
        page.locator(f"[data-pick={part}]").click()
        page.get_by_label("Search").fill("cost guns")
        wait_until_idle(page)
        if part == "priced":
            look(page, "the list of settings")
        page.locator("[data-setting]").click()
        wait_until_idle(page)
    look(page, "the questions")


def test_logistico_from_a_draft_to_the_final_scores(server, visit, look):
    tokens = server.open(record())
    host = visit(f"{server.url}/t/{tokens['host']}")
    wait_until_idle(host)
    look(host, "the first turn")
    point_at(host, "place e1")
    look(host, "a draft")
    look_behind(look, host, "[data-popup=menu]", "#menu [data-popup=how]", "[data-invite]")

    game = logistico.new_game(["Ann", "Bo", "Cy", "Di", "Ed"], seed=1)
    while not game.over:
        game.play(str(bots.greedy(game.view(game.seat), 0)))
        if len(game.moves) == 31 or game.over:
            host.goto(f"{server.url}/t/{server.open(game.record())['seats'][0]}")
            wait_until_idle(host)
            look(host, f"move {len(game.moves)}")


def test_the_pages_round_the_tables(server, page, look):
    for token in (server.with_bots(None, None), server.with_bots(None, None)):
        page.request.post(f"{server.url}/t/{token}/delete")
    server.with_bots(None, None)
    page.request.post(f"{server.url}/friends", data={"name": "Dev", "tables": 2})
    for cost in range(3):
        cells = f"Name,Deck,Cost\nTea,common,{cost}"
        page.request.post(f"{server.url}/decks/read?name={'W' * 80}", data=cells)
    behind = (
        "/tables?stage=deleted",
        "/friends",
        "/backups",
        "/daily",
        "/setup/logistico",
        "/setup/talathen",
    )
    for path in (*behind, "/new/talathen", "/decks", "/decks/built-in/print", "/"):
        page.goto(server.url + path)
        look(page, path)
        if path in ("/decks", "/"):
            look_behind(look, page, "[data-rename]")
    open_editor(page)
    add(page, (400, 400), "Port")
    for step in page.get_by_role("navigation", name="Steps").get_by_role("button").all():
        step.click()
        look(page, f"the editor's {step.text_content()}")
