"""A cell that lists changes, as people type one."""

import re
from collections.abc import Iterable, Iterator

from haulage.core.refusal import Refusal
from haulage.core.words import slip_for
from haulage.sheets.values import NOTHING
from haulage.talathen.changes.change import QUOTED, parse_change, split_changes
from haulage.talathen.dials import DIALS
from haulage.talathen.keys import key_of

BULLET = re.compile(r"^(?:[-–•*]|\d+[.)]) +")
A_DIAL = "|".join(name.replace("-", "[- ]") for name in DIALS)
JOINT = re.compile(
    rf"{QUOTED}|“[^“”]*”|(?P<joint>(?:,? and|[,.]| &) +)(?=(?:{A_DIAL}) (?:of|by|to) )",
    re.IGNORECASE,
)
ATTEMPT = re.compile(
    r"(?P<dial>[\w -]{1,25}?)(?: of .{1,80}?)? "
    r"(?:by ?[-+−–^\d]|to (?:\d|(?:yes|no|low|medium|high)\b)|[-+−–] ?\d+$)",
    re.IGNORECASE,
)
SIGNED = re.compile(r" by [-+−–^]", re.IGNORECASE)


def changes(text: str) -> list[str]:
    """The changes in a cell, which are yet to be understood."""
    if text.casefold() in NOTHING:
        return []
    parts = map(_bare, split_changes(text.replace("\v", "\n")))  # as Word copies a line break
    return [change for part in parts for change in _unjoined(part)]


def are_changes(cells: Iterable[str]) -> bool:
    """Whether a column's cells are meant as changes, however faulty, and not as prose."""
    lists = [found for found in map(changes, cells) if found]
    if any(SIGNED.search(each) and _is_change(each) for found in lists for each in found):
        return True
    attempts = sum(any(map(_is_attempt, found)) for found in lists)
    return 2 * attempts >= len(lists) > 0


def _bare(part: str) -> str:
    """A change without a list's bullet, or the marks that a chat puts round code."""
    text = BULLET.sub("", part).removesuffix(",")
    return text.strip("`") if text.startswith("`") else text


def _unjoined(text: str) -> Iterator[str]:
    """The changes that a comma or an "and" joins, which would else be taken for one long name."""
    start = 0
    for found in JOINT.finditer(text):
        if found["joint"] and _is_change(first := text[start : found.start()]):
            yield first
            start = found.end()
    yield text[start:]


def _is_change(text: str) -> bool:
    try:
        parse_change(text)
    except Refusal:
        return False
    return True


def _is_attempt(text: str) -> bool:
    found = ATTEMPT.match(text)
    return _is_change(text) or bool(found and slip_for(key_of(found["dial"]), DIALS))
