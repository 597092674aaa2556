"""The beginnings of one turn, by their notation, for a bot that builds it step by step."""

from functools import lru_cache

from haulage.core.refusal import Refusal
from haulage.logistico.notation import Move, Step, parse_move
from haulage.logistico.options import legal_steps
from haulage.logistico.steps import take_step, take_steps
from haulage.logistico.turn import Turn

MOST_KEPT = 10_000


class PartialTurns:
    """A cache of partial turns, so that asking about one more step replays none of the others."""

    def __init__(self, start: Turn) -> None:
        self._start = start
        self._known = {"": start}

    def steps_after(self, so_far: Move | str) -> list[str]:
        return list(map(_written, legal_steps(self.after(so_far))))

    def after(self, so_far: Move | str) -> Turn:
        if isinstance(so_far, Move):
            so_far = str(so_far)
        elif not isinstance(so_far, str):
            kind = type(so_far).__name__
            raise Refusal(f"The steps so far are one text, with commas between them, not {kind}.")
        if (turn := self._known.get(so_far)) is None:
            if len(self._known) >= MOST_KEPT:
                self._known = {"": self._start}
            turn = self._known[so_far] = self._play(so_far)
        return turn

    def _play(self, text: str) -> Turn:
        earlier, comma, last = text.rpartition(",")
        before = self._known.get(earlier)
        if before and bool(comma) == bool(before.steps) and (step := _step(last)):
            return take_step(before, step)
        return take_steps(self._start, parse_move(text).steps)


_written = lru_cache(maxsize=4096, typed=True)(str)


@lru_cache(maxsize=4096)
def _step(text: str) -> Step | None:
    """The step, if the text is one. If not, the whole move's refusal will give its number."""
    try:
        return next(iter(parse_move(text).steps), None)
    except Refusal:
        return None
