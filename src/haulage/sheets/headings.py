"""Finding what a sheet is: its row of headings, and which column each one names."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice

from haulage.core.refusal import Refusal
from haulage.core.schema import LONGEST_NAME
from haulage.core.words import closest, listed, quoted
from haulage.sheets.columns import Column, Tab
from haulage.sheets.faults import Place, Report
from haulage.sheets.grid import Cell, Grid, Row
from haulage.sheets.settings import ROWS
from haulage.sheets.tabs import CARDS, DECK, KIND, LISTS
from haulage.sheets.values import folded

ROWS_SEARCHED = 50
MOST_HEADINGS = 200

TABS = (*LISTS, *ROWS)
KNOWN = {heading for tab in TABS for column in tab.columns for heading in column.headings}
UNIT = re.compile(r"\(.*\)|\[.*\]")


@dataclass
class Layout:
    tab: Tab
    grid: Grid
    row: int
    columns: dict[Column, int] = field(default_factory=dict)
    implied: dict[Column, str] = field(default_factory=dict)  # by the sheet's title

    @property
    def missing(self) -> list[Column]:
        return [c for c in self.tab.required if c not in self.columns and c not in self.implied]

    @property
    def spare(self) -> dict[int, str]:
        """The headings that name no column."""
        used = set(self.columns.values())
        cells = self.grid.rows[self.row].items()
        return {at: cell for at, cell in cells if at not in used and isinstance(cell, str)}

    def place(self, row: int, column: Column | None) -> Place:
        if column is None:
            return Place(self.grid.name, row)
        return Place(self.grid.name, row, self.columns.get(column), column.heading)


def is_heading(cell: Cell) -> bool:
    return _heading(cell) in KNOWN


def find_layout(grid: Grid) -> Layout | None:
    """The best fit among the first rows, even if it lacks a column."""
    titled = [tab for tab in TABS if tab.goes_by(grid.name)]
    # A list of names alone could be anything, so only a title can say that it is players.
    tabs = titled + [tab for tab in TABS if len(tab.required) > 1]
    rows = {row: _headings(cells) for row, cells in islice(grid.rows.items(), ROWS_SEARCHED)}
    layouts = [_fit(Layout(tab, grid, row), dict(rows[row])) for row in rows for tab in tabs]
    likely = [each for each in layouts if len(each.columns) > (each.tab not in titled)]
    return max(likely, key=lambda each: (not each.missing, len(each.columns)), default=None)


def review(layout: Layout, report: Report) -> None:
    """Report the headings that are missing, doubled or not understood, and the rows above them."""
    sheet, spare = layout.grid.name, layout.spare
    if above := [row for row in layout.grid.rows if row < layout.row]:
        rows = f"rows {above[0]} to {above[-1]} are" if above[1:] else f"row {above[0]} is"
        report.warn(Place(sheet), f"The headings are in row {layout.row}, so {rows} not read.")
    absent = {h: c for c in layout.tab.columns if c not in layout.columns for h in c.headings}
    cells = layout.grid.rows[layout.row]
    taken = {folded(str(cells[at])): (column, at) for column, at in layout.columns.items()}
    unexplained = layout.missing
    for at, text in islice(spare.items(), MOST_HEADINGS):
        place = Place(sheet, layout.row, at)
        meant = absent.get(closest(_heading(text), absent) or "")
        advice = f" Did you mean {quoted(meant.heading)}?" if meant else ""
        if folded(text) in taken:
            first = layout.place(layout.row, taken[folded(text)][0]).letter
            report.fault(place, f"Column {first} is headed {quoted(text)} too. Rename one.")
        elif meant in unexplained:
            unexplained.remove(meant)
            report.fault(place, f"There is no column {quoted(text)}.{advice}")
        else:
            advice = "" if _heading(text) in absent else advice
            report.warn(place, f"The column {quoted(text)} is not read.{advice}")
    if unexplained:
        wanted = listed((quoted(column.heading) for column in unexplained), "or")
        report.fault(Place(sheet, layout.row), f"No column is headed {wanted}.")


def _headings(cells: Row) -> dict[str, int]:
    """A row's headings, each with the column where it first stands."""
    return {_heading(cells[at]): at for at in reversed(list(cells)[:MOST_HEADINGS])}


def _fit(layout: Layout, free: dict[str, int]) -> Layout:
    tab, grid, row = layout.tab, layout.grid, layout.row
    if tab is CARDS and DECK.headings[0] not in free:
        with suppress(Refusal):
            layout.implied[DECK] = DECK.form.read(grid.name)
    for column in tab.columns:
        heading = next((each for each in column.headings if each in free), None)
        if heading is None or column in layout.implied:
            continue
        if column is not KIND or heading == "kind" or _holds_kinds(grid, row, free[heading]):
            layout.columns[column] = free.pop(heading)
    return layout


def _holds_kinds(grid: Grid, headings: int, at: int) -> bool:
    """Whether a column holds kinds of card: a GM's "Type" may be weapons and vehicles."""
    for row, cells in islice(grid.rows.items(), 2 * ROWS_SEARCHED):
        if row > headings and isinstance(cell := cells.get(at), str):
            with suppress(Refusal):
                return bool(KIND.form.read(cell))
    return False


def _heading(cell: Cell) -> str:
    """A heading without its unit: `Cost (cr)` is `cost`."""
    return folded(UNIT.sub("", cell[:LONGEST_NAME])) if isinstance(cell, str) else ""
