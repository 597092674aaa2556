"""Which kind of file this is. Its content tells, since its name often lies."""

from collections.abc import Callable
from copy import copy
from functools import partial
from io import BytesIO
from itertools import islice
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from haulage.core.decoding import ZIP, decode, encoding_of, encoding_warnings
from haulage.core.files import LARGEST_FILE, TOO_LARGE
from haulage.core.refusal import Refusal
from haulage.sheets.delimited import NO_SHEET, read_delimited
from haulage.sheets.faults import Place, Report
from haulage.sheets.grid import MOST_SHEETS, Grid
from haulage.sheets.ods import CONTENT, read_ods

LARGEST_UNPACKED = 25_000_000
CHUNK = 65_536

ADVICE = "Save it from your spreadsheet as xlsx, ods or CSV."
OTHER_KINDS = {
    b"\xd0\xcf\x11\xe0": "an old .xls workbook, or one with a password",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"<": "a web page or XML",
}


def is_json(content: bytes) -> bool:
    """Whether this is JSON. A sheet's title may open with "[", but not with "[{" or the like."""
    if not (encoding := encoding_of(content)):
        return False
    start = content[:2000].decode(encoding, errors="ignore").splitlines()
    lines = [line for line in map(str.strip, start) if not line.startswith(("```", "/", "*", "#"))]
    return "".join(lines).replace(" ", "").startswith(("{", "[{", "[[", '["', "[]"))


def read_grids(
    content: bytes, name: str, is_heading: Callable[[str], bool], report: Report
) -> list[Grid]:
    if len(content) > LARGEST_FILE:
        raise Refusal(TOO_LARGE)
    if content.startswith(ZIP):
        return _read_workbook(content)
    for start, kind in OTHER_KINDS.items():
        if content.startswith(start):
            raise Refusal(f"This is {kind}. {ADVICE}")
    if not encoding_of(content):
        raise Refusal(NO_SHEET)
    grid = read_delimited(decode(content), name, is_heading)
    for warning in encoding_warnings(content):
        report.warn(Place(name), warning.replace("as UTF-8", 'as "CSV UTF-8"'))
    return [grid]


def _read_workbook(content: bytes) -> list[Grid]:
    try:
        with ZipFile(BytesIO(content)) as archive:
            _require_small(archive)
            if CONTENT in archive.namelist():
                sheets = read_ods(archive)
            elif "xl/workbook.xml" in archive.namelist():
                from haulage.sheets.xlsx import read_xlsx  # which is slow to import

                sheets = read_xlsx(archive, content)
            else:
                raise Refusal(f"This is not an xlsx or ods workbook. {ADVICE}")
            grids = list(islice(sheets, MOST_SHEETS + 1))
    except Refusal:
        raise
    except Exception as error:  # A damaged file can make the parsers raise anything.
        raise Refusal(f"This workbook is damaged, or has a password. {ADVICE}") from error
    if len(grids) > MOST_SHEETS:
        raise Refusal(f"This workbook has more sheets than the limit of {MOST_SHEETS}.")
    return grids


def _require_small(archive: ZipFile) -> None:
    """Refuse a workbook that unpacks too large. `ZipFile.read` would trust its stated sizes."""
    if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
        limit = f"{LARGEST_UNPACKED // 1_000_000} MB"
        raise Refusal(f"Unpacked, this workbook is larger than the limit of {limit}.")
    for member in map(copy, archive.infolist()):
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise BadZipFile("No spreadsheet packs so, and it cannot be unpacked bit by bit.")
        member.file_size += 1
        with archive.open(member) as part:
            if sum(map(len, iter(partial(part.read, CHUNK), b""))) == member.file_size:
                raise BadZipFile("A part is larger than it says.")
