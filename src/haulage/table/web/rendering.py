"""The pages' templates. Each goes by the folder that holds its `templates/`: `web/log.html`."""

from types import SimpleNamespace
from typing import TypeVar, cast

from fastapi.responses import HTMLResponse
from jinja2 import FileSystemLoader, PrefixLoader

from haulage.core.command import command_line
from haulage.core.templates import templates_of
from haulage.printing.emblems import ART
from haulage.table.web.static_files import PREFIX, folders_named, static_url

View = TypeVar("View")

_loaders = {name: FileSystemLoader(at) for name, at in folders_named("templates").items()}
_templates = templates_of(PrefixLoader(_loaders))
_templates.globals |= {"static": static_url, "static_prefix": PREFIX, "command_line": command_line}
_templates.globals |= ART


def render(template: str, /, **context: object) -> str:
    return _templates.get_template(template).render(context)


def page(template: str, /, **context: object) -> HTMLResponse:
    return HTMLResponse(render(template, **context))


def only(view: View, fields: str) -> View:
    """Some fields of a view. A part that is given no more is drawn again only when they change."""
    return cast(View, SimpleNamespace(**{name: getattr(view, name) for name in fields.split()}))
