"""Getting the kernel ready, which the first time means compiling it."""

import atexit
import subprocess
import sys
import threading
from importlib import import_module
from types import ModuleType

from haulage.bots.logistico.kernel import cache

KERNEL = "haulage.bots.logistico.kernel.entries"

_loading = threading.Lock()
_ready = threading.Event()


def warm_up() -> None:
    """Start getting the bots ready, and return at once. A bot that is asked meanwhile waits."""
    if not is_ready() and _loading.acquire(blocking=False):
        threading.Thread(target=_load_and_release, name="bots' warm-up", daemon=True).start()


def is_ready() -> bool:
    """Whether a bot would start to think without delay."""
    return _ready.is_set()


def must_compile() -> bool:
    """Whether getting ready will take many seconds, rather than one."""
    return not is_ready() and not cache.is_complete()


def load_kernel() -> ModuleType:
    with _loading:
        return _load()


def _load() -> ModuleType:
    kernel = import_module(KERNEL)
    _ready.set()
    return kernel


def _load_and_release() -> None:
    try:
        stopped = cache.folder() and not cache.is_complete() and _fill_cache() < 0
        if not stopped:  # by Ctrl-C or by this program's end, when nobody wants a bot any more
            _load()
    finally:
        _loading.release()


def _fill_cache() -> int:
    """Compile in another process, since that would hold the GIL here for much of the time.

    Gives its exit status. If it fails, loading compiles after all, and shows what went wrong.
    """
    command, quiet = [sys.executable, "-P", "-c", f"import {KERNEL}"], subprocess.DEVNULL
    with subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet) as compiler:
        atexit.register(compiler.kill)
    return compiler.returncode
