import tracemalloc
import zlib
from io import BytesIO
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest

from haulage.core.files import LARGEST_FILE
from haulage.sheets.formats import LARGEST_UNPACKED
from tests.refusals import refused
from tests.sheets.making import HEADINGS, cards, ods, ods_cells, read, text, unzipped, xlsx, zipped


def deck_of(count):
    return text([HEADINGS, *((f"Card {number}", "common", 1, 1) for number in range(count))])


def ods_row(cells, times=1):
    return f'<table:table-row table:number-rows-repeated="{times}">{cells}</table:table-row>'


PAST_A_LIMIT = {
    "5 MB": lambda: b"x" * (LARGEST_FILE + 1),
    "5,000": lambda: deck_of(5001),
    "25 MB": lambda: zipped({"content.xml": b" " * (LARGEST_UNPACKED + 1)}),
    "500,000": lambda: ods(ods_row(ods_cells("x"), times=10**9)),
    "sheets than the limit of 100": lambda: xlsx(**{f"S{number}": [] for number in range(101)}),
    "1,000 characters": lambda: deck_of(1).replace("Card 0", "x" * 1001),
    "4 MB": lambda: (
        "name,deck,cost,text\n" + "".join(f"C{n},red,1,{'x' * 900}\n" for n in range(4000))
    ),
    "50000 cards in all": lambda: deck_of(51).replace(",1\n", ",1000\n"),
}


@pytest.mark.parametrize("limit", PAST_A_LIMIT)
def test_a_sheet_past_a_limit_is_refused(limit):
    with refused(saying=limit):
        read(PAST_A_LIMIT[limit]())


def test_a_sheet_at_the_limit_is_read():
    assert len(cards(deck_of(5000))) == 5000


def test_a_million_blank_rows_count_for_nothing():
    blank = ods_row('<table:table-cell table:number-columns-repeated="16384"/>', times=10**6)
    rows = ods_row(ods_cells(*HEADINGS)) + blank + ods_row(ods_cells("Rope", "common", 2))
    assert cards(ods(rows)) == [("Rope", "common", 2, 1)]


@pytest.mark.parametrize("packing", [ZIP_DEFLATED, ZIP_BZIP2])
def test_a_part_that_is_larger_than_it_says_is_never_unpacked_whole(packing):
    parts = unzipped(xlsx(Cards=[HEADINGS, ("Rope", "common", 2)]))
    with ZipFile(file := BytesIO(), "w", packing) as archive:
        for name, content in parts.items():
            archive.writestr(name, content + b" " * 20_000_000 * (name == "xl/workbook.xml"))
            stated = archive.getinfo(name)
            stated.file_size, stated.CRC = len(content), zlib.crc32(content)
    tracemalloc.start()
    try:
        with refused(saying="damaged"):
            read(file.getvalue())
        assert tracemalloc.get_traced_memory()[1] < 5_000_000
    finally:
        tracemalloc.stop()
