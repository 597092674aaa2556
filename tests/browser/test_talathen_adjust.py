"""The GM's Adjust dialog."""

import pytest
from playwright.sync_api import expect

from haulage.table.talathen.adjust import GROUP_OF, TAKING
from haulage.talathen.dials import DIALS
from tests.browser.actions import missed_controls, press, serious_findings, wait_until_idle
from tests.browser.commanding import from_menu, treasury_is
from tests.talathen import campaigns
from tests.talathen.campaigns import card

BRIBE = ["risk of chosen by -1", "hold of chosen by +1"]
CARDS = [
    *campaigns.CARDS,
    card("Bribe", kind="asset", term=2, effect={"does": BRIBE}),
    card("Loot", effect={"gm": "Gain 3 credits and +1 income. One ship gets +1 hold."}),
]
LOOT_SPENT = ("adjust handed of loot by 1: x", *["next"] * 3, "spend loot: x")
# As a number on the board opens it.
OPEN = """(about) => {
  const button = Object.assign(document.createElement("button"), { hidden: true });
  Object.assign(button.dataset, { dialog: "adjust", about });
  document.body.appendChild(button).click();
  button.remove();
}"""
FILL_AND_SUBMIT = """(typed) => {
  const form = document.querySelector("#dialog form");
  for (const [name, value] of Object.entries(typed)) form.elements[name].value = value;
  form.querySelector(".primary").click();
}"""
TYPED = {
    "count": {"how": "to", "value": "1"},
    "pool": {"how": "by", "value": "+b"},
    "some_pool": {"value": "yb"},
    "risk": {"value": "by +1"},
    "name": {"value": "Call to: Arms"},
    "join": {"name": "Cy"},
    "recruit": {"name": "Dex", "mental": "gg", "smuggling": "yg"},
    "acquire": {"name": "Barge", "hold": "GR-75"},
    "muster": {"name": "Blue", "fighters": "2"},
}


@pytest.fixture
def gm(server, visit):
    def open_table(*orders, **options):
        game = campaigns.dealt(*orders, pack={"cards": CARDS})
        token = server.open(game.record())["host"]
        page = visit(f"{server.url}/t/{token}", **options)
        wait_until_idle(page)
        return page, lambda: server.moves(token)[len(game.moves) :]

    return open_table


def open_at(page, about):
    page.evaluate(OPEN, about)
    wait_until_idle(page)


@pytest.mark.slow
def test_every_form_gives_its_order(gm):
    page, moves = gm()
    entries = [entry for entry in GROUP_OF if entry != "talents"]
    for entry in entries:
        open_at(page, entry)
        if entry in TAKING:
            page.locator("#dialog form select").select_option(index=1)
            wait_until_idle(page)
        typed = TYPED.get(DIALS[entry].value if entry in DIALS else entry, {})
        page.evaluate(FILL_AND_SUBMIT, typed | ({"name": "Glory"} if entry == "counter" else {}))
        wait_until_idle(page)
        assert page.locator("#dialog").is_hidden(), (entry, page.inner_text("#refusal"))
    given = [move.removeprefix("adjust ").split()[0] for move in moves()]
    assert given == entries


def test_a_click_a_number_and_enter_is_all(gm):
    page, moves = gm()
    page.locator("[data-about=treasury]").click()
    wait_until_idle(page)
    page.keyboard.type("-3\n")
    treasury_is(page, campaigns.TREASURY - 3)
    for about, keys in (("hold of mule", "2\n"), ("captured of kel", "\n")):
        open_at(page, about)
        page.keyboard.type(keys)
        wait_until_idle(page)
    assert moves()[1:] == [
        "adjust hold of mule by 2: The GM's decision",
        "adjust captured of kel to yes: The GM's decision",
    ]


def test_an_amount_changes_by_a_percentage(gm):
    page, moves = gm(phone=True)
    open_at(page, "treasury")
    page.get_by_label("Change it").select_option("by percent")
    page.get_by_label("Number").fill("-50")
    press(page.locator("#dialog form"), "Adjust")
    assert moves() == ["adjust treasury by -50%: The GM's decision"]


