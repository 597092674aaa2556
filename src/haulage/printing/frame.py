"""What every printout shares: the paper, the stylesheet, and the script that makes text fit.

A game's template imports `page` and `cards` from `pieces.html`, and marks any box whose text may be
too long with the class `fit`.
"""

from dataclasses import dataclass
from enum import StrEnum
from importlib.resources import files

from jinja2 import PackageLoader

from haulage.core.templates import templates_of
from haulage.printing.emblems import ART

_templates = templates_of(PackageLoader(__package__))
_templates.globals |= ART


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"

    @property
    def label(self) -> str:
        return self.title()


@dataclass(frozen=True)
class Printout:
    title: str
    pages: str  # markup
    style: str

    @classmethod
    def of(cls, title: str, template: str, style: str, **context: object) -> "Printout":
        pages = _templates.get_template(template).render(context, title=title)
        return cls(title, pages, style)

    @property
    def script(self) -> str:
        return static("frame.js")

    def html(self, paper: Paper, served_at: str | None = None) -> str:
        """One whole file; or, for a server that allows nothing inline, a page that links to its
        `style.css` and `script.js` under `served_at`."""
        frame = _templates.get_template("frame.html")
        return frame.render(printout=self, paper=paper, papers=Paper, served_at=served_at)


def with_frame(*styles: str) -> str:
    """A printout's whole stylesheet, from the game's own."""
    return "".join((static("frame.css"), *styles))


def static(name: str) -> str:
    return (files(__package__) / "static" / name).read_text("utf-8")
