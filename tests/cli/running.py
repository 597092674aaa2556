import json
import subprocess
import sys


def haulage(*arguments):
    command = [sys.executable, "-m", "haulage", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


def answer(*arguments):
    result = haulage(*arguments, "--json")
    assert (result.returncode, result.stderr) == (0, ""), result.stderr
    return json.loads(result.stdout)
