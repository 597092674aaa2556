"""The beginnings of one turn, by their notation, for a bot that builds it step by step."""

from haulage.core.refusal import Refusal
from haulage.logistico.cached_notation import read_step
from haulage.logistico.notation import Move, parse_move
from haulage.logistico.steps import take_step, take_steps
from haulage.logistico.turn import Turn

MOST_KEPT = 10_000


class PartialTurns:
    """A cache of partial turns, so that asking about one more step replays none of the others."""

    def __init__(self, start: Turn) -> None:
        self._start = start
        self._known = {"": start}

    def after(self, so_far: Move | str) -> Turn:
        if not isinstance(so_far, str):
            so_far = _notation(so_far)
        if (turn := self._known.get(so_far)) is None:
            if len(self._known) >= MOST_KEPT:
                self._known = {"": self._start}
            turn = self._known[so_far] = self._play(so_far)
        return turn

    def _play(self, text: str) -> Turn:
        earlier, comma, last = text.rpartition(",")
        before = self._known.get(earlier)
        if before and bool(comma) == bool(before.steps) and (step := read_step(last)):
            return take_step(before, step)
        return take_steps(self._start, parse_move(text).steps)


def _notation(move: object) -> str:
    if not isinstance(move, Move):
        kind = type(move).__name__
        raise Refusal(
            f"Give the steps so far as one text, with commas between them, not as {kind}."
        )
    return str(move)
