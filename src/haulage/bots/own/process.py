"""A child process that answers requests within a time limit, and never outlives this one."""

import codecs
import json
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from subprocess import DEVNULL, PIPE
from typing import IO, cast

from haulage.bots.own import watchdog
from haulage.core.json_files import Json

GRACE = 1  # seconds, in which a process that is ending may say why
CLOCK_ERROR = 0.05  # seconds. A child that ended itself too early would seem to have crashed.
MOST_OUTPUT = 20_000  # bytes that are shown for each request
OUTPUT_CUT = "\n(The bot printed more, which is left out.)\n"


class TimedOut(Exception):
    """No answer came in time, so the process was killed."""


class Crashed(Exception):
    """The process ended without an answer."""


class Process:
    """A running Python program that calls `answering.answer_requests`.

    What it prints goes to our standard error. One thread at a time may ask, and any may kill.
    """

    def __init__(self, arguments: Sequence[str]) -> None:
        self._child = _start_python(["-P", "-u", *arguments], group=0, output=PIPE)
        self._requests, self._answers, self._output = cast(
            tuple[IO[bytes], ...], (self._child.stdin, self._child.stdout, self._child.stderr)
        )
        # As a member of the child's group, it keeps that number from going to another process.
        guarding = ["-I", "-S", watchdog.__file__, str(self._child.pid)]
        self._watchdog = _start_python(guarding, group=self._child.pid, output=DEVNULL)
        self._killing, self._killed = threading.Lock(), False
        self._printed = 0
        self._relay = threading.Thread(target=self._relay_output, name="bot's output", daemon=True)
        self._relay.start()

    def ask(self, request: object, seconds: float) -> Json:
        """The answer. After `TimedOut` or `Crashed`, the process is closed."""
        message, self._printed = pickle.dumps((request, seconds + CLOCK_ERROR)), 0
        deadline = time.monotonic() + seconds
        timer = threading.Timer(seconds + GRACE, self.kill)  # That ends a blocked read or write.
        timer.daemon = True
        timer.start()
        try:
            self._requests.write(message)
            self._requests.flush()
            return cast(Json, json.loads(self._answers.readline()))
        except (OSError, ValueError):
            late = time.monotonic() >= deadline
        finally:
            timer.cancel()
        with suppress(subprocess.TimeoutExpired):
            self._child.wait(GRACE)
        self.close()
        raise TimedOut if late else Crashed(_ending(self._child.returncode))

    def kill(self) -> None:
        with self._killing:
            if not self._killed:
                self._killed = True
                watchdog.kill_tree(self._child.pid)
                self._child.kill()  # even if it has left its group
                self._watchdog.kill()

    def close(self) -> None:
        """Kill the process and free its pipes. No thread may be asking."""
        self.kill()
        self._child.wait()
        self._watchdog.wait()
        cast(IO[bytes], self._watchdog.stdin).close()
        self._answers.close()
        with suppress(OSError):  # A request may be half written.
            self._requests.close()
        self._relay.join(GRACE)

    def _relay_output(self) -> None:
        """Show the start of what is printed. All is read, or the child would be blocked."""
        decoder = codecs.getincrementaldecoder("utf-8")("replace")
        with self._output:
            while chunk := os.read(self._output.fileno(), 2**16):
                room = MOST_OUTPUT - self._printed
                self._printed += len(chunk)
                if room >= 0:
                    text = decoder.decode(chunk[:room]) + (OUTPUT_CUT if len(chunk) > room else "")
                    with suppress(OSError, ValueError):  # The terminal may be gone.
                        print(text, end="", file=sys.stderr, flush=True)


def _start_python(arguments: Sequence[str], group: int, output: int) -> subprocess.Popen[bytes]:
    """A Python outside the terminal's process group, so that Ctrl-C is for this process alone."""
    return subprocess.Popen(
        [sys.executable, *arguments],
        stdin=PIPE,
        stdout=output,
        stderr=output,
        env=os.environ | {"PYTHONIOENCODING": "utf-8"},
        process_group=group,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


def _ending(status: int) -> str:
    if status < 0:
        return f"Its process was ended by signal {-status} ({signal.strsignal(-status)})."
    return f"Its process ended with status {status}."
