"""Text for a chat: Markdown in which users' words stay text, in messages that are short enough."""

import re
import textwrap
from collections.abc import Iterable, Sequence

LONGEST_MESSAGE = 1999  # in UTF-16 units, as Discord counts
MOST_BYTES = 4000  # in UTF-8, as ntfy counts
LONGEST_LINE = 900  # before escaping, which at most doubles it
MARKUP = re.compile(r"[\\`*_~|<>\[\]#&$]|^[-+=]|:(?=\w+:)")
LIST_NUMBER = re.compile(r"^(\d+)([.)])")
NO_MENTION = "@\N{ZERO WIDTH SPACE}"
OUR_MARKUP = re.compile(r"\\(.)|\*\*|^## ", re.MULTILINE)


def plain(text: str) -> str:
    """Markdown that shows this text as it is, and calls on nobody."""
    escaped = LIST_NUMBER.sub(r"\1\\\2", MARKUP.sub(r"\\\g<0>", text))
    return escaped.replace("@", NO_MENTION)


def without_markup(markdown: str) -> str:
    """The bare text of Markdown that holds only headings, bold and what `plain` gives."""
    return OUR_MARKUP.sub(r"\1", markdown)


def bullets(texts: Iterable[str]) -> list[str]:
    return [f"- {plain(line)}" for text in texts for line in textwrap.wrap(text, LONGEST_LINE)]


def paragraphs(texts: Iterable[str]) -> list[str]:
    return [f"\n{plain(line)}" for text in texts for line in textwrap.wrap(text, LONGEST_LINE)]


def section(title: str, lines: Sequence[str]) -> list[str]:
    """Lines under a title of ours. It is joined to the first, so that no message ends on it."""
    return [f"\n**{title}**\n\n{lines[0].lstrip()}", *lines[1:]] if lines else []


def fits(message: str) -> bool:
    units = len(message.encode("utf-16-le")) // 2
    return units <= LONGEST_MESSAGE and len(message.encode()) <= MOST_BYTES


def as_messages(lines: Iterable[str]) -> list[str]:
    messages: list[str] = []
    for line in lines:
        if messages and fits(longer := f"{messages[-1]}\n{line}"):
            messages[-1] = longer
        else:
            messages.append(line.lstrip())
    return messages
