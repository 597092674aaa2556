"""Raw results as CSV: a row for each game, and a column for each measure."""

import csv
import io
import pickle
from collections.abc import Iterable, Iterator
from tempfile import TemporaryFile
from threading import Lock
from typing import Literal

from haulage.core.words import as_text_cell
from haulage.lab.tally import Key, Ratio, Row

BYTE_ORDER_MARK = "\ufeff"  # by which spreadsheets know UTF-8


class RawResults:
    """The rows, kept in a temporary file since the last game may bring a new column."""

    def __init__(self) -> None:
        self._spool = TemporaryFile()  # noqa: SIM115 (`close` closes it)
        self._columns: dict[Key, bool] = {}  # and whether each is a ratio
        self._games = 0
        self._reading = Lock()

    def add(self, row: Row) -> None:
        self._columns |= {key: isinstance(value, Ratio) for key, value in row.items()}
        self._spool.seek(0, io.SEEK_END)
        pickle.dump(row, self._spool)
        self._games += 1

    def lines(self) -> Iterator[bytes]:
        """The CSV's lines. A ratio takes two columns, and what did not apply is blank."""
        columns = _grouped(self._columns)
        headings = [
            as_text_cell(_heading(key) + suffix)
            for key in columns
            for suffix in (("", " (occasions)") if self._columns[key] else ("",))
        ]
        # Quoted, for the spreadsheets that would split a name at a semicolon.
        yield BYTE_ORDER_MARK.encode() + _line(["game", *headings], csv.QUOTE_ALL)
        for number, row in enumerate(self._rows()):
            cells: list[object] = [number]
            for key in columns:
                value = row.get(key, ("", "") if self._columns[key] else "")
                parts = value if isinstance(value, tuple) else (value,)
                cells += [int(part) if isinstance(part, bool) else part for part in parts]
            yield _line(cells)

    def close(self) -> None:
        self._spool.close()

    def _rows(self) -> Iterator[Row]:
        """The rows so far. Each reader keeps its own place: two downloads may run at once."""
        place = 0
        for _ in range(self._games):
            with self._reading:
                self._spool.seek(place)
                row, place = pickle.load(self._spool), self._spool.tell()
            yield row


def _grouped(keys: dict[Key, bool]) -> list[Key]:
    """The keys, with those of the same first word together."""
    groups: dict[str | int, list[Key]] = {}
    for key in keys:
        groups.setdefault(key if isinstance(key, str) else key[0], []).append(key)
    return [key for group in groups.values() for key in group]


def _heading(key: Key) -> str:
    return key if isinstance(key, str) else ": ".join(map(str, key))


def _line(cells: Iterable[object], quoting: Literal[0, 1] = csv.QUOTE_MINIMAL) -> bytes:
    text = io.StringIO()
    csv.writer(text, quoting=quoting).writerow(cells)
    return text.getvalue().encode()
