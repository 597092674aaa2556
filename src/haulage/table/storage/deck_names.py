"""The names of kept decks. Those that differ only in a version's number are one series."""

import re
import unicodedata
from collections.abc import Collection
from itertools import count

from haulage.core.schema import LONGEST_NAME

# Ours, or the "(2)" that a browser adds when it downloads the same file again.
NUMBERED = re.compile(r"(.+)(?:, version ([0-9]{1,6})|\([0-9]{1,2}\))", re.IGNORECASE)
LONGEST_STEM = LONGEST_NAME - len(", version 1000000")


def series_of(name: str) -> str:
    """What the names of a deck's versions have in common."""
    stem, _ = _parts(name)
    return _folded(stem[:LONGEST_STEM])


def is_taken(name: str, names: Collection[str]) -> bool:
    """Whether one of the names reads the same, whatever its capitals and spaces."""
    return _folded(name) in map(_folded, names)


def next_name(wanted: str, names: Collection[str]) -> str:
    """A name for a new deck: the one that it wants, or the next version if others have that."""
    stem, _ = _parts(wanted)
    versions = [_parts(name)[1] for name in names if series_of(name) == series_of(wanted)]
    if not versions and not is_taken(stem, names):
        return stem
    short = stem[:LONGEST_STEM].rstrip()
    later = (f"{short}, version {number}" for number in count(max(versions, default=1) + 1))
    return next(name for name in later if not is_taken(name, names))


def _parts(name: str) -> tuple[str, int]:
    """A name's stem and its version."""
    found = NUMBERED.fullmatch(name)
    return (found[1].rstrip(), int(found[2] or 1)) if found else (name, 1)


def _folded(name: str) -> str:
    visible = (char for char in name if unicodedata.category(char) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", "".join(visible)).casefold().split())
