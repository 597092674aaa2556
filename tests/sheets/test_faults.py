"""What is wrong or in doubt is reported all at once, each with its cell."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from haulage.core.refusal import Refusal
from haulage.sheets.tabs import LISTS
from tests.refusals import refused
from tests.sheets.making import SAVED, faults, ods, ods_cells, ods_rows, read, text, xlsx, zipped


def test_every_fault_is_reported_at_once():
    sheet = """Our cards

Card,Deck,Price,Gives cards
Rope,common,2.5,
Debt,common,-1,
Air,common,,
Spice,ilicit,2,
Fuel,basic,1,

fuel,basic,2,
Tanker,rebel,"1,200",2 Feul
Pipe,common,3,00,
,purple,free,
"""
    assert faults(sheet.replace("3,00,", "3,00,x")) == {
        "C4": '"2.5" is not a whole number.',
        "C5": "This should be 0 or more, not -1.",
        "C6": 'The cost is missing for "Air".',
        "B7": 'There is no deck "ilicit". Did you mean "illicit"?',
        "C10": '"fuel" is also in row 8, where this is "1" and not "2". '
        "Rename one, or make them agree.",
        "C11": '"1,200" could be 1.2 or 1200. Write only digits.',
        "D11": 'There is no card of goods "Feul". Did you mean "Fuel"?',
        "E12": "This row has more cells than there are headings. "
        'Put "quotes" round a value that holds a comma or a semicolon.',
        "A13": "The name is missing.",
        "B13": 'There is no deck "purple". Choose common, illicit, rebel or basic.',
        "C13": '"free" is not a number.',
    }


def test_a_fault_names_its_sheet_row_and_column():
    book = xlsx(Notes=[("Hello",)], Market=[(), (None, "Name", "Deck", "Cost"), (None, "A", "red")])
    with refused(saying='Sheet "Market", row 3, column D (Cost): The cost is missing'):
        read(book)


@pytest.mark.parametrize("typed", ["3.000", "3k", "3-4", "1e999", "NaN", "3 4", "½", "-", "=B2*2"])
def test_a_cost_is_never_guessed(typed):
    assert list(faults(f"name;deck;cost\nRope;common;{typed}")) == ["C2"]


@pytest.mark.parametrize("file", ["faulty.xlsx", "faulty.ods"])
def test_errors_dates_and_fractions_in_a_workbook(file):
    found = faults((SAVED / file).read_bytes())
    assert list(found) == ["C2", "C3", "C4"]
    assert "#DIV/0!" in found["C2"]
    assert "date" in found["C3"]


def test_a_formula_without_a_value_is_not_taken_for_a_blank():
    headings = ("Name", "Deck", "Cost", "Copies")
    formula = '<table:table-cell table:formula="of:=1+1"/>'
    rows = (ods_cells(*headings), ods_cells("Rope", "common", 1) + formula)
    for book in (
        xlsx(Cards=[headings, ("Rope", "common", 1, "=1+1")]),
        ods(ods_rows(*rows)),
    ):
        assert "formula has no value" in faults(book)["D2"]


def test_a_misspelt_missing_or_doubled_heading():
    assert faults("Name,Dekc,Cost,cost\nRope,common,x,1") == {
        "B1": 'There is no column "Dekc". Did you mean "Deck"?',
        "D1": 'Column C is headed "cost" too. Rename one.',
        "C2": '"x" is not a number.',
    }
    assert faults("Name,Cost\nRope,1") == {"1": 'No column is headed "Deck".'}
    assert list(faults("Deck,Cost,Gives cards\nred,1,Fuel")) == ["1"]
    assert "No row has the headings" in faults("Rope,common,1")["1"]
    assert 'Did you mean "Copies"?' in read("Name,Deck,Cost,Copys\nRope,red,1,2").warnings[0]


def test_a_card_that_is_also_on_an_old_sheet_is_not_doubled():
    rows = [("Name", "Deck", "Cost"), ("Rope", "common", 1)]
    assert 'also in row 2 of "Cards"' in faults(xlsx(Cards=rows, Backup=rows))["A2"]


def test_faults_in_the_other_sheets():
    crew = [
        ("Name", "Mental", "Smuggling", "Post", "Ship"),
        ("Ann", "yq", "g", "director"),
        ("Bo", "y", "g", "Director of Logistics", "Late Arival"),
    ]
    rulings = [(), (), (), ("Setting", "Value"), ("Round upp", "yes"), ("Actions each", 0)]
    found = faults(xlsx(Crew=crew, Rulings=rulings))
    assert list(found) == ["B2", "D3", "E3", "A5", "B6"]
    assert found["D3"] == '"Ann" holds this post already.'
    assert 'Did you mean "Late Arrival"?' in found["E3"]
    assert 'Did you mean "Round up"?' in found["A5"]


@pytest.mark.parametrize(
    ("content", "saying"),
    [
        (b"", "empty"),
        (b"name,deck,cost\n", "nothing under the headings"),
        (b"name,deck,cost\n~~Rope~~,red,1", "but hidden or struck-out rows"),
        (b"\xd0\xcf\x11\xe0rest", "old .xls"),
        (b"{\\rtf1 name", "rich text"),
        (b"\x01\x02\x00\x00\x00\x00", "not a spreadsheet"),
        (zipped({"Index/Document.iwa": "x"}), "not an xlsx or ods"),
        (zipped({"xl/workbook.xml": "<"}), "damaged"),
        (xlsx(Cards=[("Name",)])[:-40], "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_sheet_is_named(content, saying):
    with refused(saying=saying):
        read(content)


CELLS = [
    "",
    "1",
    "-1",
    "0",
    "x",
    "yes",
    "common",
    "basic",
    "contract",
    "low",
    "gm",
    "2 x",
    "!",
    "y",
]


@given(st.sampled_from(LISTS), st.data())
def test_any_cells_are_read_or_refused_but_never_dropped(tab, data):
    row = st.lists(st.sampled_from(CELLS), min_size=len(tab.columns), max_size=len(tab.columns))
    rows = data.draw(st.lists(row, min_size=1, max_size=3))
    with suppress(Refusal):
        reading = read(text([[column.heading for column in tab.columns], *rows]))
        listed = reading.pack
        for key in tab.path:
            listed = getattr(listed, key)
        assert len(listed) + len(reading.warnings) >= sum(map(any, rows))
