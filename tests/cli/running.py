import json
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from unittest.mock import patch

from haulage.cli import main
from tests.forking import can_fork, run_forked

# These start servers or workers, or load a user's code. The others are spared a process.
IN_A_PROCESS = ("serve", "simulate", "sweep", "hint")
IN_A_NEW_PYTHON = ("hint",)  # It must load the bots by itself.
PATIENCE = 120  # seconds


def haulage(*arguments):
    command = [sys.executable, "-m", "haulage", *map(str, arguments)]
    if arguments[0] in IN_A_PROCESS:
        if arguments[0] not in IN_A_NEW_PYTHON and can_fork():
            return run_forked("haulage", arguments, PATIENCE)
        return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    with (
        patch("sys.argv", command[2:]),
        redirect_stdout(StringIO()) as out,
        redirect_stderr(StringIO()) as err,
    ):
        try:
            main()
        except SystemExit as end:
            return subprocess.CompletedProcess(command, end.code, out.getvalue(), err.getvalue())


def answer(*arguments):
    result = haulage(*arguments, "--json")
    assert (result.returncode, result.stderr) == (0, ""), result.stderr
    return json.loads(result.stdout)
