"""Printouts, as Chromium lays them out and as the PDFs that it makes."""

import pypdfium2
import pytest

from haulage.printing.frame import Paper
from haulage.printing.talathen import printout
from haulage.talathen.campaign import load_pack
from haulage.talathen.pack import Pack
from tests.talathen import campaigns

POINTS = {Paper.A4: (595, 842), Paper.LETTER: (612, 792)}
OVERFLOWING = """boxes => boxes.filter(box =>
    box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1).length"""


def longest_pack():
    words = ("wide " * 200)[:996]
    card = {"deck": "rebel", "cost": 1_000_000, "text": words + "LAST", "effect": {"gm": words}}
    boxes = {"common": 100, "illicit": 8, "rebel": 8}
    return Pack.read(
        {
            "name": "W" * 80,
            "cards": [card | {"name": "W" * 80}, card | {"name": "<b>Bold</b>", "copies": 9}],
            "worlds": [{"name": f"{n}{'W' * 79}", "risk": "low", "boxes": boxes} for n in range(7)],
            "despair": [{"name": f"Face {n}", "fate": "wounded", "text": words} for n in range(12)],
        }
    )


def printed(browser, pack, paper):
    """The text of each page, once the page's sizes are checked."""
    with browser.new_context() as context:
        page = context.new_page()
        page.set_content(printout(pack).html(Paper.A4))
        page.get_by_label("Paper").select_option(paper)
        box = page.locator(".poker").first.bounding_box()
        assert (box["width"], box["height"]) == (2.5 * 96, 3.5 * 96)
        assert page.locator(".fit").evaluate_all(OVERFLOWING) == 0
        pdf = pypdfium2.PdfDocument(page.pdf(prefer_css_page_size=True))
    assert {tuple(map(round, sheet.get_size())) for sheet in pdf} == {POINTS[paper]}
    return [" ".join(sheet.get_textpage().get_text_range().split()) for sheet in pdf]


@pytest.mark.parametrize("paper", Paper)
def test_the_longest_names_and_texts_fit(browser, paper):
    _rules, despair, first_map, second_map, nine, one = printed(browser, longest_pack(), paper)
    assert "12 Face 11" in despair
    assert ("Trade map 1 of 2" in first_map, "Trade map 2 of 2" in second_map) == (True, True)
    assert (nine.count("LAST"), one.count("LAST")) == (9, 1)
    assert "<b>Bold</b>" in one


def test_the_rules_are_one_page_and_follow_the_pack(browser):
    pack = load_pack().with_rulings({"round_up": True})
    rules, trade_map, *cards = printed(browser, pack, Paper.LETTER)
    assert "half the gain, rounded up" in rules
    assert all(face.name in rules for face in pack.despair)
    assert all(world.name in trade_map for world in pack.worlds)
    assert " ".join(cards).count("Field Rations") == pack.card["field-rations"].copies


def test_new_kinds_free_text_talents_and_closed_worlds_are_printed(browser):
    longest = {"does": [f"counter of {n}{'W' * 70} by +1" for n in range(20)], "gm": "Do it. LAST"}
    loan = {"term": 2, "asks": {"credits": 9}, "signing": longest, "otherwise": longest}
    cards = [
        campaigns.card("Loan", kind="contract", **loan),
        campaigns.card("Mine", cost=77, kind="asset", effect={"income": 1}),
        campaigns.card("Ambush", cost=88, kind="event", effect={"credits": -2}),
    ]
    kel = {"name": "Kel", "mental": "g", "smuggling": "g", "talents": ["mental of this by +b"]}
    worlds = [{"name": "Naboo", "risk": "low", "boxes": {}, "open": False}]
    despair = [{"name": "Caught", "fate": "captured", "effect": {"gm": "Pay a fine."}}]
    pack = {"cards": cards, "worlds": worlds, "despair": despair, "start": {"characters": [kel]}}
    rules, talents, trade_map, faces = printed(browser, Pack.read(pack), Paper.A4)
    assert "For the GM to apply: Pay a fine." in rules
    assert "Kel 1 boost die added to the mental pool of Kel." in talents
    assert "NabooCLOSED" in trade_map.replace(" ", "")
    assert ("77" in faces, "88" in faces, faces.count("LAST")) == (True, False, 2)
    assert all(words in faces for words in ("On signing:", "Otherwise:", "When it turns up:"))
