"""CSV, TSV and pasted cells."""

import re
from collections.abc import Callable, Iterator
from itertools import islice

from haulage.core.refusal import Refusal
from haulage.sheets.grid import Allowance, Grid

NO_SHEET = "This is not a spreadsheet. Give a CSV, TSV, xlsx or ods file."
SEPARATORS = "\t,;|"
SAMPLE = 20_000  # characters, in which to look for the headings
RULE = re.compile(r"[-|: ]+")  # under the headings of a table that was copied from a chat
STRUCK = re.compile(r" *+~~([^~]++)~~ *+")  # in such a table


def read_delimited(text: str, name: str, is_heading: Callable[[str], bool]) -> Grid:
    """The cells of a text, split by the separator that yields the most headings."""
    if text.count("\0") > text.count("\n") + 1:
        raise Refusal(NO_SHEET)

    def headings(separator: str) -> int:
        rows = _rows(text[:SAMPLE], separator, Allowance())
        return max((sum(map(is_heading, row)) for row in islice(rows, 100)), default=0)

    grid = Grid(name)
    for number, row in enumerate(_rows(text, max(SEPARATORS, key=headings), Allowance()), 1):
        line = "|".join(row).replace(" ", "").replace(":", "")
        if "|-" in line and RULE.fullmatch(line):
            continue
        grid.widths[number] = len(row)
        for column, field in enumerate(row, 1):
            struck = STRUCK.fullmatch(field)
            grid.put(number, column, struck[1] if struck else field, bool(struck))
    return grid


def _rows(text: str, separator: str, allowance: Allowance) -> Iterator[list[str]]:
    """The rows of a text. Quotes count only round a whole field: spreadsheets copy `"Lucky" Lou`
    just as it is, and the csv module would let a stray quote swallow the rows below it."""
    end = re.escape(separator) + r"\n"
    field = re.compile(rf'(?: *+"((?:[^"]++|"")*+)" *+|([^{end}]*+))([{end}])')
    row = []
    for match in field.finditer(text.removesuffix("\n") + "\n"):
        allowance.spend()
        in_quotes, bare, after = match.groups()
        row.append(bare if in_quotes is None else in_quotes.replace('""', '"'))
        if after == "\n":
            yield row
            row = []