def test_a_draft_never_overrules_the_subject_that_was_clicked(gm):
    page, moves = gm()
    open_at(page, "hold of mule")
    page.keyboard.type("2")
    page.reload()
    wait_until_idle(page)
    open_at(page, "hold of whale")
    press(page.locator("#dialog form"), "Adjust")
    assert moves() == ["adjust hold of whale by 2: The GM's decision"]


def test_an_asset_starts_with_its_choices_and_one_copy_ends(gm):
    page, moves = gm("sign bribe choosing varn, hawk: x")
    open_at(page, "sign")
    page.locator("#adjust-sign select").first.select_option("bribe")
    page.get_by_label("Chosen trade world").select_option("scoria")
    page.get_by_label("Chosen ship").select_option("mule")
    press(page.locator("#dialog form"), "Start an asset")
    open_at(page, "cancel bribe numbered 2")
    expect(page.locator("#dialog")).to_contain_text("risk of Scoria")
    press(page.locator("#dialog form"), "End an asset")
    assert [move.partition(":")[0] for move in moves()] == [
        "sign bribe choosing scoria, mule",
        "cancel bribe numbered 2",
    ]


def test_a_reminders_changes_are_applied_and_it_is_ticked_off(gm):
    page, moves = gm(*LOOT_SPENT, phone=True)
    open_at(page, "reminder 1")
    assert serious_findings(page) == missed_controls(page) == []
    press(page, "Adjust and tick off")
    expect(page.locator("#refusal")).to_contain_text("Choose from the list")
    page.get_by_role("group", name="A ship's hold").locator("select").first.select_option("mule")
    page.get_by_role("checkbox", name="Income").tap()
    press(page, "Adjust and tick off")
    assert moves() == ["adjust treasury by 3: Loot", "adjust hold of mule by 1: Loot", "done 1"]


def test_a_reminder_is_ticked_off_only_with_its_adjustment(gm):
    page, moves = gm(*LOOT_SPENT)
    open_at(page, "reminder 1")
    press(page, "Adjust something else")
    page.get_by_label("Number").fill("-99")
    press(page, "Adjust and tick off")
    expect(page.locator("#refusal")).to_contain_text("would go from 20 to -79")
    assert moves() == []
    page.context.set_offline(True)
    page.get_by_label("Number").fill("-9")
    page.keyboard.press("Enter")
    page.context.set_offline(False)
    treasury_is(page, campaigns.TREASURY - 9)
    assert moves() == ["adjust treasury by -9: Loot", "done 1"]


def test_a_reminder_is_applied_in_part_over_a_reload_and_stays_open(gm):
    page, moves = gm(*LOOT_SPENT)
    open_at(page, "reminder 1")
    for name in ("The treasury", "Income", "A ship's hold"):
        page.get_by_role("checkbox", name=name).uncheck()
    press(page, "keep the reminder")
    expect(page.locator("#refusal")).to_contain_text("Tick a change first")
    page.get_by_role("checkbox", name="A ship's hold").check()
    page.get_by_role("group", name="A ship's hold").locator("select").first.select_option("mule")
    page.reload()
    press(page, "keep the reminder")
    assert moves() == ["adjust hold of mule by 1: Loot"]
    page.reload()
    wait_until_idle(page)
    expect(page.locator("#dialog")).to_be_hidden()


def test_pasted_rows_outlast_a_reload_and_one_is_ticked_as_renamed(gm):
    page, moves = gm()
    from_menu(page, "Rulings")
    page.get_by_label("paste the cells").fill("Name,Deck,Cost\nRopes,common,2")
    page.reload()
    press(page, "Read these cells")
    page.get_by_label("is the same card as “Rope”").check()
    expect(page.locator("#repack")).to_contain_text("Ropes: cost from 1 to 2")
    assert serious_findings(page) == []
    press(page.locator("#repack"), "Merge into the pack")
    assert [move.split(" of ")[0][:16] for move in moves()] == [
        "adjust card-name",
        "revise held foll",
    ]
