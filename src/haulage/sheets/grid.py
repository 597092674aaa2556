"""A sheet's cells as text, whichever kind of file held them."""

import re
import unicodedata
from dataclasses import dataclass, field
from functools import lru_cache

from haulage.core.refusal import Refusal
from haulage.core.schema import LONGEST_TEXT

MOST_CELLS = 500_000
MOST_SHEETS = 100

ERROR = re.compile(r"#(N/A|(NAME|[A-Z/0]{3,12})[!?])|Err:\d{3}")
UNSEEN = str.maketrans({"\u00a0": " ", "\u202f": " ", "\u200b": None, "\ufeff": None, "\r": None})


@dataclass(frozen=True)
class Unreadable:
    """A cell that holds no text or number. That matters only in a column that is read."""

    reason: str


NO_VALUE = Unreadable(
    "This formula has no value. Open the file in a spreadsheet and save it, or type the value."
)
A_DATE = Unreadable(
    "The spreadsheet took this for a date or a time. Format it as text, and retype it."
)

Cell = str | Unreadable
Row = dict[int, Cell]


@dataclass
class Allowance:
    """How many more cells a file may have. A few bytes can describe a billion."""

    left: int = MOST_CELLS

    def spend(self, cells: int = 1) -> None:
        self.left -= cells
        if self.left < 0:
            raise Refusal(f"This has more cells than the limit of {MOST_CELLS:,}.")


@dataclass
class Grid:
    """A sheet's filled cells. Rows and columns count from 1."""

    name: str
    rows: dict[int, Row] = field(default_factory=dict)
    widths: dict[int, int] = field(default_factory=dict)  # in a text file: each row's fields

    def put(self, row: int, column: int, value: Cell | float) -> None:
        if cell := _cell(value):
            self.rows.setdefault(row, {})[column] = cell

    def merge_down(self, top: int, bottom: int, column: int, allowance: Allowance) -> None:
        """Copy a cell that is merged over several rows into each of them."""
        if cell := self.rows.get(top, {}).get(column):
            allowance.spend(max(0, bottom - top))
            for row in range(top + 1, bottom + 1):
                if row in self.rows:
                    self.rows[row][column] = cell


def error_cell(code: str) -> Unreadable:
    return Unreadable(f"This formula gives the error {code}.")


@lru_cache(maxsize=1024, typed=True)  # A workbook stores a text once, however many cells show it.
def _cell(value: Cell | float) -> Cell:
    if isinstance(value, Unreadable):
        return value
    if isinstance(value, bool):
        return str(value).upper()
    if not isinstance(value, str):
        return f"{value:.15g}"  # as a spreadsheet shows it, without a formula's rounding error
    if len(value.strip()) > LONGEST_TEXT:
        return Unreadable(f"This is longer than {LONGEST_TEXT:,} characters.")
    text = unicodedata.normalize("NFC", value.translate(UNSEEN)).strip()
    return error_cell(text) if ERROR.fullmatch(text) else text
