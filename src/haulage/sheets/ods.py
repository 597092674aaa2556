"""LibreOffice's workbooks.

Read here, because the libraries take a formula without a value for a blank, and spell out every
repeat of a cell before its number can be checked.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from defusedxml.ElementTree import iterparse

from haulage.core.schema import LONGEST_TEXT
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

CONTENT, NAMED_STYLES = "content.xml", "styles.xml"
OFFICE, STYLE, TABLE, TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{part}:1.0}}"
    for part in ("office", "style", "table", "text")
)
CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
STRIKE = (f"{STYLE}text-line-through-style", f"{STYLE}text-line-through-type")
SPACES = {f"{TEXT}s": " ", f"{TEXT}tab": "\t", f"{TEXT}line-break": "\n"}


@dataclass
class _Styles:
    """What the styles say, by their names."""

    hidden: set[str | None] = field(default_factory=set)  # those of hidden sheets
    struck: dict[str | None, bool] = field(default_factory=dict)  # if a style says either way

    def add(self, style: Element) -> None:
        name, parent = style.get(f"{STYLE}name", ""), style.get(f"{STYLE}parent-style-name")
        if parent in self.struck:
            self.struck[name] = self.struck[parent]
        for properties in style:
            if properties.get(f"{TABLE}display") == "false":
                self.hidden.add(name)
            if lines := [properties.attrib[key] for key in STRIKE if key in properties.attrib]:
                self.struck[name] = "none" not in lines


@dataclass
class _Sheet:
    """A sheet that is being read."""

    styles: _Styles
    allowance: Allowance
    grid: Grid = field(default_factory=lambda: Grid(""))
    row: int = 1
    column: int = 1  # the next to be described
    struck_columns: set[int] = field(default_factory=set)  # whose cells are, if they have no style
    merged: list[tuple[int, int, int, int]] = field(default_factory=list)

    def add_columns(self, element: Element) -> None:
        first = self.column
        self.column += _count(element, "number-columns-repeated")
        if element.get(f"{TABLE}visibility", "visible") != "visible":
            self.grid.hidden_columns.update(self.allowance.span(first, self.column - 1))
        if self.styles.struck.get(element.get(f"{TABLE}default-cell-style-name")):
            self.struck_columns.update(self.allowance.span(first, self.column - 1))

    def add_rows(self, element: Element, grouped: bool) -> None:
        rows = range(self.row, self.row + _count(element, "number-rows-repeated"))
        visibility, column = element.get(f"{TABLE}visibility", "visible"), 1
        for cell in element:
            columns = range(column, column + _count(cell, "number-columns-repeated"))
            style = cell.get(f"{TABLE}style-name", element.get(f"{TABLE}default-cell-style-name"))
            if cell.tag == f"{TABLE}table-cell" and (value := _value(cell)) != "":
                self.allowance.spend(len(rows) * len(columns))
                for row, at in product(rows, columns):
                    self._put(row, at, value, self._strikes(cell, style, at))
                    if visibility != "visible":
                        self.grid.hide_row(row, folded=grouped or visibility == "filter")
                self._note_merged(cell, column)
            column = columns.stop
        self.row = rows.stop

    def finish(self, element: Element) -> Grid:
        for corners in self.merged:
            self.grid.merge(*corners, self.allowance)
        self.grid.name = element.get(f"{TABLE}name", "")
        self.grid.hidden = element.get(f"{TABLE}style-name") in self.styles.hidden
        return self.grid

    def _put(self, row: int, column: int, value: Cell | float, strikes: set[bool]) -> None:
        self.grid.put(row, column, PARTLY_STRUCK if len(strikes) > 1 else value, strikes == {True})

    def _strikes(self, cell: Element, style: str | None, column: int) -> set[bool]:
        """Whether the runs of a cell's text are struck out."""
        whole = self.styles.struck.get(style, False) if style else column in self.struck_columns
        runs = (run for line in cell.findall(f"{TEXT}p") for run in _runs(line))
        return {self.styles.struck.get(own, whole) for text, own in runs if text.strip()} or {whole}

    def _note_merged(self, cell: Element, column: int) -> None:
        rows, columns = (_count(cell, f"number-{each}-spanned") for each in ("rows", "columns"))
        if rows * columns > 1:
            self.merged.append((self.row, column, self.row + rows - 1, column + columns - 1))


def read_ods(archive: ZipFile) -> Iterator[Grid]:
    styles, allowance, groups = _Styles(), Allowance(), 0
    sheet = _Sheet(styles, allowance)
    for part in (name for name in (NAMED_STYLES, CONTENT) if name in archive.namelist()):
        for event, element in iterparse(archive.open(part), ("start", "end")):
            if (
                element.tag == f"{TABLE}table-row-group"
                and element.get(f"{TABLE}display") == "false"
            ):
                groups += 1 if event == "start" else -1
            elif event == "start":
                continue
            elif element.tag == f"{STYLE}style":
                styles.add(element)
            elif element.tag == f"{TABLE}table-column":
                sheet.add_columns(element)
            elif element.tag == f"{TABLE}table-row":
                sheet.add_rows(element, grouped=groups > 0)
                element.clear()
            elif element.tag == f"{TABLE}table":
                yield sheet.finish(element)
                sheet = _Sheet(styles, allowance)


def _value(cell: Element) -> Cell | float:
    kind, lines = cell.get(f"{OFFICE}value-type"), cell.findall(f"{TEXT}p")
    shown = "\n".join("".join(text for text, _ in _runs(line)) for line in lines)
    number, formula = cell.get(f"{OFFICE}value"), f"{TABLE}formula" in cell.attrib
    if cell.get(f"{CALC}value-type") == "error":
        return error_cell(shown)
    if kind in ("date", "time"):
        return A_DATE
    if kind == "boolean":
        return cell.get(f"{OFFICE}boolean-value") == "true"
    if formula and not lines and kind != "string" and not float(number or 0):
        return NO_VALUE
    if number is None or kind == "string" or shown.startswith(("#", "Err:")):
        return shown or cell.get(f"{OFFICE}string-value", "")
    if kind == "percentage":
        return percentage(float(number))
    return shown if shown.lstrip("0") == number else float(number)  # A format may show 7 as 007.


def _runs(element: Element, style: str | None = None) -> Iterator[tuple[str, str | None]]:
    """The pieces of a paragraph's text, each with its style if it has one of its own."""
    style = element.get(f"{TEXT}style-name", style)
    yield SPACES.get(element.tag, "") * min(int(element.get(f"{TEXT}c", 1)), LONGEST_TEXT), style
    yield element.text or "", style
    for child in element:
        yield from _runs(child, style)
        yield child.tail or "", style


def _count(element: Element, attribute: str) -> int:
    return max(1, int(element.get(TABLE + attribute, 1)))
