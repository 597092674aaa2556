"""The `planner` and `expert` of an earlier release, as bots to measure today's against.

Name them as `benchmarks/released.py:planner`. They play through today's referee.
"""

import subprocess
import sys
from functools import cache
from importlib import import_module
from io import BytesIO
from pathlib import Path
from types import ModuleType
from zipfile import ZipFile

from haulage.logistico import Move, View

RELEASE = "cbe744a"
PACKAGE = f"bots_{RELEASE}"
HERE = Path(__file__).parent


@cache
def levels() -> ModuleType:
    """The release's bots, under another name. They are kept, so that they compile only once."""
    home = HERE / "__pycache__"
    if not (home / PACKAGE).exists():
        command = ["git", "archive", "--format=zip", f"{RELEASE}:src/haulage/bots/logistico"]
        archive = ZipFile(BytesIO(subprocess.check_output(command, cwd=HERE.parent)))
        archive.extractall(home / PACKAGE)
        for path in (home / PACKAGE).rglob("*.py"):
            source = path.read_text("utf-8").replace("haulage.bots.logistico", PACKAGE)
            path.write_text(source, "utf-8")
    sys.path.append(str(home))
    import_module(f"{PACKAGE}.warmup").load_kernel()
    return import_module(f"{PACKAGE}.levels")


def planner(view: View, seed: int = 0) -> Move:
    return levels().planner(view, seed)


def expert(view: View, seed: int = 0) -> Move:
    return levels().expert(view, seed)
