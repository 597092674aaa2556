"""The child's side of `process.py`."""

import faulthandler
import json
import os
import pickle
import sys
from collections.abc import Callable
from typing import Any


def answer_requests(answer: Callable[[Any], object]) -> None:
    """Answer until the requests end. Answers are JSON, so the parent loads none of our classes."""
    # The pipes move out of reach of `input` and `print`, even in a library that is written in C.
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    if sys.platform == "win32":
        from haulage.bots.own.windows_job import end_descendants_with_this_process

        end_descendants_with_this_process()
    else:  # A fork that kept the pipe would hide this process's end.
        os.register_at_fork(after_in_child=answers.close)
    faulthandler.enable()
    while requests.peek():
        request, seconds = pickle.load(requests)
        # It needs no GIL, so it can say where any code has hung.
        faulthandler.dump_traceback_later(seconds, exit=True)
        reply = json.dumps(answer(request))
        faulthandler.cancel_dump_traceback_later()
        answers.write(f"{reply}\n".encode())
        answers.flush()
