"""A Logistico pack's printout, as Chromium lays it out and as the PDF that it makes."""

from importlib.resources import files

import pypdfium2
import pytest
from playwright.sync_api import expect

from haulage.logistico.game import load_pack
from haulage.logistico.pack import Pack
from haulage.printing.frame import Paper
from haulage.printing.packs import printout_of
from tests.browser.editing import choose_file, open_editor, step

POINTS = {Paper.A4: [595, 842], Paper.LETTER: [612, 792]}
OVERFLOWING = """boxes => boxes.filter(box =>
    box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1).length"""


def longest_pack():
    area, sea, island = (letter * 80 for letter in "WMQ")
    return Pack.read(
        {
            "name": "W" * 80,
            "map": {
                "islands": {island: [area, "<b>Bold</b>"]},
                "airfields": [area],
                "seas": [sea],
                "cards": [[area, sea], ["<b>Bold</b>", sea]],
            },
            "rules": {
                "costs": list(range(21)),
                "income": [{"delivery": 1000 + n, "bonus": 2, "shown": 1} for n in range(200)],
            },
        }
    )


def printed(browser, pack, paper):
    """The text of each page, once the sizes are checked."""
    with browser.new_context() as context:
        page = context.new_page()
        page.set_content(printout_of(pack).html(paper))
        box = page.locator(".poker").first.bounding_box()
        assert (box["width"], box["height"]) == (2.5 * 96, 3.5 * 96)
        assert page.locator(".fit, .page").evaluate_all(OVERFLOWING) == 0
        pdf = pypdfium2.PdfDocument(page.pdf(prefer_css_page_size=True))
    assert all(sorted(map(round, sheet.get_size())) == POINTS[paper] for sheet in pdf)
    return [" ".join(sheet.get_textpage().get_text_range().split()) for sheet in pdf]


def test_the_rules_the_board_and_every_card_are_printed(browser):
    pack = load_pack().with_rules({"storage": 7})
    rules, whole, *tiles, nine, eighteen, rest = printed(browser, pack, Paper.A4)
    assert "pay 7 for each good" in rules
    assert "Logi 1 2 4 6 9 12 16 20" in rules  # L14
    assert ("Grey Deep" in whole, len(tiles), "Grey Deep" in tiles[0]) == (True, 4, True)
    for area, sea in pack.map.cards:
        assert (
            f"Boat {pack.board.name(sea)} Truck {pack.board.name(area)}" in nine + eighteen + rest
        )


@pytest.mark.parametrize("paper", Paper)
def test_the_longest_names_and_tables_fit(browser, paper):
    rules, _whole, _tile, cards = printed(browser, longest_pack(), paper)
    assert "1199" in rules
    assert "<b>Bold</b>" in cards


def test_the_editor_prints_its_map(page):
    open_editor(page)
    content = (files("haulage.logistico") / "small.json").read_bytes()
    choose_file(page, "A pack or a saved game", "small.json", content)
    expect(page.locator("#verdict")).to_have_text("Ready to play")
    step(page, "Finish")
    with page.expect_popup() as opened:
        page.get_by_role("button", name="Print").click()
    expect(opened.value.locator(".area-card")).to_have_count(12)
    expect(opened.value.locator(".poker").first).to_have_css("width", "240px")
