"""Whatever is wrong in a sheet is named by its sheet and cell, and never by a path in the pack."""

import re
from io import BytesIO

import pytest
from openpyxl import load_workbook

from haulage.sheets import FaultySheet, read_sheets
from haulage.sheets.settings import BY_NAME
from haulage.sheets.tabs import LISTS
from haulage.sheets.workbook import write_workbook
from haulage.talathen.pack import Pack
from tests.sheets.making import faults, text, xlsx
from tests.sheets.test_workbook import ODD

PATH = re.compile(r"\[\d+\]|\b[a-z]+[._][a-z]+|^[a-z]+: |brackets|Input should")
WRONG = ["", "-1", "1001", "?", "gm", "-1 007", "a\x9c", "x" * 81, "income by 0"]


CREW = [ODD.written()["start"]["characters"][0] | {"player": "Ann", "ship": "Tug"}]
BASE = Pack.read(
    ODD.written()
    | {
        "name": "Odd",
        "about": "",
        "worlds": [{"name": name, "risk": "low", "boxes": {}} for name in ("Hub", "Rim")],
        "despair": [{"name": "Lost", "fate": "captured", "effect": {"cards": {"007": 1}}}],
        "start": ODD.written()["start"]
        | {"characters": CREW, "ships": [{"name": "Tug", "hold": 1}]},
    }
)


@pytest.fixture(scope="module")
def template():
    book = load_workbook(BytesIO(write_workbook(BASE)))
    return {s.title: [["" if v is None else v for v in row] for row in s.values] for s in book}


def refused_at(title, rows):
    """The places of a sheet's faults. Any other refusal, which has no places, fails the test."""
    found = []
    try:
        read_sheets(text(rows, "\t").encode(), title, BASE)
    except FaultySheet as refusal:
        found = refusal.faults
    assert [fault.text for fault in found if PATH.search(fault.text)] == []
    return {(fault.place.row, fault.place.heading) for fault in found}


@pytest.mark.parametrize("tab", LISTS, ids=lambda tab: tab.title)
def test_a_fault_that_is_planted_in_any_column(tab, template):
    headings, *rows, last = template[tab.title]
    for at, heading in enumerate(headings):
        sheets = ([headings, *rows, [*last[:at], wrong, *last[at + 1 :]]] for wrong in WRONG)
        found = {place for sheet in sheets for place in refused_at(tab.title, sheet)}
        assert (len(rows) + 2, heading) in found


def test_a_fault_that_is_planted_in_any_setting():
    for setting in BY_NAME.values():
        sheets = ([("Setting", "Value"), (setting.heading, wrong)] for wrong in WRONG)
        assert {place for sheet in sheets for place in refused_at("Settings", sheet)} == {
            (2, "Value")
        }


@pytest.mark.parametrize(
    ("sheet", "saying"),
    [
        ({"Players": [("Name",), ("Bo",)]}, 'drops the player "Ann", which is needed for "Zed"'),
        ({"Ships": [("Name", "Hold")]}, 'drops the ship "Tug", which is needed for "Zed"'),
        ({"Common": [("Name", "Cost"), ("Rope", 1)]}, 'goods "007", which is needed for "Lost"'),
    ],
)
def test_a_sheet_that_clashes_with_the_rest_of_the_pack(sheet, saying):
    assert saying in faults(xlsx(**sheet), BASE)[""]


def test_a_ruling_that_the_crew_breaks_is_named_by_its_cell():
    found = faults("Setting,Value\nRound up,yes\nSeveral posts,no", BASE)
    assert found == {"B3": "Zed holds more than one post (rule T10)."}
