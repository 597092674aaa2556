"""Parsing with a cache of the steps, since a search plays the same few over and over."""

from functools import lru_cache

from haulage.core.refusal import Refusal
from haulage.logistico.notation import MOST_STEPS, Move, Step, parse_move

LONGEST_CACHED = 2000  # characters of a move, so that no sender can fill the memory


def read_move(text: str) -> tuple[Move, str]:
    """What `parse_move` gives, and the notation that a record has for it."""
    if len(text) <= LONGEST_CACHED and text.count(",") < MOST_STEPS:
        try:
            steps, written = zip(*map(_read_step, text.split(",")), strict=True)
            return Move(steps), ", ".join(written)
        except Refusal:
            pass  # Only the whole move's refusal can give the step's number.
    move = parse_move(text)
    return move, str(move)


def read_step(text: str) -> Step | None:
    """The step that a text with no comma names, if it is short and names one."""
    try:
        return _read_step(text)[0] if len(text) <= LONGEST_CACHED else None
    except Refusal:
        return None


@lru_cache(maxsize=4096)
def _read_step(text: str) -> tuple[Step, str]:
    for step in parse_move(text).steps:
        return step, str(step)
    raise Refusal("The step is empty.")
