"""A report as a page: one file that needs nothing else, or a part of a page at the table."""

from importlib.resources import files

from jinja2 import PackageLoader

from haulage.core.templates import templates_of
from haulage.lab.report import Chart, Figure, Report

_templates = templates_of(PackageLoader(__package__))
_templates.tests["chart"] = lambda part: isinstance(part, Chart)
_templates.tests["figure"] = lambda cell: isinstance(cell, Figure)


def whole_page(report: Report, command: str = "") -> str:
    """The report as a file of its own. `command` plays the same games again."""
    template = _templates.get_template("file.html")
    return template.render(report=report, command=command, style=stylesheet(report), table=False)


def article(report: Report) -> str:
    """The report as a part of a page, whose script opens a game at a button's press."""
    return _templates.get_template("report.html").render(report=report, command="", table=True)


def stylesheet(report: Report) -> str:
    return (files(__package__) / "static" / "report.css").read_text("utf-8") + report.styles
