"""LibreOffice's workbooks.

Read here, because the libraries take a formula without a value for a blank, and spell out every
repeat of a cell before its number can be checked.
"""

from collections.abc import Iterator
from typing import IO
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import iterparse

from haulage.core.schema import LONGEST_TEXT
from haulage.sheets.grid import A_DATE, NO_VALUE, Allowance, Cell, Grid

OFFICE, TABLE, TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{part}:1.0}}" for part in ("office", "table", "text")
)
SPACES = {f"{TEXT}s": " ", f"{TEXT}tab": "\t", f"{TEXT}line-break": "\n"}


def read_ods(content: IO[bytes]) -> Iterator[Grid]:
    allowance, grid, row = Allowance(), Grid(""), 1
    merged: list[tuple[int, int, int]] = []
    for _, element in iterparse(content):
        if element.tag == f"{TABLE}table-row":
            rows = _count(element, "number-rows-repeated")
            for column, columns, height, value in _filled(element):
                allowance.spend(rows * columns)
                for index in range(rows * columns):
                    grid.put(row + index // columns, column + index % columns, value)
                if height > 1:
                    merged.append((row, row + height - 1, column))
            row += rows
            element.clear()
        elif element.tag == f"{TABLE}table":
            for span in merged:
                grid.merge_down(*span, allowance)
            grid.name = element.get(f"{TABLE}name", "")
            yield grid
            grid, row, merged = Grid(""), 1, []


def _filled(row: Element) -> Iterator[tuple[int, int, int, Cell | float]]:
    """Each filled cell's column, its repeats, the rows that it spans, and its value."""
    column = 1
    for cell in row:
        columns = _count(cell, "number-columns-repeated")
        if cell.tag == f"{TABLE}table-cell" and (value := _value(cell)) != "":
            yield column, columns, _count(cell, "number-rows-spanned"), value
        column += columns


def _value(cell: Element) -> Cell | float:
    kind, lines = cell.get(f"{OFFICE}value-type"), cell.findall(f"{TEXT}p")
    shown = "\n".join("".join(_text(line)) for line in lines)
    number = cell.get(f"{OFFICE}value")
    if kind in ("date", "time"):
        return A_DATE
    if kind == "boolean":
        return cell.get(f"{OFFICE}boolean-value") == "true"
    if number is not None and kind != "string" and not shown.startswith(("#", "Err:")):
        return float(number)
    if f"{TABLE}formula" in cell.attrib and not lines and kind != "string":
        return NO_VALUE
    return shown or cell.get(f"{OFFICE}string-value", "")


def _text(element: Element) -> Iterator[str]:
    yield SPACES.get(element.tag, "") * min(int(element.get(f"{TEXT}c", 1)), LONGEST_TEXT)
    yield element.text or ""
    for child in element:
        yield from _text(child)
        yield child.tail or ""


def _count(element: Element, attribute: str) -> int:
    return max(1, int(element.get(TABLE + attribute, 1)))
