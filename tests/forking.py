"""Processes that are forked from one which has Haulage loaded, to save a server's start of 3 s.

Each has its own memory, files and signals, and is killed like any other. All have one seed for
hashes, and none has to import Haulage or load the bots.
"""

import multiprocessing
import os
import runpy
import signal
import subprocess
import sys
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Timer

ROOT = Path(__file__).parents[1]
TEST_NAME = "PYTEST_CURRENT_TEST"
USUAL_SETTINGS = {}


def settings():
    return {name: value for name, value in os.environ.items() if name != TEST_NAME}


def note_usual_settings():
    """For when the tests have been collected, since some libraries set a variable on import."""
    USUAL_SETTINGS.update(settings())


def can_fork():
    """Not for a benchmark, nor for a test that has set a variable which an import may read."""
    return sys.platform == "linux" and TEST_NAME in os.environ and settings() == USUAL_SETTINGS


class Forked:
    """`python -m MODULE ARGUMENTS`, with as much of `subprocess.Popen` as the tests use."""

    def __init__(self, module, arguments, *, env, cwd, errors):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(["tests.preloading"])
        reader, writer = context.Pipe(duplex=False)
        self.args = [module, *map(str, arguments)]
        self._process = context.Process(
            target=run_module, args=(self.args, env, cwd, writer, errors), daemon=True
        )
        with reader, writer, chdir(ROOT):  # The fork server finds `tests` in its working folder.
            self._process.start()
            self.stdout = os.fdopen(os.dup(reader.fileno()))
        self.pid = self._process.pid

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def run_forked(module, arguments, timeout):
    """Like `subprocess.run`, with the output captured as text. A process that is late is killed."""
    with TemporaryDirectory() as folder:
        errors = Path(folder, "errors.txt")
        process = Forked(module, arguments, env={}, cwd=Path.cwd(), errors=errors)
        (watchdog := Timer(timeout, process.kill)).start()
        with process.stdout:
            output, status = process.stdout.read(), process.wait()
        watchdog.cancel()
        return subprocess.CompletedProcess(process.args, status, output, errors.read_text())


def run_module(command, env, cwd, output, errors):
    multiprocessing.current_process().daemon = False  # A playtest starts processes of its own.
    with output, errors.open("a") as log:
        os.dup2(output.fileno(), sys.stdout.fileno())
        os.dup2(log.fileno(), sys.stderr.fileno())
    sys.stdout = os.fdopen(sys.stdout.fileno(), "w", closefd=False)  # The old one expects a file.
    os.environ.update(env)
    os.chdir(cwd)
    sys.argv = command
    runpy.run_module(command[0], run_name="__main__")
