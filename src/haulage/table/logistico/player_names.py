"""The names that a new game's form takes. A record may hold any, since it must go on opening."""

import re
import unicodedata
from collections.abc import Iterable

from haulage.core.refusal import Refusal
from haulage.core.schema import plain_name
from haulage.core.words import quoted

# What is not seen, besides spaces and format characters.
FILLERS = re.compile("[\u115f\u1160\u2800\u3164\uffa0]")
SELECTORS = re.compile("[\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")


def distinct_names(typed: Iterable[str]) -> list[str]:
    """The names, if each can be seen and no two read alike."""
    names: dict[str, str] = {}
    for number, text in enumerate(typed, 1):
        reading = _as_read(text)
        try:
            name = plain_name(text if reading else "")
        except Refusal as refusal:
            raise Refusal(f"Player {number}: {refusal.reason}") from None
        if reading in names:
            both = f"Players {list(names).index(reading) + 1} and {number}"
            raise Refusal(f"{both} are both called {quoted(names[reading])}. Rename one of them.")
        names[reading] = name
    return list(names.values())


def _as_read(name: str) -> str:
    """A name without what a reader would not tell apart: case, spacing and Unicode's forms."""
    spaced = FILLERS.sub(" ", SELECTORS.sub("", name))
    seen = "".join(char for char in spaced if unicodedata.category(char) != "Cf")
    folded = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", seen).casefold())
    return " ".join(folded.split())
