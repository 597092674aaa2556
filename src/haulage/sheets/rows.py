"""The rows under a sheet's headings, each read into values. None is dropped without a word."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from haulage.core.refusal import Refusal
from haulage.core.words import quoted, some_of
from haulage.sheets.columns import CHANGES, NAME, TEXT, Column
from haulage.sheets.faults import Place, Report
from haulage.sheets.grid import Cell, Grid, Row, Unreadable
from haulage.sheets.headings import Layout
from haulage.sheets.tabs import CARDS, COPIES, COST, DECK, HOLD, KIND, MODEL
from haulage.sheets.values import DASHES, NOTHING, folded
from haulage.talathen.cards import Kind
from haulage.talathen.keys import key_of

TOTALS = ("total", "totals", "sum", "subtotal", "grand total")
DIGIT = re.compile(r"\d")
COMMENT = re.compile(r"#(?!\d)|//")
SURE_COMMENT = re.compile(r"#+ |//")
MOST_ROWS_NAMED = 10


@dataclass
class Entry:
    """One row. A column that is `faulty` has been reported, and has no value."""

    layout: Layout
    row: int
    values: dict[Column, Any] = field(default_factory=dict)
    faulty: set[Column] = field(default_factory=set)
    cleared: set[Column] = field(default_factory=set)  # those that hold a dash

    @property
    def name(self) -> str:
        return str(self.values.get(self.layout.tab.columns[0], ""))

    @property
    def key(self) -> str:
        return key_of(self.name)

    @property
    def lacking(self) -> list[Column]:
        """The columns that a new item needs, and that this row leaves blank."""
        given = {*self.values, *self.faulty}
        return [c for c in self.layout.tab.required if c not in given and not self.does_without(c)]

    def does_without(self, column: Column) -> bool:
        if column is COST:
            return self.values.get(KIND) == Kind.EVENT
        return column is HOLD and MODEL in self.values

    def place(self, column: Column | None) -> Place:
        return self.layout.place(self.row, column)

    def row_of(self, other: "Entry") -> str:
        """Where another entry stands, as seen from this one."""
        sheet = "" if other.layout is self.layout else f" of {quoted(other.layout.grid.name)}"
        return f"row {other.row}{sheet}"


def read_rows(layout: Layout, report: Report) -> Iterator[Entry]:
    grid, name_at = layout.grid, layout.columns.get(layout.tab.columns[0])
    seen: set[tuple[int, int]] = set()  # cells, of which a merged one stands in several rows
    for row in _rows_to_read(layout, report):
        starts = {
            at: _start(grid, row, at) for at in layout.columns.values() if at in grid.rows[row]
        }
        own = {at for at, start in starts.items() if start not in seen}
        seen.update(starts.values())
        continued = name_at in starts.keys() - own
        if own or not continued:
            entry = _read_row(layout, row, report)
            if continued and layout.tab is CARDS and layout.columns.get(COPIES) not in own:
                entry.values[COPIES] = 0  # They were counted in the card's first row.
            yield entry


def _start(grid: Grid, row: int, at: int) -> tuple[int, int]:
    merged = grid.merged.get((row, at))
    return merged.top if merged else row, at


def _rows_to_read(layout: Layout, report: Report) -> Iterator[int]:
    grid = layout.grid
    rows = [row for row in grid.rows if row > layout.row]
    for hidden, text in (
        (grid.hidden_rows, "What is hidden is not read"),
        (grid.folded_rows, "What a filter or a closed group hides is still read"),
    ):
        if numbers := [str(row) for row in rows if row in hidden]:
            which = f"{'rows' if numbers[1:] else 'row'} {some_of(numbers, MOST_ROWS_NAMED)}"
            report.warn(Place(grid.name), f"{text}: {which}.")
    unheaded = set(grid.rows[layout.row])
    for row in (row for row in rows if row not in grid.hidden_rows):
        cells = grid.rows[row]
        if reason := _reason_to_skip(layout, row):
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
            yield row


def read_cell(column: Column, cell: Cell) -> Any:
    if not isinstance(cell, Unreadable):
        return column.form.read(cell)
    if column.form is CHANGES and cell.text:
        return column.form.read(cell.text)
    raise Refusal(cell.reason)


def _read_row(layout: Layout, row: int, report: Report) -> Entry:
    entry = Entry(layout, row, dict(layout.implied), set(layout.missing))
    cells = layout.grid.rows[row]
    # Whether a row needs a cost or a hold depends on its other cells.
    for column, at in sorted(layout.columns.items(), key=lambda each: each[0] in (COST, HOLD)):
        cell = cells.get(at)
        try:
            if (row, at) in layout.grid.struck:
                raise Refusal("This is struck out. Delete it, or strike out the name as well.")
            if cell is None:
                _allow_blank(entry, column)
            elif _says_nothing(entry, column, cell):
                entry.cleared.add(column)
            else:
                entry.values[column] = read_cell(column, cell)
        except Refusal as refusal:
            entry.faulty.add(column)
            report.fault(entry.place(column), refusal.reason)
        if layout.grid.widths and column.form is not CHANGES and _hides_rows(cell, layout):
            advice = "If those are rows of their own, look for a stray quotation mark."
            report.warn(entry.place(column), f"This cell runs over several lines. {advice}")
        for covered in _covered(layout, row, at):
            text = "The cell to the left is merged over this one, which is read as blank."
            report.warn(entry.place(covered), text)
    return entry


def _allow_blank(entry: Entry, column: Column) -> None:
    layout = entry.layout
    if column.form is not NAME and (layout.existing is not None or not layout.tab.model):
        return
    if column.required and not entry.does_without(column):
        whose = f" for {quoted(entry.name)}" if entry.name else ""
        raise Refusal(f"The {column.heading.lower()} is missing{whose}.")


def _says_nothing(entry: Entry, column: Column, cell: Cell) -> bool:
    """Whether a cell is a dash or the like, in a column that may go without a value."""
    layout = entry.layout
    if column.form is CHANGES or entry.does_without(column):
        return str(cell).casefold() in NOTHING
    is_text = column.form is TEXT and (layout.existing is None or layout.is_whole)
    return cell in DASHES and not (column.required or is_text)


def _covered(layout: Layout, row: int, at: int) -> list[Column]:
    """The other columns that a cell is merged over."""
    merged = layout.grid.merged.get((row, at))
    return [
        column for column, other in layout.columns.items() if merged and at < other <= merged.right
    ]


def _hides_rows(cell: Cell | None, layout: Layout) -> bool:
    later, columns = cell.partition("\n")[2] if isinstance(cell, str) else "", len(layout.columns)
    return any(later.count(separator) >= columns - 1 > 0 for separator in ",;\t")


def _reason_to_skip(layout: Layout, row: int) -> str | None:
    cells = layout.grid.rows[row]
    needed = [cells.get(at) for column, at in layout.columns.items() if column.required]
    headings = layout.grid.rows[layout.row]
    first = str(cells[min(cells)])
    if not any(at in cells for at in layout.columns.values()):
        return "has nothing in the columns that are read"
    if (row, layout.columns.get(layout.tab.columns[0])) in layout.grid.struck:
        return "is struck out"
    if len(cells) == 1 and None in needed and _covered(layout, row, min(cells)):
        return "is one merged cell"
    if (len(needed) > 1 or layout.existing is not None) and all(
        folded(str(cells.get(at))) == folded(str(headings[at])) for at in layout.columns.values()
    ):
        return "repeats the headings"
    lacks = None in needed or (layout.existing is not None and key_of(first) not in layout.existing)
    if lacks and folded(first) in TOTALS and not _has_choice(layout, cells):
        return "is a total"
    if _is_comment(layout, cells):
        return "is a comment"
    if layout.tab is CARDS and _only_labels(layout, cells):
        return "has no name, deck or number"
    return None


def _is_comment(layout: Layout, cells: Row) -> bool:
    """Whether a row is a comment, which commas may have split. A card may be called "#1 Fan"."""
    at = min(cells)
    first = str(cells[at])
    if layout.grid.widths and at in layout.columns.values() and SURE_COMMENT.match(first):
        return True
    if len(cells) == 1:
        return first.startswith(("#", "//")) and len(layout.tab.required) > 1
    others = [column for column in layout.tab.required[1:] if column in layout.columns]
    return bool(COMMENT.match(first) and others) and not any(
        column.form.reads(cells.get(layout.columns[column])) for column in others
    )


def _only_labels(layout: Layout, cells: Row) -> bool:
    """Whether a row holds only labels, such as units under the headings."""
    named = any(layout.columns.get(column) in cells for column in (CARDS.columns[0], DECK))
    return not named and all(isinstance(c, str) and not DIGIT.search(c) for c in cells.values())


def _has_choice(layout: Layout, cells: Row) -> bool:
    """Whether a row has a choice such as a deck, which makes even "Total" a card."""
    chosen = (cells.get(at) for column, at in layout.columns.items() if column.form.choices)
    return any(cell and folded(str(cell)) not in TOTALS for cell in chosen)
