"""Spreadsheets in and out: a GM's cards, worlds and crew, as a Talathen pack."""

from haulage.sheets.faults import FaultySheet
from haulage.sheets.formats import is_json
from haulage.sheets.reading import Reading, read_cards, read_sheets

__all__ = ["FaultySheet", "Reading", "is_json", "read_cards", "read_sheets"]
