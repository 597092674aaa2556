"""A report as a page: one file that needs nothing else, or a part of a page at the table."""

from importlib.resources import files

from jinja2 import PackageLoader

from haulage.core.templates import templates_of
from haulage.lab.report import Chart, Figure, Report

MOST_ROWS = 300  # of a table, on a page at the table. The file has them all.

_templates = templates_of(PackageLoader(__package__))
_templates.tests["chart"] = lambda part: isinstance(part, Chart)
_templates.tests["figure"] = lambda cell: isinstance(cell, Figure)
_templates.tests["prose"] = lambda cell: isinstance(cell, str) and cell.endswith(".")


def whole_page(report: Report, command: str = "", question: str = "") -> str:
    """The report as a file of its own. `command` plays the same games again."""
    return _templates.get_template("file.html").render(
        report=report, question=question, command=command, style=stylesheet(report), table=False
    )


def article(report: Report, question: str = "", under_answer: str = "") -> str:
    """The report as a part of a page, whose script opens a game at a button's press."""
    return _templates.get_template("report.html").render(
        report=report,
        question=question,
        command="",
        table=True,
        under_answer=under_answer,
        most_rows=MOST_ROWS,
    )


def stylesheet(report: Report) -> str:
    return (files(__package__) / "static" / "report.css").read_text("utf-8") + report.styles
