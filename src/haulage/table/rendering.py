"""Jinja, with everything escaped. Each game's templates go by its name."""

from collections.abc import Sequence
from typing import Annotated

from fastapi import Response
from jinja2 import ChoiceLoader, Environment, PackageLoader, PrefixLoader, StrictUndefined
from pydantic import BaseModel, Field

from haulage import catalog
from haulage.core import words
from haulage.core.event import LogEntry

LOG_PAGE = 30  # moves
FOLDERS = (*catalog.GAMES, "decks", "editor", "lab")  # each with its templates and static files

_templates = Environment(
    loader=ChoiceLoader(
        [
            PackageLoader("haulage.table"),
            PrefixLoader({folder: PackageLoader(f"haulage.table.{folder}") for folder in FOLDERS}),
        ]
    ),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
for word_filter in (words.counted, words.listed, words.percent, words.signed, words.spoken):
    _templates.filters[word_filter.__name__] = word_filter


class LogPages(BaseModel):
    """How much of the log a page is showing."""

    log_pages: Annotated[int, Field(ge=1)] = 1

    def context(self, log: Sequence[LogEntry]) -> dict[str, object]:
        shown = self.log_pages * LOG_PAGE
        return {"log": log[-shown:], "more_log": len(log) > shown}


def render(template: str, **context: object) -> str:
    return _templates.get_template(template).render(context)


def download(content: str | bytes, name: str, media_type: str) -> Response:
    """The name goes into a header, so it is ours and never a user's text."""
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, media_type=media_type, headers=headers)
