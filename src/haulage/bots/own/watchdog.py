"""A program that kills a process tree when its standard input ends: `watchdog.py PID`.

The server holds the other end, which closes however the server dies. A thread in the bot's own
process could not do this, since a bot may hold the GIL for ever. It runs without the package.
"""

import os
import signal
import sys
from contextlib import suppress


def kill_tree(pid: int) -> None:
    """Kill a process that leads a group, and whatever it has started."""
    with suppress(OSError):  # It may have ended already.
        if sys.platform == "win32":
            os.kill(pid, signal.SIGTERM)  # Its job object then ends the rest.
        else:
            os.killpg(pid, signal.SIGKILL)


if __name__ == "__main__":
    sys.stdin.buffer.read()
    kill_tree(int(sys.argv[1]))
