#!/usr/bin/env python3
"""Set Haulage up in an environment of its own, and run it.

python3 run.py              start the table and open it
python3 run.py test         run every check; further arguments go to pytest
python3 run.py ARGUMENTS    the same as `haulage ARGUMENTS`
"""

# Only the standard library, and syntax that lets an old Python get as far as saying so.
from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryFile

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
WINDOWS = os.name == "nt"
PYTHON = str(ENVIRONMENT / ("Scripts/python.exe" if WINDOWS else "bin/python"))
IN_CI = bool(os.environ.get("CI"))
OLDEST_PYTHON = (3, 11)

IMPORT_LINTER = "from importlinter.cli import lint_imports_command; lint_imports_command()"
ALL_CORES = ["--numprocesses=logical", "--maxprocesses=4", "--dist=worksteal"]
PYTHON_CHECKS = {
    "ruff": [PYTHON, "-m", "ruff", "check", "."],
    "ruff format": [PYTHON, "-m", "ruff", "format", "--check", "."],
    "mypy": [PYTHON, "-m", "mypy"],
    "import-linter": [PYTHON, "-c", IMPORT_LINTER],
}


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Haulage needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    if arguments[:1] == ["test"]:
        install_checks()
        return run_checks(arguments[1:])
    install("play", "--editable", ".")
    # -P keeps a stray file in the user's folder from standing in for a library.
    command = [PYTHON, "-P", "-m", "haulage", *(arguments or ["serve"])]
    if not WINDOWS:
        os.execv(PYTHON, command)  # So that signals reach the server itself.
    return subprocess.call(command)


def install_checks() -> None:
    install("test", "--editable", ".[test]", "--constraint", "constraints.txt", "--no-compile")


def install(purpose: str, *what: str) -> None:
    """Do nothing if this was done before, in this folder, for these requirements."""
    stamp = ENVIRONMENT / f"installed-{purpose}"
    wanted = fingerprint("pyproject.toml", "constraints.txt")
    if not Path(PYTHON).exists():
        venv.create(ENVIRONMENT, clear=True, symlinks=not WINDOWS)
    elif stamp.exists() and stamp.read_text() == wanted:
        return
    pip = find_pip()
    say(f"Installing Haulage into {ENVIRONMENT}. This happens once, and takes about a minute.")
    if subprocess.call([*pip, "install", "--quiet", *what], cwd=ROOT, stdout=sys.stderr):
        sys.exit("Installing failed, as pip says above. Check your connection, and run this again.")
    stamp.write_text(wanted)


def find_pip() -> list[str]:
    own = [PYTHON, "-m", "pip"]
    if works(*own, "--version") or works(PYTHON, "-m", "ensurepip"):
        return own
    # Debian's Python comes without ensurepip, but a pip outside can install into the environment.
    outside = [sys.executable, "-m", "pip", "--python", PYTHON]
    if works(*outside, "--version"):
        return outside
    package = f"python{sys.version_info.major}.{sys.version_info.minor}-venv"
    sys.exit(f"This Python has no pip. Run this, then try again:\n\n  sudo apt install {package}")


def run_checks(pytest_arguments: list[str]) -> int:
    """Run them all even if one fails, so that one run shows everything."""
    checks = {**PYTHON_CHECKS, **script_checks()}
    with ThreadPoolExecutor(1) as aside:  # While the tests start, a core is free.
        results = aside.map(run_quietly, checks.values())
        say("== pytest")
        tests = [PYTHON, "-m", "pytest", *ALL_CORES, *pytest_arguments]
        failed = ["pytest"] if subprocess.call(tests, cwd=ROOT) else []
        for name, (status, output) in zip(checks, results, strict=True):
            say(f"\n== {name}\n{output}".rstrip())
            failed += [name] if status else []
    say(f"\nFailed: {', '.join(failed)}." if failed else "\nEvery check that ran has passed.")
    return 1 if failed else 0


def run_quietly(command: list[str]) -> tuple[int, str]:
    with TemporaryFile("w+", encoding="utf-8", errors="replace") as output:
        status = subprocess.call(command, cwd=ROOT, stdout=output, stderr=subprocess.STDOUT)
        output.seek(0)
        return status, output.read()


def script_checks() -> dict[str, list[str]]:
    npm = shutil.which("npm")
    if npm is None:
        advice = "They need Node.js with npm, from nodejs.org or `sudo apt install npm`."
        if IN_CI:
            sys.exit(f"The script checks must run in CI. {advice}")
        say(f"Skipping the script checks. {advice}")
        return {}
    stamp, wanted = ROOT / "node_modules" / "installed", fingerprint("package-lock.json")
    if not stamp.exists() or stamp.read_text() != wanted:
        if subprocess.call([npm, "ci", "--no-audit", "--no-fund"], cwd=ROOT):
            sys.exit("Installing the script checks failed, as npm says above.")
        stamp.write_text(wanted)
    return {f"script {name}": [npm, "run", "--silent", name] for name in ("types", "format")}


def fingerprint(*names: str) -> str:
    contents = b"".join((ROOT / name).read_bytes() for name in names)
    return hashlib.sha256(os.fsencode(ROOT) + contents).hexdigest()


def works(*command: str) -> bool:
    return subprocess.run(command, capture_output=True).returncode == 0


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        sys.exit(f"Cannot set Haulage up in {ROOT}: {error}")
