"""The rows under a sheet's headings, each read into values. None is dropped without a word."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from haulage.core.refusal import Refusal
from haulage.core.words import quoted
from haulage.sheets.columns import NAME, TEXT, Column
from haulage.sheets.faults import Place, Report
from haulage.sheets.grid import Cell, Row, Unreadable
from haulage.sheets.headings import Layout
from haulage.sheets.tabs import CARDS, DECK
from haulage.sheets.values import folded
from haulage.talathen.keys import key_of

TOTALS = ("total", "totals", "sum", "subtotal", "grand total")
DIGIT = re.compile(r"\d")
DASHES = ("-", "–", "—")


@dataclass
class Entry:
    """One row. A column that is `faulty` has been reported, and has no value."""

    layout: Layout
    row: int
    values: dict[Column, Any] = field(default_factory=dict)
    faulty: set[Column] = field(default_factory=set)

    @property
    def name(self) -> str:
        return str(self.values.get(self.layout.tab.columns[0], ""))

    @property
    def key(self) -> str:
        return key_of(self.name)

    def place(self, column: Column | None) -> Place:
        return self.layout.place(self.row, column)


def read_rows(layout: Layout, report: Report) -> Iterator[Entry]:
    grid, headings = layout.grid, layout.grid.rows[layout.row]
    unheaded = set(headings)
    for row, cells in grid.rows.items():
        if row <= layout.row:
            continue
        if reason := _reason_to_skip(layout, cells):
            report.warn(Place(grid.name, row), f"This row {reason}, so it is not read.")
        elif max(cells) > grid.widths.get(layout.row, max(cells)):
            report.fault(
                Place(grid.name, row, max(cells)),
                "This row has more cells than there are headings. "
                'Put "quotes" round a value that holds a comma or a semicolon.',
            )
        else:
            for at in cells.keys() - unheaded:
                unheaded.add(at)
                report.warn(
                    Place(grid.name, row, at), "This column has no heading, so it is not read."
                )
            yield _read_row(layout, row, report)


def read_cell(column: Column, cell: Cell) -> Any:
    if isinstance(cell, Unreadable):
        raise Refusal(cell.reason)
    return column.form.read(cell)


def _read_row(layout: Layout, row: int, report: Report) -> Entry:
    entry = Entry(layout, row, dict(layout.implied), set(layout.missing))
    cells = layout.grid.rows[row]
    for column, at in layout.columns.items():
        cell = cells.get(at)
        try:
            if cell is not None and (cell not in DASHES or column.required or column.form is TEXT):
                entry.values[column] = read_cell(column, cell)
            elif column.required and (layout.tab.model or column.form is NAME):
                whose = f" for {quoted(entry.name)}" if entry.name else ""
                raise Refusal(f"The {column.heading.lower()} is missing{whose}.")
        except Refusal as refusal:
            entry.faulty.add(column)
            report.fault(entry.place(column), refusal.reason)
        if layout.grid.widths and isinstance(cell, str) and _hides_rows(cell, len(layout.columns)):
            advice = "If those are rows of their own, look for a stray quotation mark."
            report.warn(entry.place(column), f"This cell runs over several lines. {advice}")
    return entry


def _hides_rows(cell: str, columns: int) -> bool:
    _, _, later = cell.partition("\n")
    return any(later.count(separator) >= columns - 1 > 0 for separator in ",;\t")


def _reason_to_skip(layout: Layout, cells: Row) -> str | None:
    needed = [cells.get(at) for column, at in layout.columns.items() if column.required]
    headings = layout.grid.rows[layout.row]
    first = str(cells[min(cells)])
    if not any(at in cells for at in layout.columns.values()):
        return "has nothing in the columns that are read"
    if len(needed) > 1 and all(
        folded(str(cells.get(at))) == folded(str(headings[at])) for at in layout.columns.values()
    ):
        return "repeats the headings"
    if None in needed and folded(first) in TOTALS and not _has_choice(layout, cells):
        return "is a total"
    if None in needed and len(cells) == 1 and first.startswith(("#", "//")):
        return "is a comment"
    if layout.tab is CARDS and _only_labels(layout, cells):
        return "has no name, deck or number"
    return None


def _only_labels(layout: Layout, cells: Row) -> bool:
    """Whether a row holds only labels, such as units under the headings."""
    named = any(layout.columns.get(column) in cells for column in (CARDS.columns[0], DECK))
    return not named and all(isinstance(c, str) and not DIGIT.search(c) for c in cells.values())


def _has_choice(layout: Layout, cells: Row) -> bool:
    """Whether a row has a choice such as a deck, which makes even "Total" a card."""
    chosen = (cells.get(at) for column, at in layout.columns.items() if column.form.choices)
    return any(cell and folded(str(cell)) not in TOTALS for cell in chosen)
