"""The template: a pack goes out as a workbook, and comes back in unchanged."""

from io import BytesIO
from typing import get_args

import pytest
from openpyxl import load_workbook

from haulage.core.schema import Model
from haulage.sheets.settings import ROWS
from haulage.sheets.tabs import LISTS
from haulage.sheets.workbook import write_workbook
from haulage.talathen.campaign import load_pack
from haulage.talathen.pack import Pack
from tests.sheets.making import read, saved, text

ODD = Pack.read(
    {
        "name": "=1+1",
        "about": "Two\nlines",
        "rules": {"risk": {"high": 5}, "triumph": 0},
        "rulings": {"several_posts": True, "skill_die": "ability"},
        "cards": [
            {"name": "Nuts, Bolts; 2", "deck": "basic", "cost": 0, "worth": 0},
            {"name": "007", "deck": "rebel", "cost": 1, "copies": 0, "worth": 9, "text": "-"},
            {"name": "Total", "deck": "common", "cost": 1, "kind": "contract", "asks": {}},
            {
                "name": "=SUM(A1)",
                "deck": "illicit",
                "cost": 1,
                "effect": {
                    "cards": {"007": 2, "Nuts, Bolts; 2": 1},
                    "manufacturing": {"Nuts, Bolts; 2": -1},
                    "ship": {"name": "Tug", "hold": 0},
                },
            },
        ],
        "diplomatic_worlds": [{"name": "Far", "boxes": {}}, {"name": "Near", "boxes": {}}],
        "despair": [{"name": "Lost", "fate": "captured", "effect": {"credits": -2}}],
        "start": {
            "round": 4,
            "stockpile": {"007": 3},
            "players": [{"name": "Ann", "clout": 2}],
            "credits": {"Ann": 0},
            "characters": [{"name": "Zed", "mental": "y", "smuggling": "g", "captured": True}],
            "posts": {"director": "Zed", "finances": "Zed"},
            "squadrons": [{"name": "Red", "fighters": 0, "free": False}],
            "diplomacy": {"Near": {}},
        },
    }
)


@pytest.mark.parametrize("base", [load_pack(), ODD], ids=["over built-in", "over odd"])
@pytest.mark.parametrize("pack", [load_pack(), ODD], ids=["built-in", "odd"])
def test_a_workbook_comes_back_unchanged(pack, base):
    reading = read(write_workbook(pack), base)
    assert (reading.pack.written(), reading.warnings) == (pack.written(), ())


def test_no_text_becomes_a_formula():
    book = load_workbook(BytesIO(write_workbook(ODD)))
    assert {cell.data_type for sheet in book for row in sheet for cell in row} == {"s", "n"}


def test_an_edit_changes_only_its_cell():
    book = load_workbook(BytesIO(write_workbook(load_pack())))
    book["Cards"]["C2"], book["Worlds"]["B2"] = 7, "High"
    expected = load_pack().written()
    expected["cards"][0]["cost"], expected["worlds"][0]["risk"] = 7, "high"
    assert read(saved(book)).pack.written() == expected


def test_what_a_sheet_does_not_cover_is_kept():
    built_in, pack = load_pack(), read(text()).pack
    assert (pack.name, pack.worlds, pack.despair) == ("mine", built_in.worlds, built_in.despair)
    assert pack.start.manufacturing == {"fuel": built_in.start.manufacturing["fuel"]}


def models_in(annotation):
    if isinstance(annotation, type) and issubclass(annotation, Model):
        return [annotation]
    return [model for part in get_args(annotation) for model in models_in(part)]


def leaves(model, path=()):
    for name, field in model.model_fields.items():
        inner = models_in(field.annotation)
        yield from leaves(inner[0], (*path, name)) if inner else [(*path, name)]


def test_every_part_of_a_pack_has_a_cell():
    cells = [row.path for rows in ROWS.values() for row in rows] + [("start", "posts")]
    for tab in LISTS:
        for column in tab.columns:
            own = tuple(part for part in column.path if part != "*")
            cells.append(own if column.beside else tab.path + own)
    assert [leaf for leaf in leaves(Pack) if leaf not in {c[: len(leaf)] for c in cells}] == []


@pytest.mark.parametrize("odd", ["\ufffe", "\uffff"])
def test_a_character_that_xml_forbids_does_not_spoil_the_workbook(odd):
    pack = Pack.read(ODD.written() | {"about": f"Long{odd}ago"})
    assert read(write_workbook(pack)).pack.about == "Long\N{REPLACEMENT CHARACTER}ago"
