"""A dispatch as Markdown, for a chat."""

from haulage.core.chat import bullets, paragraphs, plain, section
from haulage.talathen.dispatch.account import Dispatch


def markdown_lines(dispatch: Dispatch) -> list[str]:
    """Its lines, between any two of which a message may end. A chat draws no tables."""
    figures = [
        f"{name}: {end}" if start == end else f"{name}: {start} → {end}"
        for name, start, end in dispatch.figures
    ]
    return [
        f"## {plain(dispatch.headline)}",
        *section("Highlights", bullets(dispatch.highlights)),
        *section("The books", bullets([*figures, *dispatch.notes])),
        *section("Who is owed what", bullets(dispatch.owed)),
        *section("From the GM", paragraphs(dispatch.gm_words)),
    ]
