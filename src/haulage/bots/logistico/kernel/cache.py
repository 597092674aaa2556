"""Where the compiled kernel is kept.

Numba notices a change only in a function's own file, and would go on running old code for whatever
that function calls. So each state of the kernel's source has a folder of its own.
"""

import os
import sys
from functools import cache
from hashlib import blake2b
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryFile

from platformdirs import user_cache_path

from haulage.logistico.rules import MOST_PLAYERS

SOURCE = Path(__file__).parent
COMPLETE = "complete"


@cache
def folder() -> Path | None:
    """The cache's folder: the first that can be written to, if any."""
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    homes = [Path(chosen)] if chosen else [SOURCE / "__pycache__", user_cache_path("haulage")]
    name = f"kernel-{fingerprint(SOURCE)}"
    return next((home / name for home in homes if _writable(home / name)), None)


def fingerprint(source: Path) -> str:
    """A hash of the source, and of whatever else calls for compiling again."""
    numba = find_spec("numba")
    digest = blake2b(f"{sys.version} {source} {MOST_PLAYERS}".encode(), digest_size=8)
    for path in [*sorted(source.glob("*.py")), *([Path(str(numba.origin))] if numba else [])]:
        digest.update(path.read_bytes() + str(path.stat().st_mtime_ns).encode())
    return digest.hexdigest()


def is_complete() -> bool:
    kept = folder()
    return kept is not None and (kept / COMPLETE).exists()


def mark_complete() -> None:
    if kept := folder():
        (kept / COMPLETE).touch()


def _writable(path: Path) -> bool:
    try:
        path.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=path).close()
    except OSError:
        return False
    return True
