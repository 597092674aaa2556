"""Every check, as `python3 run.py test` runs them in the environment that it has set up."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from tempfile import TemporaryFile

from run import ROOT, fingerprint, is_stamped, say

PYTHON = sys.executable
IN_CI = bool(os.environ.get("CI"))

IMPORT_LINTER = "from importlinter.cli import lint_imports_command; lint_imports_command()"
CORES, MOST_WORKERS = os.cpu_count() or 1, 4
PYTHON_CHECKS = {
    "ruff": [PYTHON, "-m", "ruff", "check", "."],
    "ruff format": [PYTHON, "-m", "ruff", "format", "--check", "."],
    "mypy": [PYTHON, "-m", "mypy"],
    "import-linter": [PYTHON, "-c", IMPORT_LINTER],
}
FULL_RUN_CHECKS = {"wheels": [PYTHON, "-m", "pytest", "--quiet", "tests/starting/wheels.py"]}
SCRIPT_CHECKS = ("types", "format", "compat")


def run_checks(pytest_arguments: list[str]) -> int:
    """Run them all even if one fails, so that one run shows everything."""
    checks = PYTHON_CHECKS | script_checks() | ({} if pytest_arguments else FULL_RUN_CHECKS)
    # The slow tests often wait, for a browser's frame or a bot's pause. A spare worker fills in.
    workers = min(CORES if pytest_arguments else CORES + 1, MOST_WORKERS)
    tests = [PYTHON, "-m", "pytest", f"-n{workers}", "--dist=worksteal", *pytest_arguments]
    with ThreadPoolExecutor(1) as aside:  # While the tests start, a core is free.
        results = aside.map(run_quietly, checks.values())
        say("== pytest")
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
    if not is_stamped(stamp, wanted):
        if subprocess.call([npm, "ci", "--no-audit", "--no-fund"], cwd=ROOT):
            sys.exit("Installing the script checks failed, as npm says above.")
        stamp.write_text(wanted)
    return {f"script {name}": [npm, "run", "--silent", name] for name in SCRIPT_CHECKS}


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        sys.exit(run_checks(sys.argv[1:]))
    sys.exit(130)
