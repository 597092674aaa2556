"""A sheet as people really save it gives the same cards as a clean one."""

import csv
import json
import unicodedata
from io import StringIO

import pytest
from hypothesis import given
from hypothesis import strategies as st

from haulage.sheets import is_json, read_cards
from haulage.talathen.campaign import load_pack
from tests.sheets.making import CARDS, HEADINGS, SAVED, cards, read, text, xlsx

CLEAN = text()
MESSES = {
    "title": "[Draft] Cards, round 3; by Ann\n\n" + CLEAN,
    "sep line": "sep=;\n" + text(separator=";"),
    "blank rows": CLEAN.replace("\n", "\n\n,,,\n  \n"),
    "empty columns": text(end=",,,\n"),
    "indented": text([("", *row) for row in (HEADINGS, *CARDS)]),
    "reversed": text([row[::-1] for row in (HEADINGS, *CARDS)]),
    "other headings": text([(" CARD ", "Category", "Price (cr)", "Qty."), *CARDS]),
    "extra columns": text([(*HEADINGS, "Type", "Artist"), *((*c, "Gear", "Bo") for c in CARDS)]),
    "quotes and spaces": text([[f'"{cell}"' for cell in r] for r in (HEADINGS, *CARDS)], " , "),
    "no last line end": CLEAN.rstrip(),
    "accents apart": unicodedata.normalize("NFD", CLEAN),
    "no-break spaces": CLEAN.replace(" ", "\u00a0"),
    "deck in capitals": CLEAN.replace("illicit", "ILLICIT").replace("rebel", "Rebel deck"),
    "blank copies": CLEAN.replace(",1\n", ",\n"),
    "from a chat": "```\n| " + text([HEADINGS, ["---"] * 4, *CARDS], " | ", " |\n| ")[:-2] + "```",
}


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
def test_any_encoding_separator_and_line_end(encoding, separator, end):
    content = text(separator=separator, end=end).encode(encoding)
    assert cards(content) == CARDS
    assert not is_json(content)


@pytest.mark.parametrize("mess", MESSES)
def test_a_mess_gives_the_same_cards(mess):
    assert cards(MESSES[mess]) == CARDS
    assert not is_json(MESSES[mess].encode())


@pytest.mark.parametrize("file", ["messy.xlsx", "messy.ods"])
def test_a_workbook_with_formulas_merged_cells_comments_and_a_total(file):
    content = (SAVED / file).read_bytes()
    assert cards(content) == CARDS
    assert read(content).warnings == (
        'Sheet "Read me": This sheet is not read: it has no headings that are known.',
        'Sheet "Market": The headings are in row 3, so row 1 is not read.',
        'Sheet "Market", row 3, column F: The column "Changed" is not read.',
        'Sheet "Market", row 10: This row is a total, so it is not read.',
    )


@pytest.mark.parametrize(
    ("typed", "cost"),
    [
        (each, 3)
        for each in ("3.0", "3,00", "3 cr", "3cr.", "3 Credits", "$3", "\uff13", "3e0", "+3")
    ]
    + [("1 200", 1200), ("1,200.00", 1200), ("1.200,00", 1200), ("0", 0)],
)
def test_a_cost_as_people_type_it(typed, cost):
    assert cards(f"name;deck;cost\nSpice;illicit;{typed}") == [("Spice", "illicit", cost, 1)]


@pytest.mark.parametrize("name", ["Топливо", "燃料", "وقود", '"Lucky" Lou', '"Ace', "=A1", "007"])
def test_a_pasted_name_stays_as_it_is(name):
    pasted = f'name\tdeck\tcost\n{name}\tcommon\t1\n6" Pipe\tcommon\t2\n'
    assert cards(pasted) == [(name, "common", 1, 1), ('6" Pipe', "common", 2, 1)]


@given(st.text('ab,;\t|"\n ', max_size=12), st.sampled_from(",;\t"))
def test_whatever_a_csv_writer_quotes_comes_back(flavour, separator):
    rows = [("name", "text", "deck", "cost"), ("A", flavour, "common", 1), ("B", "", "rebel", 2)]
    csv.writer(file := StringIO(), delimiter=separator).writerows(rows)
    assert [card.text for card in read(file.getvalue()).pack.cards] == [flavour.strip(), ""]


def test_a_sheet_for_each_deck_needs_no_deck_column():
    book = xlsx(Common=[("Name", "Cost"), ("Rope", 1)], Illicit=[("Name", "Cost"), ("Spice", 2)])
    assert cards(book) == [("Rope", "common", 1, 1), ("Spice", "illicit", 2, 1)]


def test_a_row_for_each_copy_adds_up():
    sheet = "name,deck,cost,qty\nSpice,illicit,2,\nspice,illicit,2.0,3"
    assert cards(sheet) == [("Spice", "illicit", 2, 4)]
    assert "row 3" in read(sheet).warnings[0]


@pytest.mark.parametrize(
    "row",
    ["Total,,15,7,", "# to test,,,,", "name,deck,cost,copies,notes", ",,,,ask Bo", ",,$,pcs,"],
)
def test_a_row_that_is_no_card_is_skipped_aloud(row):
    sheet = CLEAN.replace("copies", "copies,notes") + row
    assert cards(sheet) == CARDS
    assert "row 7: This row" in read(sheet).warnings[-1]


def test_rows_that_two_stray_quotes_swallow_are_pointed_out():
    sheet = 'name,deck,cost,text\nRope,common,1,"Long\nPipe,common,2,Just 6"\n'
    assert "stray quotation mark" in read(sheet).warnings[0]


@pytest.mark.parametrize("typed", ["2 Fuel, Spice", "Fuel x2; 1 × spice", "Spice, fuel, FUEL"])
def test_a_contract_is_known_by_what_it_asks(typed):
    sheet = "Name\tDeck\tCost\tAsks cards\tEffect\nFuel\tbasic\t1\nSpice\tred\t1\n"
    sheet += f"Deal\trebel\t1\t{typed}\tWin."
    deal = read(sheet).pack.card["deal"]
    assert (deal.kind, deal.effect.gm) == ("contract", "Win.")
    assert deal.asks.cards == {"fuel": 2, "spice": 1}


@pytest.mark.parametrize("end", ["_x000D_\n", "_x000d__x000a_", "_x000A_"])
def test_a_line_end_that_excel_has_escaped(end):
    rows = [(*HEADINGS, "text"), ("Rope", "common", 2, 1, f"Long.{end}Strong.")]
    assert read(xlsx(Cards=rows)).pack.cards[0].text == "Long.\nStrong."


def test_a_pack_that_is_brought_as_cards_is_warned_of_in_windows_1252():
    pack = json.dumps(load_pack().written() | {"name": "Île de Ré"}, ensure_ascii=False)
    assert read_cards(pack.encode(), "pack.json").warnings == ()
    [warning] = read_cards(pack.encode("cp1252"), "pack.json").warnings
    assert "Windows-1252" in warning
