"""Jinja as every page uses it: all is escaped, and a misspelt name is an error."""

from jinja2 import BaseLoader, Environment, StrictUndefined

from haulage.core import words

FILTERS = (words.counted, words.listed, words.percent, words.signed, words.spoken)


def templates_of(loader: BaseLoader) -> Environment:
    templates = Environment(
        loader=loader,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,  # It would look at the disk for every macro that a page imports.
    )
    templates.filters |= {each.__name__: each for each in FILTERS}
    return templates
