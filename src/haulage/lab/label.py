"""What a dial is called in its game's words."""

from collections.abc import Sequence
from typing import NamedTuple

Route = tuple[str | int, ...]  # to a value in a pack, as that is written


class Label(NamedTuple):
    group: str  # the heading that it is listed under
    words: str  # as it stands in a sentence: "the cost of Rope"
    options: Sequence[str] = ()  # its values, if it is neither a number nor a switch
    unset: str = ""  # what holds while it has no value
