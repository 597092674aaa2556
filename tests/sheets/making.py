"""Small sheets, and what is read from them."""

from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from haulage.sheets import FaultySheet, read_sheets

SAVED = Path(__file__).parent / "saved"  # by LibreOffice
CASES = Path(__file__).parent / "cases"
CARDS = [
    ("Café Rations", "common", 3, 2),
    ("Œuvre d’art", "common", 3, 1),
    ("Spice", "illicit", 2, 2),
    ("Ion Cannon", "rebel", 6, 1),
    ("Fuel", "basic", 1, 1),
]
HEADINGS = ("name", "deck", "cost", "copies")


def text(rows=(HEADINGS, *CARDS), separator=",", end="\n"):
    return "".join(separator.join(map(str, row)) + end for row in rows)


def xlsx(**sheets):
    return saved(workbook(**sheets))


def workbook(**sheets):
    book = Workbook()
    del book["Sheet"]
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    book.save(file := BytesIO())
    return file.getvalue()


def zipped(members):
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def unzipped(content):
    with ZipFile(BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def ods(rows):
    spaces = " ".join(
        f'xmlns:{part}="urn:oasis:names:tc:opendocument:xmlns:{part}:1.0"'
        for part in ("office", "table", "text")
    )
    sheet = f'<table:table table:name="Cards">{rows}</table:table>'
    return zipped({"content.xml": f"<office:document {spaces}>{sheet}</office:document>"})


def ods_rows(*rows):
    return "".join(f"<table:table-row>{cells}</table:table-row>" for cells in rows)


def ods_cells(*texts):
    return "".join(f"<table:table-cell><text:p>{t}</text:p></table:table-cell>" for t in texts)


def read(content, base=None):
    return read_sheets(content.encode() if isinstance(content, str) else content, "mine.csv", base)


def cards(content):
    return [(card.name, card.deck, card.cost, card.copies) for card in read(content).pack.cards]


def faults(content, base=None):
    """What is said of each cell, such as `C2`."""
    with pytest.raises(FaultySheet) as refusal:
        read(content, base)
    found = {f"{f.place.letter}{f.place.row or ''}": f.text for f in refusal.value.faults}
    assert len(found) == len(refusal.value.faults)
    return found
