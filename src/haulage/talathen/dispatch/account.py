"""A dispatch as one structure of plain text, which is then written as Markdown or as HTML."""

from dataclasses import dataclass

from haulage.talathen.dispatch.figures import Figure, figures, holdings, turnover
from haulage.talathen.dispatch.highlights import highlights
from haulage.talathen.dispatch.owed import owed
from haulage.talathen.history import Span
from haulage.talathen.state import Phase


@dataclass(frozen=True)
class Dispatch:
    round: int
    headline: str
    highlights: tuple[str, ...]
    figures: tuple[Figure, ...]
    notes: tuple[str, ...]  # on the figures
    owed: tuple[str, ...]
    gm_words: tuple[str, ...]  # by paragraph


def dispatch_of(span: Span, gm_words: str = "") -> Dispatch:
    chosen, round = highlights(span.steps), span.closing.round
    so_far = "" if span.closing.phase is Phase.END else " so far"
    return Dispatch(
        round=round,
        headline=f"Talathen logistics, round {round}{so_far}: "
        + (chosen[0].headline if chosen else "All quiet"),
        highlights=tuple(each.text for each in chosen),
        figures=tuple(figures(span.public.opening, span.public.closing)),
        notes=(*turnover(span.steps), *holdings(span.public.closing)),
        owed=tuple(owed(span)),
        gm_words=tuple(filter(None, map(str.strip, gm_words.splitlines()))),
    )
