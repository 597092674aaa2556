"""The program that runs a user's bot: `python -m haulage.bots.own.worker FILE.py:FUNCTION`."""

import sys
import traceback
from contextlib import suppress
from functools import partial

from haulage.bots.loading import load_bot
from haulage.bots.logistico.warmup import load_kernel
from haulage.bots.own.answering import answer_requests
from haulage.bots.own.bot import Request
from haulage.core.json_files import Json
from haulage.core.refusal import Refusal
from haulage.core.words import quoted
from haulage.logistico import Move, View

CALLERS = ("haulage.bots.loading", "importlib.")  # the modules that run a user's code


def answer(source: str, request: Request) -> Json:
    """The `move` if one was asked for, or else a failure's `trouble` and `details`."""
    try:
        match request:
            case "warm up":
                with suppress(Refusal):  # A bot that needs the search is told when it calls.
                    load_kernel()
            case "load":
                load_bot(source)
            case (view, seed):
                return _move(source, view, seed)
    except Refusal as refusal:
        return {"trouble": "raised an error", "details": f"{refusal}{_traceback(refusal)}"}
    return {}


def _move(source: str, view: View, seed: int) -> Json:
    move: object = load_bot(source)(view, seed)
    if isinstance(move, Move | str):
        return {"move": str(move)}
    details = f"It returned {quoted(repr(move))}, of type {type(move).__name__}."
    return {"trouble": "gave something that is not a move", "details": details}


def _traceback(refusal: Refusal) -> str:
    """The traceback of the user's error, if that was the cause, without our callers."""
    if not (error := refusal.__cause__):
        return ""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals.get("__name__", "").startswith(CALLERS):
        frames = frames.tb_next
    return "\n" + "".join(traceback.format_exception(type(error), error, frames)).rstrip()


if __name__ == "__main__":
    answer_requests(partial(answer, sys.argv[1]))
