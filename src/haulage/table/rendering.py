"""Jinja, with everything escaped. Each game's templates go by its name."""

from jinja2 import ChoiceLoader, Environment, PackageLoader, PrefixLoader, StrictUndefined

from haulage import catalog
from haulage.core import words

LOG_PAGE = 30  # moves

_templates = Environment(
    loader=ChoiceLoader(
        [
            PackageLoader("haulage.table"),
            PrefixLoader({game: PackageLoader(f"haulage.table.{game}") for game in catalog.GAMES}),
        ]
    ),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
for word_filter in (words.counted, words.listed, words.signed, words.spoken):
    _templates.filters[word_filter.__name__] = word_filter


def render(template: str, **context: object) -> str:
    return _templates.get_template(template).render(context)
