"""`simulate` and `sweep`, as they are typed."""

import csv
import json
import os
import signal
import subprocess
import sys
import time
from statistics import fmean

import psutil
import pytest

from haulage import talathen
from tests.cli.running import answer, haulage
from tests.waiting import until

pytestmark = pytest.mark.slow

SHORT = "talathen", "--bots", "spender", "--rounds", 2


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_the_csv_the_report_and_any_one_record_are_of_the_games_that_were_played(tmp_path):
    page, sheet = tmp_path / "report.html", tmp_path / "raw.csv"
    flags = "--games", 5, "--jobs", 1, "--report", page, "--csv", sheet
    found = answer("simulate", *SHORT, *flags, "--records", tmp_path / "all")
    worths = [float(row["worth"]) for row in rows(sheet)]
    assert (len(worths), fmean(worths)) == (5, pytest.approx(found["results"]["mean_worth"][0]))
    assert "5 campaigns" in page.read_text("utf-8")
    answer("simulate", *SHORT, "--only", 3, "--records", tmp_path)
    name = "talathen-0-00003.json"
    assert (tmp_path / name).read_bytes() == (tmp_path / "all" / name).read_bytes()

    on = answer("simulate", "talathen", "--from", tmp_path / name, "--rounds", 4, "--games", 1)
    assert (talathen.load(tmp_path / name).round, on["results"]["rounds"]) == (3, [3, 4])


def test_a_sweep_compares_two_packs():
    flags = "--games", 20, "--jobs", 1, "--against", "five-isles", "--against", "house-rules"
    found = answer("sweep", "logistico", *flags)["results"]["comparisons"]
    same = [each["interval"] for each in found if each["variation"] == "the pack five-isles"]
    assert same == [[0, 0]] * 4
    assert any(each["difference"] for each in found)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send one process Ctrl-C.")
@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_reports_on_what_is_finished(tmp_path, jobs):
    flags = "--games", 10**6, "--jobs", jobs, "--records", tmp_path, "--csv", tmp_path / "raw.csv"
    with subprocess.Popen(
        [sys.executable, "-m", "haulage", "simulate", *map(str, SHORT + flags), "--json"],
        stdout=subprocess.PIPE,
        start_new_session=True,
        # A shell's background job hands down an ignored Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        try:
            while process.poll() is None and len([*tmp_path.glob("*.json")]) < 8:
                time.sleep(0.05)
            os.killpg(process.pid, signal.SIGINT)
            found = json.loads(process.communicate(timeout=60)[0])
        finally:
            process.kill()
    assert process.returncode == 130
    assert found["games"] == len(rows(tmp_path / "raw.csv")) == len([*tmp_path.glob("*.json")])
    whole = answer("simulate", *SHORT, "--games", found["games"], "--jobs", 1)
    assert found["results"] == whole["results"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send one process Ctrl-C.")
@pytest.mark.parametrize("ending", ["SIGINT", "SIGKILL"])
def test_an_end_while_the_workers_start_is_quiet_and_leaves_no_folder(tmp_path, ending):
    flags = "--games", 10**6, "--jobs", 2
    with subprocess.Popen(
        [sys.executable, "-m", "haulage", "simulate", *map(str, SHORT + flags)],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        env=os.environ | {"TMPDIR": str(tmp_path)},
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        try:
            # The first child tracks the semaphores, and the other two are workers.
            until(lambda: len(psutil.Process(process.pid).children()) == 3)
            time.sleep(0.2)  # They are importing by now.
            (os.killpg if ending == "SIGINT" else os.kill)(process.pid, signal.Signals[ending])
            errors = process.communicate(timeout=60)[1]
        finally:
            process.kill()
    assert (b"Traceback" in errors, [*tmp_path.iterdir()]) == (False, [])


@pytest.mark.parametrize(
    ("arguments", "saying"),
    [
        (["sweep", "talathen"], "Say what to compare"),
        (["simulate", "talathen", "--pack", "house-rules"], "is for logistico, not for talathen"),
        (["simulate", "logistico", "--rounds", 3], "for Talathen alone"),
        (["simulate", "logistico", "--report", "nowhere/report.html"], "its folder is not there"),
        (["simulate", "logistico", "--csv", "pack.json"], "should end in .csv"),
    ],
)
def test_a_playtest_that_cannot_end_well_is_refused_before_it_starts(arguments, saying):
    result = haulage(*arguments)
    assert (result.returncode, result.stdout) == (2, "")
    assert saying in result.stderr


def test_one_game_makes_no_report(tmp_path):
    result = haulage("simulate", "talathen", "--only", 0, "--report", tmp_path / "report.html")
    assert (result.returncode, "neither --report" in result.stderr) == (2, True)
