"""Jinja as every page uses it: all is escaped, and a misspelt name is an error."""

from collections.abc import MutableMapping
from typing import Any

from jinja2 import BaseLoader, Environment, StrictUndefined

from haulage.core import words

FILTERS = (words.counted, words.listed, words.percent, words.signed, words.spoken)


class _Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        return {**self.globals, **(d or {})}  # Jinja's ChainMap is slow to copy at every render.


def templates_of(loader: BaseLoader) -> Environment:
    templates = _Templates(
        loader=loader,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        cache_size=-1,
        auto_reload=False,  # It would look at the disk for every macro that a page imports.
    )
    templates.filters |= {each.__name__: each for each in FILTERS}
    return templates
