from playwright.sync_api import expect

from haulage.talathen.campaign import from_record
from tests.browser.actions import download, fits_its_window, open_record, press, restart_and_resume
from tests.talathen import campaigns


def roll(page, form, symbols, button):
    """With real dice."""
    page.locator(f"#{form} summary").click()
    page.locator(f"#{form}").get_by_label("Symbols rolled").fill(symbols)
    press(page.locator(f"#{form}"), button)


def send(page, smuggler, world, **escort):
    form = page.locator(f"#send-{smuggler}")
    form.get_by_label("World").select_option(world)
    for squadron, fighters in escort.items():
        form.get_by_label(squadron).fill(str(fighters))
    press(form, "Send")


def buy(page, market, card, button="Buy"):
    press(page.locator(f"#market-{market} .card", has_text=card), button)


def adjust(page, what, **fields):
    page.get_by_label("What to adjust").select_option(what)
    form = page.locator(f"#adjust-{what}")
    for name, value in (fields | {"reason": "<b>the war</b>"}).items():
        control = form.locator(f"[name={name}]")
        is_list = control.evaluate("control => control.tagName") == "SELECT"
        (control.select_option if is_list else control.fill)(value)
    press(form, "Adjust")


def treasury_is(page, credits):
    expect(page.locator("#treasury")).to_have_text(str(credits))


def test_two_rounds_by_clicking_with_a_restart(page, server):
    page.get_by_label("The players' names").fill("Ann, Bo, Cleo, Dev")
    press(page, "Start a campaign")
    press(page, "Deal round 1")
    treasury_is(page, 3 + 6)

    roll(page, "act-tobin-vesk", "S S T", "Long-term investment")
    expect(page.locator("#officer-tobin-vesk")).to_contain_text("7 − 4 for 2 successes + 1")
    press(page, "Pay 4")
    roll(page, "act-ilsa-quorn", "S", "Enforced overtime")
    page.get_by_label("Spare Parts", exact=True).check()
    press(page, "Produce")
    press(page, "Support for the smugglers")
    press(page, "On to the smugglers")

    send(page, "kel-darrow", "naboo")
    send(page, "juno-pash", "scoria", Ember=2)
    roll(page, "roll-kel-darrow", "S S", "Roll")
    roll(page, "roll-juno-pash", "F", "Roll")
    for result, button in (("captured", "Roll the despair die"), ("wounded", "Lose a fighter")):
        page.locator("#despair-juno-pash [name=result]").select_option(result)
        press(page, button)
    press(page, "Accept this result")
    press(page, "On to the purchases")
    treasury_is(page, 9 - 4 + 1)

    restart_and_resume(page, server, "Talathen")
    press(page, "Give 1 for clout")
    buy(page, "production", "Spare Parts")
    buy(page, "production", "Fuel")
    press(page, "Let rich players buy")
    buy(page, "production", "Munitions", "Bo buys")
    treasury_is(page, 6 + 1 - 2)
    press(page, "On to the chief of staff")

    press(page, "To the stockpile")
    page.locator("#hand").get_by_label("Fuel").fill("1")
    page.locator("#hand").get_by_label("Spare Parts").fill("1")
    press(page, "Hand over")
    page.locator("#chief").get_by_label("Fuel").fill("1")
    page.get_by_label("Spent on").fill("the raid on Cahn")
    press(page, "Mark as spent")
    press(page, "On to the end phase")
    press(page, "End round 1")

    page.locator("#chief").get_by_label("Spare Parts").fill("1")
    press(page, "Back to the stockpile")
    press(page, "Deal round 2")
    treasury_is(page, 5 + 7)
    roll(page, "act-ilsa-quorn", "S", "Improved manufacturing")
    press(page, "Pay 3: Medical Supplies to 1")
    press(page, "On to the smugglers")
    expect(page.locator("#send-juno-pash")).to_have_count(0)
    send(page, "brakka", "tessaly")
    roll(page, "roll-brakka", "S", "Roll")
    press(page, "On to the purchases")
    press(page.locator("#market-tessaly"), "Buy")
    for button in ("On to the chief of staff", "On to the end phase", "End round 2"):
        press(page, button)

    saved = download(page)
    view = from_record(saved).view()
    assert (view.round, view.income, view.manufacturing["medical-supplies"]) == (3, 7, 1)
    assert campaigns.counts(view.stockpile).keys() >= {"munitions", "spare-parts"}
    assert view.squadrons["ember-squadron"].fighters == 3
    page.get_by_role("link", name="Home").click()
    open_record(page, saved)
    expect(page.locator("#round")).to_have_text("3")
    treasury_is(page, view.treasury)


def test_the_gm_adjusts_types_and_takes_back_on_a_phone(page):
    page.set_viewport_size({"width": 390, "height": 844})
    open_record(page, campaigns.record())
    adjust(page, "treasury", value="-2")
    adjust(page, "join", name="W" * 60)
    adjust(page, "recruit", name='<i>R2</i>: "Ace"', mental="2y", smuggling="g")
    adjust(page, "captured", subject="kel", value="yes")
    page.get_by_label("What to adjust").select_option("round_up")
    page.locator("#switch-round_up select").select_option("yes")
    press(page, "Switch")
    expect(page.locator("#crew")).to_contain_text('<i>R2</i>: "Ace"')
    expect(page.locator("#crew .tag", has_text="captured")).to_have_count(1)
    expect(page.locator("#log")).to_contain_text("<b>the war</b>")

    press(page, "Deal round 1")
    page.get_by_text("Type an order").click()
    page.get_by_label("Order", exact=True).fill("finance Finn = A")
    press(page, "Give order")
    expect(page.locator("#refusal")).to_contain_text('Did you mean "fin"')
    expect(page.get_by_label("Order", exact=True)).to_have_value("finance Finn = A")
    page.get_by_label("Order", exact=True).fill("finance Fin = A A A")
    press(page, "Give order")
    treasury_is(page, 12 - 2 + 8 - 1 + 2)
    press(page, "Undo")
    treasury_is(page, 12 - 2 + 8)
    expect(page.locator("#latest")).to_have_text("Undone: finance fin")
    assert fits_its_window(page)


def test_a_push_keeps_what_is_being_typed_and_never_changes_a_choice(page, server):
    open_record(page, campaigns.smuggling().record())
    for smuggler, world in (("kel", "varn"), ("juno", "scoria")):
        page.locator(f"#send-{smuggler}").get_by_label("World").select_option(world)
    page.locator("#send-kel").get_by_label("Gold").fill("2")
    server.move(page.url.split("/")[-1], "send Rook to Scoria")
    expect(page.locator("#run-rook")).to_be_visible()
    expect(page.locator("#send-kel").get_by_label("Gold")).to_be_focused()
    expect(page.locator("#send-juno").get_by_label("World")).to_have_value("")
    press(page.locator("#send-kel"), "Send")
    assert download(page)["moves"][-1] == "send kel to varn in hawk with 2 gold"


def test_a_contract_is_fulfilled_and_its_free_text_ticked_off(page):
    deal = campaigns.card(
        "Ransom", kind="contract", asks={"credits": 4}, effect={"gm": "Free Kel."}
    )
    game = campaigns.campaign(
        "deal", "next", "next", "buy ransom from local", pack={"cards": [deal]}, manufacturing={}
    )
    open_record(page, campaigns.played(campaigns.next_round(game), "deal", "next", "next").record())
    press(page, "Fulfil")
    treasury_is(page, 12 + 8 - 1 + 8 - 4)
    press(page.locator(".reminder", has_text="Free Kel."), "Done")
    expect(page.locator(".reminder")).to_have_count(0)
