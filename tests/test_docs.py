"""The manual stays true."""

import re
import shutil
from importlib import import_module
from importlib.resources import files
from pathlib import Path

import pytest

from haulage.logistico.rules import Rules
from haulage.sheets.headings import TABS
from haulage.sheets.tabs import CARDS
from haulage.talathen.cards import Effect
from haulage.talathen.dials import DIALS
from haulage.talathen.notation import ORDERS, usage
from haulage.talathen.orders import Act
from haulage.talathen.rules import Rulings

ROOT = Path(__file__).resolve().parent.parent
PAGES = {path: path.read_text("utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}
EXAMPLES = [
    pytest.param(code, id=path.name)
    for path, text in sorted(PAGES.items())
    for code in re.findall(r"```python\n(.*?)```", text, re.DOTALL)
]


def missing_from(page, terms):
    return [term for term in terms if term not in PAGES[ROOT / "docs" / page]]


@pytest.mark.parametrize("code", EXAMPLES)
def test_an_example_runs_and_checks_or_saves_its_result(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(files("haulage.logistico") / "pack.json", "my-map.json")
    exec(code, {})
    assert "assert " in code or len(list(tmp_path.iterdir())) == 2


def anchors(page):
    """The names that GitHub gives to a page's headings."""
    headings = re.findall(r"^#+ (.*)", PAGES[page], re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_file_and_its_heading():
    links = [
        ((path.parent / file if file else path).resolve(), anchor)
        for path, text in PAGES.items()
        for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", text)
    ]
    assert [file for file, _ in links if not file.exists()] == []
    assert [(file, name) for file, name in links if name and name not in anchors(file)] == []


def test_every_benchmark_is_on_the_page_of_measurements():
    scripts = [
        path for path in ROOT.glob("benchmarks/*.py") if "__main__" in path.read_text("utf-8")
    ]
    commands = [f"python -m benchmarks.{path.stem}" for path in scripts]
    assert missing_from("measurements.md", commands) == []


def test_every_rule_order_and_setting_is_documented():
    orders = [usage(verb) for verb, kind in ORDERS.items() if kind is not Act]
    settings = [f"`{name}`" for name in Rulings.model_fields]
    assert missing_from("changes.md", [f"`{name}`" for name in DIALS]) == []
    assert missing_from("logistico.md", [f"| L{n} |" for n in range(1, 27)]) == []
    assert (
        missing_from("talathen.md", [f"| T{n} |" for n in range(1, 31)] + orders + settings) == []
    )
    assert (
        missing_from("packs.md", [f"`{key}`" for key in Rules.model_fields | Effect.model_fields])
        == []
    )


def test_every_sheet_and_card_column_is_documented():
    names = [tab.title for tab in TABS] + [
        column.heading for column in CARDS.columns if not column.rare
    ]
    assert missing_from("sheets.md", names) == []


@pytest.mark.parametrize("package", ["logistico", "talathen", "bots", "adapters", "dice"])
def test_every_public_name_is_documented(package):
    assert (
        missing_from(
            "python.md", [f"`{name}" for name in import_module(f"haulage.{package}").__all__]
        )
        == []
    )
