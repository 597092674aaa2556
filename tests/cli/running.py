import json
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from unittest.mock import patch

from haulage.cli import main

# These start servers or workers, or load a user's code. The others are spared a new Python.
IN_A_PROCESS = ("serve", "simulate", "sweep", "hint")


def haulage(*arguments):
    command = [sys.executable, "-m", "haulage", *map(str, arguments)]
    if arguments[0] in IN_A_PROCESS:
        return subprocess.run(command, capture_output=True, text=True, timeout=120)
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
