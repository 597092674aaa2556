"""Excel's workbooks."""

import re
import warnings
from collections.abc import Iterator
from functools import partial
from io import BytesIO
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils import range_boundaries

from haulage.sheets.grid import A_DATE, NO_VALUE, Allowance, Grid, error_cell

MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})"')
FORMULA = re.compile(rb"<(\w+:)?f[ >/]")
ESCAPED_SPACE = re.compile(r"_x(000[9ADad])_")  # a tab or a line end, which openpyxl leaves so
BLANKS_TO_A_CELL = 20  # Formatted blanks are cheap to pass over, and a sheet may have many.

# They tell of features that hold no cells. `catch_warnings` is not safe on a server's threads.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")


def read_xlsx(content: bytes) -> Iterator[Grid]:
    allowance, formulas = Allowance(), None
    opened = partial(load_workbook, read_only=True, keep_links=False)
    for sheet in opened(BytesIO(content), data_only=True).worksheets:
        grid = Grid(sheet.title)
        blanks = _fill(grid, sheet, allowance)
        source = _source(sheet)
        if blanks and FORMULA.search(source):
            formulas = formulas or opened(BytesIO(content))
            for cell in _cells(formulas[sheet.title], Allowance()):
                if cell.data_type == "f" and (cell.row, cell.column) in blanks:
                    grid.put(cell.row, cell.column, NO_VALUE)
        for span in MERGED.findall(source):
            left, top, _, bottom = (edge or 0 for edge in range_boundaries(span.decode()))
            grid.merge_down(top, bottom, left, allowance)
        yield grid


def _fill(grid: Grid, sheet: Any, allowance: Allowance) -> set[tuple[int, int]]:
    """Fill a grid, and give the cells without a value, which may be formulas never worked out."""
    blanks = set()
    for cell in _cells(sheet, allowance):
        at, value = (cell.row, cell.column), cell.value
        if value is None:
            if cell.data_type != "str":  # which is a formula whose value is ""
                blanks.add(at)
        elif cell.data_type == "e":
            grid.put(*at, error_cell(value))
        elif isinstance(value, str):
            grid.put(*at, ESCAPED_SPACE.sub(lambda found: chr(int(found[1], 16)), value))
        else:
            grid.put(*at, value if isinstance(value, int | float) else A_DATE)
    return blanks


def _cells(sheet: Any, allowance: Allowance) -> Iterator[Any]:
    sheet.reset_dimensions()  # Some programs state too small a size, which would lose rows.
    passed = 0
    for row in sheet.iter_rows():
        cells = [cell for cell in row if hasattr(cell, "row")]
        filled = sum(cell.value is not None for cell in cells)
        cost, passed = divmod(passed + 1 + len(row) - filled, BLANKS_TO_A_CELL)
        allowance.spend(filled + cost)
        yield from cells


def _source(sheet: Any) -> bytes:
    """A sheet's XML, for the merged cells that the streaming reader leaves out."""
    with sheet._get_source() as file:
        return bytes(file.read())
