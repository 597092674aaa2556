"""Rows that are merged into a pack change what they mention, and nothing else."""

from io import BytesIO

import pytest
from openpyxl import load_workbook

from haulage.sheets import FaultySheet, read_sheets
from haulage.sheets.workbook import write_workbook
from haulage.talathen.pack import Pack
from tests.sheets.making import saved
from tests.talathen.campaigns import CARDS, PACK, card

LOAN = card(
    "Loan",
    kind="contract",
    term=2,
    text="Cheap!",
    asks={"cards": {"Fuel": 1}},
    effect={"ship": {"name": "Tug", "hold": 0}, "does": ["income by +1"]},
    signing={"credits": 6, "gm": "Smile."},
)
BASE = Pack.read(PACK | {"cards": [*CARDS, LOAN], "start": {"manufacturing": {"Fuel": 2}}})


def merged(cells):
    content = cells.encode() if isinstance(cells, str) else cells
    return read_sheets(content, "Pasted cells", BASE, merge=True)


def but(part, name, **changes):
    items = [i | changes if i["name"] == name else i for i in BASE.written()[part]]
    return Pack.read(BASE.written() | {part: items}).written()


@pytest.mark.parametrize(
    ("cells", "part", "name", "changes"),
    [
        ("Name\tCost\nloan\t7", "cards", "Loan", {"cost": 7}),
        ("Name,Copies\nRope,0\nTotal,0", "cards", "Rope", {"copies": 0}),
        ("Name,Text,Asks cards\nLoan,-,-", "cards", "Loan", {"text": "", "asks": None}),
        ("Name,Does,Ship name\nLoan,none,-", "cards", "Loan", {"effect": None}),
        (
            "Name,Does\nGrant,cost of Loan by -1; risk of Scoria by -1",
            "cards",
            "Grant",
            {"effect": {"credits": 3, "does": ["cost of Loan by -1", "risk of Scoria by -1"]}},
        ),
        ("Name,Open\nVarn,no", "worlds", "Varn", {"open": False}),
        ("Name,Risk\nVarn,high", "worlds", "Varn", {"risk": "high"}),
        ("Name,Common\nKronos,2", "diplomatic_worlds", "Kronos", {"boxes": {"common": 2}}),
        ("Name,Text\nwounded,Ouch", "despair", "wounded", {"text": "Ouch"}),
    ],
)
def test_a_row_changes_only_what_it_mentions(cells, part, name, changes):
    assert merged(cells).pack.written() == but(part, name, **changes)


def test_a_blank_keeps_a_value_and_says_so():
    reading = merged("Name,Cost,Text,Copies\nLoan,,,\nCodes,5,,")
    assert reading.pack.written() == but("cards", "Codes", cost=5)
    [warning] = reading.warnings
    assert 'row 2, column C (Text): A blank leaves this as it was for "Loan"' in warning


def test_in_the_whole_workbook_a_blank_clears_and_a_deleted_row_stays():
    book = load_workbook(BytesIO(write_workbook(BASE)))
    book["Cards"].cell(len(BASE.cards) + 1, 6).value = None
    book["Cards"].delete_rows(2)
    assert merged(saved(book)).pack.written() == but("cards", "Loan", text="")


@pytest.mark.parametrize(("cell", "made"), [("", {"fuel": 2}), ("3", {"fuel": 3}), ("-", {})])
def test_what_a_campaign_starts_with_is_merged_in_the_same_way(cell, made):
    assert merged(f"Name,Starting manufacturing\nFuel,{cell}").pack.start.manufacturing == made


def test_a_new_card_is_added_and_a_likely_slip_is_pointed_out():
    reading = merged("Name,Deck,Cost\nChartr,rebel,2")
    assert reading.pack.cards[:-1] == BASE.cards
    assert reading.warnings[0].endswith('"Chartr" is added as new. Did you mean "Charter"?')


@pytest.mark.parametrize(
    ("cells", "saying"),
    [
        ("Name,Cost\nChartr,2", 'A (Name): "Chartr" is new, so it needs its deck. Did you mean'),
        ("Name,Cost\nRope+,2", 'differs only in punctuation from "Rope"'),
        ("Name,Cost\nRope,-", 'B (Cost): "-" is not a number'),
        ("Name,Kind\nGrant,asset", "(Gives credits): The changes of an asset last"),
    ],
)
def test_a_row_that_cannot_be_merged_says_why(cells, saying):
    with pytest.raises(FaultySheet) as refusal:
        merged(cells)
    [fault] = refusal.value.faults
    assert saying in str(fault)
