"""A report's order, and how it reads as a page and as text."""

import html
import re
import shlex
import sys
from dataclasses import replace

from haulage.lab.intervals import UNKNOWN, Estimate
from haulage.lab.page import article, whole_page
from haulage.lab.report import Figure, Finding, Remedy, Report, Section, Table, Verdict
from haulage.lab.text import report_lines

FIGURE = Figure(Estimate(12, 2, 22, 50))
ODD = Remedy("a cost of 3", ("cards.<b>Kel's R&D, $5.cost=3", "start.income=+2"))


def finding(kind, verdict, name, **more):
    return Finding(kind, Verdict(verdict), f"About {name}.", "Seen", FIGURE, (name,), **more)


REPORT = Report(
    "Pack",
    "50 campaigns.",
    [
        finding("seats-unsettled", "note", "doubt"),
        finding("deck", "sound", "decks"),
        finding("losses", "note", "losses"),
        *(finding("dead", "fault", f"card {n}") for n in range(4)),
        finding("dead", "fault", "card 4", tried="Try a cost of 3.", remedy=ODD),
        finding("growth", "fault", "growth", tried="It could not be mended."),
    ],
    [],
    answer="It is too generous.",
    proposal=Remedy("less income", ("start.income=4",)),
    source="The pack “Pack”, on seed 3.",
)
TABLE = Table(
    "Prices", ("Card", "Fair"), [("Rope", FIGURE), ("Old Guns", Figure(UNKNOWN))], "In credits."
)


def in_order(text, *pieces):
    places = [text.index(piece) for piece in pieces]
    return places == sorted(places)


def test_a_report_opens_with_five_findings_and_no_kind_crowds_out_another():
    chief, rest = ([each.subjects[0] for each in part] for part in (REPORT.chief, REPORT.rest))
    assert chief == ["card 0", "growth", "card 1", "card 2", "card 3"]
    assert rest == ["card 4", "losses", "decks", "doubt"]


def test_a_page_opens_with_the_answer_and_folds_the_rest_away():
    opening = "too generous", "on seed 3", "About growth.", "It could not be mended.", "card 3"
    assert in_order(
        whole_page(REPORT), *opening, "4 more findings, with 1 to look at", "card 4", "Try a"
    )


def test_the_table_has_a_button_for_each_change_that_worked():
    page = article(REPORT)
    assert re.findall('<button type="button" data-apply="(.*?)">', page) == ["proposal", "7"]
    assert (REPORT.findings[7].remedy, "--set" in page) == (ODD, False)


def test_a_file_and_a_terminal_give_each_change_as_flags(monkeypatch):
    monkeypatch.setattr(sys, "platform", "linux")
    page, text = whole_page(REPORT), "\n".join(report_lines(REPORT))
    assert not any(tag in page for tag in ("<button", "<b>"))
    in_page = map(html.unescape, re.findall('<code class="flags">(.*?)</code>', page))
    for flags in in_page, re.findall("add: (.*)", text):
        assert [*map(shlex.split, flags)] == [
            ["--set", "start.income=4"],
            ["--set", ODD.settings[0], "--set", ODD.settings[1]],
        ]


def test_windows_gets_double_quotes(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    remedy = Remedy("", ("cards.R&D.cost=3", 'cards."A".cost=1', "income=+2"))
    assert remedy.flags == '--set "cards.R&D.cost=3" --set "cards.""A"".cost=1" --set income=+2'


def test_a_terminal_gets_the_tables_between_the_chief_findings_and_the_rest():
    parts = [TABLE._replace(printed=True), TABLE._replace(title="Long")]
    report = replace(REPORT, sections=[Section("Cards", "", parts)])
    text = "\n".join(report_lines(report, ["Summed up."]))
    assert text.startswith("It is too generous.\n")
    assert in_order(text, "! About card 3.", "Prices:", "Summed up.", "More findings:", "card 4")
    assert "Long" not in text


def test_a_report_may_be_only_an_answer_and_a_table():
    section = Section("Cards", "", [TABLE._replace(printed=True)])
    report = Report("Pack", "", [], [section], answer="Rope is a bargain.")
    assert [*report_lines(report)] == [
        "Rope is a bargain.",
        "",
        "Prices:",
        "  Card              Fair",
        "  Rope      12 (2 to 22)",
        "  Old Guns             –",
        "In credits.",
        "",
    ]
    assert not any(word in whole_page(report) for word in ("Findings", "<details", "Worth a look"))


def test_programs_get_the_answer_its_source_and_its_changes():
    written = REPORT.written()
    assert (written["answer"], written["source"]) == (REPORT.answer, REPORT.source)
    assert written["proposal"] == ["start.income=4"]
    assert [each["remedy"] for each in written["findings"] if each["remedy"]] == [[*ODD.settings]]
