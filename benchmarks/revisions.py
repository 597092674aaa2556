"""A server of the working tree or of an earlier revision, to measure one beside the other."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from tests.server import Server

RELEASE = "cbe744a"
ROOT = Path(__file__).parents[1]
COMPILE = "from haulage import bots, logistico as l; bots.greedy(l.new_game(['A', 'B']).view(0))"


@contextmanager
def serving(revision: str | None) -> Iterator[Server]:
    with TemporaryDirectory() as folder:
        source = source_of(revision, Path(folder)) if revision else ROOT / "src"
        python = ("env", f"PYTHONPATH={source}", sys.executable)
        subprocess.run([*python, "-c", COMPILE], check=True)  # or it would, while we measure
        with Server(Path(folder), python=python) as server:
            yield server


def source_of(revision: str, folder: Path) -> Path:
    archive = subprocess.check_output(["git", "archive", "--format=zip", revision, "src"], cwd=ROOT)
    ZipFile(BytesIO(archive)).extractall(folder)
    return folder / "src"
