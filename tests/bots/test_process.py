"""A child process cannot hang, flood or outlive its parent, whatever it runs."""

import subprocess
import sys
from contextlib import closing

import psutil
import pytest

from haulage.bots.own import answering
from haulage.bots.own.process import MOST_OUTPUT, OUTPUT_CUT, Crashed, Process, TimedOut
from tests.processes import ending_descendants
from tests.waiting import until

# It runs the code that it is sent. It starts quickly, since it does not import the package.
PROGRAM = f"""
import ctypes, os, runpy, subprocess, sys, time
runpy.run_path({answering.__file__!r})["answer_requests"](lambda code: exec(code) or "done")
"""
HOLD_THE_GIL = "sum(range(10**18))"
START_ANOTHER = "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(600)'])"
PATIENCE = 600


def running(processes):
    def runs(process):
        try:
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return list(filter(runs, processes))


@pytest.fixture
def process():
    earlier = set(psutil.Process().children(recursive=True))
    with closing(Process(["-c", PROGRAM])) as process:
        assert process.ask("pass", PATIENCE) == "done"
        started = set(psutil.Process().children(recursive=True)) - earlier
        yield process
    until(lambda: not running(started))


@pytest.mark.parametrize("code", [HOLD_THE_GIL, "time.sleep(600)", "while True: print('x' * 99)"])
def test_a_hang_times_out(process, code):
    with pytest.raises(TimedOut):
        process.ask(code, 0.05)


def test_a_child_that_reads_no_request_times_out():
    with closing(Process(["-c", "import time; time.sleep(600)"])) as deaf, pytest.raises(TimedOut):
        deaf.ask("more than a pipe holds" * 100_000, 0)


def test_an_exit_gives_its_status(process):
    with pytest.raises(Crashed, match="status 3"):
        process.ask("os._exit(3)", PATIENCE)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has neither signals nor forks.")
def test_a_crash_says_where_it_was_though_a_fork_lives_on(process, capsys):
    process.ask("os.fork() or time.sleep(600)", PATIENCE)
    with pytest.raises(Crashed, match="signal 11"):
        process.ask("\n\nctypes.string_at(0)", PATIENCE)
    assert 'File "<string>", line 3 in <module>' in capsys.readouterr().err


def test_standard_input_is_empty_and_printing_spoils_no_answer(process, capsys):
    code = "assert sys.stdin.read() == '' and os.read(0, 1) == b''; print('é'); os.write(1, b'{')"
    assert process.ask(code, PATIENCE) == "done"
    process.close()
    assert capsys.readouterr().err.split() == ["é", "{"]


def test_a_flood_is_cut_short_and_still_answered(process, capsys):
    assert process.ask("print(end='x' * 3_000_000)", PATIENCE) == "done"
    process.close()
    assert capsys.readouterr().err == "x" * MOST_OUTPUT + OUTPUT_CUT


def test_nothing_outlives_a_parent_that_is_killed():
    code = f"{START_ANOTHER}; print('hanging'); {HOLD_THE_GIL}"
    program = (
        "from haulage.bots.own.process import Process;"
        f"Process(['-c', {PROGRAM!r}]).ask({code!r}, {PATIENCE})"
    )
    with subprocess.Popen([sys.executable, "-c", program], stderr=subprocess.PIPE) as parent:
        assert parent.stderr.read(7) == b"hanging"
        started = psutil.Process(parent.pid).children(recursive=True)
        with ending_descendants(parent):
            parent.kill()
            assert len(started) >= 3  # the child, its own child and the watchdog
            until(lambda: not running(started))
