"""A sheet's cells as text, whichever kind of file held them."""

import re
import unicodedata
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from haulage.core.refusal import Refusal
from haulage.core.schema import LONGEST_TEXT

MOST_CELLS = 500_000
MOST_SHEETS = 100
LONGEST_LIST = 8 * LONGEST_TEXT  # room for the most changes, each with the longest names
BLANKS_TO_A_CELL = 20  # Formatted blanks are cheap to pass over, and a sheet may have many.

ERROR = re.compile(r"#(N/[AD]|NV|GETTING_DATA|[¡¿]?[A-Z/0]{3,12}[!?])|Err:\d{3}")
UNSEEN = str.maketrans({"\u00a0": " ", "\u202f": " ", "\u200b": None, "\ufeff": None, "\r": None})


@dataclass(frozen=True)
class Unreadable:
    """A cell that holds no text or number. That matters only in a column that is read."""

    reason: str
    text: str = ""  # if it is too long for anything but a list


TOO_LONG = f"This is longer than {LONGEST_TEXT:,} characters."
NO_VALUE = Unreadable(
    "This formula has no value. Type the value, or have a spreadsheet recalculate the file "
    "(Ctrl+Shift+F9 in LibreOffice) and save it."
)
PARTLY_STRUCK = Unreadable("Some of this is struck out. Delete what no longer holds.")
A_DATE = Unreadable(
    "The spreadsheet took this for a date or a time. Format it as text, and retype it."
)

Cell = str | Unreadable
Row = dict[int, Cell]


@dataclass
class Allowance:
    """How many more cells a file may have. A few bytes can describe a billion."""

    left: float = MOST_CELLS

    def spend(self, cells: float = 1) -> None:
        self.left -= cells
        if self.left < 0:
            raise Refusal(f"This has more cells than the limit of {MOST_CELLS:,}.")

    def pass_over(self, blanks: int) -> None:
        self.spend(blanks / BLANKS_TO_A_CELL)

    def span(self, first: int, last: int) -> range:
        """The rows or columns from `first` to `last`, paid for as blanks."""
        self.pass_over(max(0, last + 1 - first))
        return range(first, last + 1)


class Merged(NamedTuple):
    """The extent of a merged cell."""

    top: int
    right: int


@dataclass
class Grid:
    """A sheet's filled cells, and how they are shown. Rows and columns count from 1."""

    name: str
    hidden: bool = False
    rows: dict[int, Row] = field(default_factory=dict)
    widths: dict[int, int] = field(default_factory=dict)  # in a text file: each row's fields
    hidden_columns: set[int] = field(default_factory=set)
    hidden_rows: set[int] = field(default_factory=set)  # by hand
    folded_rows: set[int] = field(default_factory=set)  # hidden by a filter, or in a closed group
    struck: set[tuple[int, int]] = field(default_factory=set)  # each a row and a column
    merged: dict[tuple[int, int], Merged] = field(default_factory=dict)

    def put(self, row: int, column: int, value: Cell | float, struck: bool = False) -> None:
        if cell := _cell(value):
            self.rows.setdefault(row, {})[column] = cell
            if struck:
                self.struck.add((row, column))

    def hide_row(self, row: int, folded: bool) -> None:
        (self.folded_rows if folded else self.hidden_rows).add(row)

    def merge(self, top: int, left: int, bottom: int, right: int, allowance: Allowance) -> None:
        """Show a merged cell in each of its rows, and drop any values that it covers."""
        cell, struck = self.rows.get(top, {}).get(left), (top, left) in self.struck
        for row in filter(self.rows.__contains__, allowance.span(top, bottom)):
            for column in allowance.span(left, right):
                self.rows[row].pop(column, None)
            if cell:
                self.put(row, left, cell, struck)
                self.merged[row, left] = Merged(top, right)
            elif not self.rows[row]:
                del self.rows[row]


def error_cell(code: str) -> Unreadable:
    return Unreadable(f"This formula gives the error {code}.")


def percentage(number: float) -> str:
    return f"{100 * number:.15g}%"


@lru_cache(maxsize=1024, typed=True)  # A workbook stores a text once, however many cells show it.
def _cell(value: Cell | float) -> Cell:
    if isinstance(value, Unreadable):
        return value
    if isinstance(value, bool):
        return str(value).upper()
    if not isinstance(value, str):
        return f"{value:.15g}"  # as a spreadsheet shows it, without a formula's rounding error
    if len(value.strip()) > LONGEST_LIST:
        return Unreadable(TOO_LONG)
    text = unicodedata.normalize("NFC", value.translate(UNSEEN)).strip()
    if len(value.strip()) > LONGEST_TEXT:
        return Unreadable(TOO_LONG, text)
    return error_cell(text) if ERROR.fullmatch(text) else text
