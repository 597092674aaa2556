"""Time and memory for the built-in packs, for ten times as much, and at the limits, in one run.

python -m benchmarks.packs
"""

import csv
import json
import platform
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from io import BytesIO, StringIO
from timeit import repeat
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import load_workbook

from haulage import Refusal, catalog
from haulage.core.json_files import Json, parse_json
from haulage.logistico.game import load_pack as load_map
from haulage.printing.frame import Paper
from haulage.printing.talathen import printout
from haulage.sheets import read_sheets
from haulage.sheets.workbook import write_workbook
from haulage.talathen.campaign import load_pack
from haulage.talathen.pack import MOST_CARDS, Pack

RUNS = 5
Work = Callable[[], object]


def larger_pack(times: int) -> Pack:
    pack = load_pack().written()
    for key, most in (("cards", times), ("worlds", min(times, 20))):
        pack[key] += [e | {"name": f"{e['name']} {n}"} for n in range(1, most) for e in pack[key]]
    return Pack.read(pack)


def larger_map(times: int) -> Json:
    def renamed(value: object, n: int) -> object:
        return [renamed(each, n) for each in value] if isinstance(value, list) else f"{value}-{n}"

    board = load_map().written()["map"]
    islands = board.pop("islands").items()
    larger = {key: [renamed(e, n) for n in range(times) for e in board[key]] for key in board}
    islands = {f"{key} {n}": renamed(areas, n) for n in range(times) for key, areas in islands}
    return {"map": larger | {"islands": islands}}


def as_csv(rows: list[tuple[object, ...]]) -> bytes:
    csv.writer(file := StringIO()).writerows(rows)
    return file.getvalue().encode()


def as_ods(rows: list[tuple[object, ...]], repeats: int = 1) -> bytes:
    cell = "<t:table-cell><x:p>{}</x:p></t:table-cell>".format
    row = f'<t:table-row t:number-rows-repeated="{repeats}">{{}}</t:table-row>'.format
    body = "".join(
        row("".join(cell("" if value is None else escape(str(value))) for value in values))
        for values in rows
    )
    space = '"urn:oasis:names:tc:opendocument:xmlns:{}:1.0"'.format
    return zipped(f"<t:table xmlns:t={space('table')} xmlns:x={space('text')}>{body}</t:table>")


def zipped(content: str) -> bytes:
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr("content.xml", content)
    return file.getvalue()


def checking(data: Json) -> Work:
    content = json.dumps(data).encode()
    return lambda: catalog.examine(parse_json(content))


def jobs(times: int) -> dict[str, Work]:
    pack = larger_pack(times)
    book = write_workbook(pack)
    rows = list(load_workbook(BytesIO(book))["Cards"].values)
    return {
        "check a Logistico pack": checking(larger_map(min(times, 13))),  # 468 of 500 areas
        "check a Talathen pack": checking(pack.written()),
        "read CSV": partial(read_sheets, as_csv(rows), "cards"),
        "read xlsx": partial(read_sheets, book, "cards"),
        "read ods": partial(read_sheets, as_ods(rows), "cards"),
        "write the workbook": partial(write_workbook, pack),
        "make the printout": lambda: printout(pack).html(Paper.A4),
    }


def measure(work: Work) -> tuple[float, float]:
    """Milliseconds of processor time, and the peak of Python's memory in MB."""
    seconds = min(repeat(work, timer=time.process_time, number=1, repeat=RUNS))
    tracemalloc.start()
    work()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return seconds * 1000, peak / 1e6


def refusing(work: Work) -> float:
    started = time.process_time()
    try:
        work()
    except Refusal:
        return (time.process_time() - started) * 1000
    raise SystemExit("A file past a limit was accepted.")


if __name__ == "__main__":
    print(f"Python {platform.python_version()} on {platform.machine()}, best of {RUNS}")
    sizes = [jobs(times) for times in (1, 10, MOST_CARDS // len(load_pack().cards))]
    print(f"{'':<24}{'built in':>20}{'ten times':>20}{'ratios':>14}{'near the limit':>20}")
    for name in sizes[0]:
        one, ten, most = (measure(size[name]) for size in sizes)
        shown = [f"{ms:>9.1f} ms{mb:>5.1f} MB" for ms, mb in (one, ten, most)]
        ratios = f"{ten[0] / one[0]:>8.1f}{ten[1] / one[1]:>6.1f}"
        print(f"{name:<24}{shown[0]}{shown[1]}{ratios}{shown[2]}")
    many = as_csv([("name", "deck", "cost"), *((f"C{n}", "common", 1) for n in range(250_000))])
    for name, work in {
        "6 MB": partial(read_sheets, b"x" * 6_000_000, "cards"),
        "a million levels": partial(parse_json, b"[" * 1_000_000),
        "100 MB unpacked": partial(read_sheets, zipped(" " * 100_000_000), "cards"),
        "a billion cells": partial(read_sheets, as_ods([("x",)], 10**9), "cards"),
        "250,000 cards": partial(read_sheets, many, "cards"),
    }.items():
        print(f"refuse {name:<17}{refusing(work):>9.1f} ms")
