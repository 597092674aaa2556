"""What is read is what the spreadsheet shows, or the GM is told of the difference."""

import pytest
from openpyxl.worksheet.filters import AutoFilter
from openpyxl.worksheet.table import Table

from tests.sheets.making import (
    CARDS,
    CASES,
    HEADINGS,
    SAVED,
    cards,
    faults,
    ods,
    ods_cells,
    ods_rows,
    read,
    saved,
    text,
    unzipped,
    workbook,
    zipped,
)


@pytest.mark.parametrize("file", ["marked.xlsx", "marked.ods"])
def test_what_is_hidden_struck_out_merged_or_formatted(file):
    content = (SAVED / file).read_bytes()
    reading = read(content)
    assert cards(content) == [
        ("Rope", "common", 1, 2),  # merged over two rows, and dearer in a hidden column
        ("007", "illicit", 3, 1),  # the number 7
        ("Free Lunch", "rebel", 0, 1),  # in a closed group, with a formula for its cost
        ("Fuel", "basic", 1, 1),
    ]
    assert (reading.pack.card["007"].text, [*reading.pack.world]) == ("50%", ["near", "far"])
    assert reading.warnings == (
        'Sheet "Cut ideas": This sheet is not read: it is hidden.',
        'Sheet "Cards", row 1, column E: The column "Copies" is hidden, but is read.',
        'Sheet "Cards", row 1, column C: The column "Cost" is not read: column D gives the cost.',
        'Sheet "Cards", row 1, column G: The column "Notes" is not read.',
        'Sheet "Cards": What is hidden is not read: row 5.',
        'Sheet "Cards": What a filter or a closed group hides is still read: row 9.',
        'Sheet "Cards", row 2: This row is one merged cell, so it is not read.',
        'Sheet "Cards", row 6: This row is struck out, so it is not read.',
        'Sheet "Cards", row 7: This row is struck out, so it is not read.',
        'Sheet "Worlds": What a filter or a closed group hides is still read: row 3.',
    )


@pytest.mark.parametrize("file", ["marked-faulty.xlsx", "marked-faulty.ods"])
def test_a_value_that_is_not_as_it_is_shown_is_refused(file):
    assert faults((SAVED / file).read_bytes()) == {
        "C2": '"100%" is not a number.',
        "C3": "This is struck out. Delete it, or strike out the name as well.",
        "C4": "Some of this is struck out. Delete what no longer holds.",
        "D5": "This formula gives the error #N/A.",
        "A6": "Some of this is struck out. Delete what no longer holds.",
    }


def test_a_formula_that_was_saved_as_0_without_being_worked_out():
    content = (CASES / "uncalculated-formula.xlsx").read_bytes()
    assert "formula has no value" in faults(content)["C3"]
    parts = unzipped(content)
    sheet = "xl/worksheets/sheet1.xml"
    parts[sheet] = parts[sheet].replace(b"</f><v>0<", b"</f><v>6<")
    assert cards(zipped(parts))[1] == ("Net", "common", 6, 2)
    cell = '<table:table-cell table:formula="of:=2*3" office:value-type="float" office:value="0"/>'
    book = ods(ods_rows(ods_cells(*HEADINGS), ods_cells("Net", "common") + cell))
    assert "formula has no value" in faults(book)["C2"]


def test_a_card_that_is_merged_over_two_rows_is_one_card():
    assert cards((CASES / "merged-card.xlsx").read_bytes()) == [("Rope", "common", 1, 2)]


@pytest.mark.parametrize(("merged", "copies"), [("A", 5), ("ABC", 5), ("AD", 2), ("ABCD", 2)])
def test_merged_copies_count_once_and_others_add_up(merged, copies):
    book = workbook(Cards=[HEADINGS, ("Rope", "common", 1, 2), ("Rope", "common", 1, 3)])
    for letter in merged:
        book["Cards"].merge_cells(f"{letter}2:{letter}3")
    assert cards(saved(book)) == [("Rope", "common", 1, copies)]


def test_a_value_under_a_merged_cell_is_not_read():
    parts = unzipped(saved(workbook(Cards=[HEADINGS, ("Rope", "common", 1, 9)])))
    merge = b'</sheetData><mergeCells><mergeCell ref="C2:D2"/></mergeCells>'
    content = zipped({name: part.replace(b"</sheetData>", merge) for name, part in parts.items()})
    assert cards(content) == [("Rope", "common", 1, 1)]
    assert "column D (Copies): The cell to the left is merged" in read(content).warnings[0]


@pytest.mark.parametrize("filtered", [True, False])
def test_a_tables_filter_drops_no_card(filtered):
    book = workbook(Cards=[HEADINGS, *CARDS])
    table = Table(displayName="Cards", ref="A1:D6", autoFilter=AutoFilter(ref="A1:D6"))
    if filtered:
        table.autoFilter.add_filter_column(1, ["common", "illicit", "rebel"])
        table._initialise_columns()
    book["Cards"].add_table(table)
    book["Cards"].row_dimensions[6].hidden = True
    assert cards(saved(book)) == (CARDS if filtered else CARDS[:-1])


def test_old_headings_in_a_hidden_row_do_not_count():
    book = workbook(Cards=[("name", "deck", "copies", "cost"), HEADINGS, *CARDS])
    book["Cards"].row_dimensions[1].hidden = True
    assert cards(saved(book)) == CARDS


def test_a_row_that_is_struck_out_in_a_chat():
    assert cards(text([HEADINGS, *CARDS, ("~~Net~~", "common", 1, 1)], " | ")) == CARDS


@pytest.mark.parametrize("error", ["#REF!", "#NAME?", "#NV", "#N/D", "#¡VALOR!", "Err:502"])
def test_an_error_value_is_no_text(error):
    found = faults(f"name,deck,cost,text\nRope,common,1,{error}")
    assert found == {"D2": f"This formula gives the error {error}."}


def test_a_strict_open_xml_workbook():
    parts = unzipped((SAVED / "messy.xlsx").read_bytes())
    for old, new in {
        "schemas.openxmlformats.org/spreadsheetml/2006/": "purl.oclc.org/ooxml/spreadsheetml/",
        "schemas.openxmlformats.org/officeDocument/2006/": "purl.oclc.org/ooxml/officeDocument/",
        "<workbook ": '<workbook conformance="strict" ',
    }.items():
        parts = {name: part.replace(old.encode(), new.encode()) for name, part in parts.items()}
    assert cards(zipped(parts)) == CARDS


def test_a_workbook_whose_cells_name_styles_that_it_lacks():
    parts = unzipped((SAVED / "messy.xlsx").read_bytes())
    del parts["xl/styles.xml"]
    assert cards(zipped(parts)) == CARDS
