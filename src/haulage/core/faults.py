"""Faults in data, each with its path, so that whoever shows one can name the place in their way.

The path is spelt out for somebody who wrote JSON. A sheet names the cell, and a form the field.
"""

import re
from collections.abc import Callable, Iterable
from itertools import islice
from typing import NamedTuple

from haulage.core.refusal import Refusal
from haulage.core.words import quoted

MOST_FAULTS_SHOWN = 20

Path = tuple[str | int, ...]  # the keys and indices that lead to a value


class Fault(NamedTuple):
    path: Path
    reason: str

    @classmethod
    def at(cls, place: str, reason: str) -> "Fault":
        return cls(path_of(place), reason)

    def __str__(self) -> str:
        return ": ".join(filter(None, [_spelt(self.path), self.reason]))


class Invalid(Refusal):
    """A refusal of data, with its first faults: each "did you mean" may search many names."""

    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = list(islice(faults, MOST_FAULTS_SHOWN + 1))
        super().__init__(self.worded(_spelt))
        self.args = (self.faults,)  # from which pickle makes it again

    def worded(self, label: Callable[[Path], str]) -> str:
        """The faults, one to a line, each after what `label` calls its place."""
        lines = [": ".join(filter(None, [label(path), reason])) for path, reason in self.faults]
        if len(lines) > MOST_FAULTS_SHOWN:
            lines[-1] = "There are more faults after these."
        return "\n".join(lines)


def path_of(place: str) -> Path:
    """The path that is written as `cards[3].cost`. A user's text is never part of `place`."""
    return tuple(int(step) if step.isdigit() else step for step in re.findall(r"\w+", place))


def _spelt(path: Path) -> str:
    place = ""
    for step in path:
        if isinstance(step, int):
            place += f"[{step}]"
        elif step != "[key]":
            place += f".{step if step.isidentifier() else quoted(step)}"
    return place.removeprefix(".")
