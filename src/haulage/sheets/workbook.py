"""A pack as an xlsx workbook: the template, which reads back as the same pack."""

from collections.abc import Iterable, Mapping, Sequence
from io import BytesIO
from textwrap import wrap
from typing import Any

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet

from haulage.core.json_files import Json
from haulage.core.words import FORMULA_STARTS, spoken
from haulage.sheets.choosing import GUIDE
from haulage.sheets.columns import Column, Tab, value_at
from haulage.sheets.guide import guide_rows
from haulage.sheets.settings import ROWS
from haulage.sheets.tabs import LISTS, POST
from haulage.talathen.cards import Effect
from haulage.talathen.keys import key_of
from haulage.talathen.pack import MOST_CARDS, Pack

Value = str | int | None

# XML forbids these two, and openpyxl would write a file that nothing opens.
WRITABLE = str.maketrans(dict.fromkeys("\ufffe\uffff", "\N{REPLACEMENT CHARACTER}"))
EMPTY_EFFECT = Effect().written()
HEADING_FONT, HEADING_FILL = (
    Font("Calibri", 11, bold=True, color="FFFFFF"),
    PatternFill("solid", "14536B"),
)
LINE = 15  # points
WRAPPED = Alignment(wrap_text=True, vertical="top", horizontal="left")


def write_workbook(pack: Pack) -> bytes:
    data, book = pack.written(), Workbook()
    del book["Sheet"]
    start = pack.start
    names = {each.key: each.name for each in (*start.players, *start.ships, *pack.cards)}
    for tab in LISTS:
        items = [_row(data, tab, each, names) for each in value_at(data, tab.path)]
        columns = [c for c in tab.columns if not c.rare or any(i[c] is not None for i in items)]
        cells = ([item[column] for column in columns] for item in items)
        sheet = _add_sheet(book, tab.title, _widths(columns), cells)
        for at, column in enumerate(columns, 1):
            letter = get_column_letter(at)
            _offer_choices(sheet, column, f"{letter}2:{letter}{MOST_CARDS + 1}")
    for tab, settings in ROWS.items():
        rows = ([s.heading, _shown(value_at(data, s.path), s, names), s.meaning] for s in settings)
        sheet = _add_sheet(book, tab.title, {"Setting": 24, "Value": 40, "Meaning": 70}, rows)
        for row, setting in enumerate(settings, 2):
            _offer_choices(sheet, setting, f"B{row}")
    _add_sheet(book, GUIDE, {"Sheet": 12, "Column": 24, "What goes in it": 100}, guide_rows())
    book.save(file := BytesIO())
    return file.getvalue()


def _row(pack: Json, tab: Tab, item: Json, names: Mapping[str, str]) -> dict[Column, Value]:
    key = key_of(item["name"])
    held = ", ".join(post for post, holder in pack["start"]["posts"].items() if holder == key)
    own = item | {POST.key: held}
    row = {
        column: _shown(
            value_at(pack if column.beside else own, column.path_for(key)), column, names
        )
        for column in tab.columns
    }
    # An effect that does nothing would else come back as no effect.
    empty = [(part, "credits") for part, value in item.items() if value == EMPTY_EFFECT]
    return row | {column: 0 for column in tab.columns if column.path in empty}


def _shown(value: Any, column: Column, names: Mapping[str, str]) -> Value:
    if value in (None, "", {}, []) or (column.hide_zero and not value):
        return None
    if isinstance(value, list):
        return "; ".join(_listable(each, names) if column.refers else each for each in value)
    if isinstance(value, dict):
        return ", ".join(f"{count} x {_listable(key, names)}" for key, count in value.items())
    if column.refers and not column.beside:
        return names[value]
    return spoken(value) if isinstance(value, bool | str) else int(value)


def _listable(key: str, names: Mapping[str, str]) -> str:
    """A name for a list: its key, if it has anything that could be taken for a separator."""
    return key if set(names[key]) & set(",;") else names[key]


def _widths(columns: Sequence[Column]) -> dict[str, int]:
    return {c.heading: max(c.form.width, len(c.heading) + 3) for c in columns}


def _add_sheet(
    book: Workbook, title: str, widths: Mapping[str, int], rows: Iterable[Sequence[Value]]
) -> Worksheet:
    sheet: Worksheet = book.create_sheet(title)
    for at, (heading, width) in enumerate(widths.items(), 1):
        cell = sheet.cell(1, at, heading)
        cell.font, cell.fill, cell.alignment = HEADING_FONT, HEADING_FILL, WRAPPED
        sheet.column_dimensions[get_column_letter(at)].width = width
    for row, values in enumerate(rows, 2):
        lines = (len(wrap(str(v), width)) for v, width in zip(values, widths.values(), strict=True))
        sheet.row_dimensions[row].height = LINE * max(lines)  # Not every program works it out.
        for at, value in enumerate(values, 1):
            if value is not None:
                cell = sheet.cell(row, at, value)
                cell.alignment = WRAPPED
                if isinstance(value, str):
                    cell.value = value.translate(WRITABLE)
                    # A name that opens with "=" is no formula.
                    cell.data_type, cell.quotePrefix = "s", value.startswith(FORMULA_STARTS)
    sheet.freeze_panes = "B2"
    return sheet


def _offer_choices(sheet: Worksheet, column: Column, cells: str) -> None:
    if choices := ",".join(column.form.choices):
        sheet.add_data_validation(DataValidation("list", f'"{choices}"', sqref=cells))
