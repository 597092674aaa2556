"""Excel's workbooks."""

import posixpath
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from typing import Any, NamedTuple
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.packaging.relationship import get_dependents
from openpyxl.styles import Font
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser
from openpyxl.xml.constants import REL_NS

from haulage.sheets.grid import (
    A_DATE,
    NO_VALUE,
    PARTLY_STRUCK,
    Allowance,
    Cell,
    Grid,
    error_cell,
    percentage,
)

WORKBOOK = "xl/workbook.xml"
# A program that writes formulas without working them out saves 0 for each, and sets this.
UNCALCULATED = re.compile(rb"""fullCalcOnLoad=["'](1|true)""")
ESCAPED_SPACE = re.compile(r"_x(000[9ADad])_")  # a tab or a line end, which openpyxl leaves so
LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[[^]]*\]')  # in a number format
TRUE = ("1", "true")
# Strict Open XML has the same elements under other namespaces, which openpyxl does not know.
STRICT = re.compile(
    rb"http://purl\.oclc\.org/ooxml/(spreadsheetml|officeDocument)/(?=main|relationships)"
)
TRANSITIONAL = rb"http://schemas.openxmlformats.org/\1/2006/"

# They tell of features that hold no cells. `catch_warnings` is not safe on a server's threads.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")


class _Style(NamedTuple):
    font: Font
    number_format: str


class _Parser(WorkSheetParser):
    """The parser behind openpyxl's streaming sheets, made to say which cells are formulas.

    It is used directly because those sheets drop what it finds to be hidden or merged.
    """

    def parse_cell(self, element: Any) -> Any:
        return super().parse_cell(element), element.find(FORMULA_TAG) is not None


def read_xlsx(archive: ZipFile, content: bytes) -> Iterator[Grid]:
    allowance, about = Allowance(), archive.read(WORKBOOK)
    file = _transitional(archive) if STRICT.search(about) else BytesIO(content)
    for sheet in load_workbook(file, read_only=True, keep_links=False, rich_text=True).worksheets:
        yield _grid(sheet, bool(UNCALCULATED.search(about)), allowance)


def _transitional(archive: ZipFile) -> BytesIO:
    with ZipFile(file := BytesIO(), "w") as rewritten:
        for name in set(archive.namelist()):
            rewritten.writestr(name, STRICT.sub(TRANSITIONAL, archive.read(name)))
    return file


def _grid(sheet: Any, uncalculated: bool, allowance: Allowance) -> Grid:
    grid = Grid(sheet.title, hidden=sheet.sheet_state != "visible")
    with sheet._get_source() as source:
        dates = sheet.parent._date_formats
        parser: Any = _Parser(
            source, sheet._shared_strings, data_only=True, date_formats=dates, rich_text=True
        )
        for _, cells in parser.parse():
            allowance.pass_over(1 + len(cells))
            for fields, formula in cells:
                cell = ReadOnlyCell(sheet, **fields)
                if formula and _has_no_value(cell, uncalculated):
                    grid.put(cell.row, cell.column, NO_VALUE, _is_struck(cell))
                elif cell.value is not None:
                    allowance.spend()
                    grid.put(cell.row, cell.column, _shown(cell), _is_struck(cell))
    for merged in parser.merged_cells.mergeCell if parser.merged_cells else ():
        grid.merge(merged.min_row, merged.min_col, merged.max_row, merged.max_col, allowance)
    _note_hidden(grid, parser, _is_filtered(sheet, parser), allowance)
    return grid


def _has_no_value(formula: Any, uncalculated: bool) -> bool:
    if formula.value is None:
        return bool(formula.data_type != "str")  # which is a formula whose value is ""
    return uncalculated and formula.data_type == "n" and formula.value == 0


def _shown(cell: Any) -> Cell | float:
    value = cell.value
    if cell.data_type == "e":
        return error_cell(value)
    if isinstance(value, CellRichText) and len(set(_strikes(cell))) > 1:
        return PARTLY_STRUCK
    if isinstance(value, str | CellRichText):
        return ESCAPED_SPACE.sub(lambda found: chr(int(found[1], 16)), str(value))
    if cell.data_type != "n":
        return value if isinstance(value, bool) else A_DATE
    digits = LITERAL.sub("", _style(cell).number_format)
    if "%" in digits:
        return percentage(value)
    return str(value).zfill(len(digits)) if re.fullmatch("00+", digits) else float(value)


def _is_struck(cell: Any) -> bool:
    return all(_strikes(cell))


def _strikes(cell: Any) -> Iterator[bool]:
    """Whether each run of a cell's text is struck out."""
    for run in cell.value if isinstance(cell.value, CellRichText) else [cell.value]:
        if str(run).strip():
            yield bool((run if isinstance(run, TextBlock) else _style(cell)).font.strike)


def _style(cell: Any) -> _Style:
    """A cell's style, or a plain one. Some programs name styles that they never write."""
    with suppress(IndexError):
        return _Style(cell.font, cell.number_format)
    return _Style(Font(), "General")


def _note_hidden(grid: Grid, parser: Any, filtered: bool, allowance: Allowance) -> None:
    """Note the hidden columns and rows. A row that a filter hides is marked like any other."""
    for columns in parser.column_dimensions.values():
        if columns.get("hidden") in TRUE:
            first = int(columns["min"])
            grid.hidden_columns.update(allowance.span(first, int(columns.get("max", first))))
    for number, row in parser.row_dimensions.items():
        if row.get("hidden") in TRUE:
            grid.hide_row(int(number), folded=filtered or row.get("outlineLevel", "0") != "0")


def _is_filtered(sheet: Any, parser: Any) -> bool:
    """Whether a filter is on, either the sheet's or that of one of its tables."""
    own = getattr(parser, "auto_filter", None)
    if own and own.filterColumn:
        return True
    if not parser.tables:
        return False
    archive = sheet.parent._archive
    folder, name = posixpath.split(sheet._worksheet_path)
    parts = get_dependents(archive, f"{folder}/_rels/{name}.rels")
    tables = {table.target for table in parts.find(f"{REL_NS}/table")}
    return any(b"filterColumn" in archive.read(table) for table in tables)
