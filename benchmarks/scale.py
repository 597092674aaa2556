"""How `simulate` scales with cores and with games, as whole commands. For Linux and macOS.

python -m benchmarks.scale [GAMES]
"""

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

COMMAND = [sys.executable, "-m", "haulage", "simulate", "talathen", "--bots", "investor", "--json"]
MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10


class Run(NamedTuple):
    seconds: float  # playing, with the start of the processes
    cpu: float  # of every process, from first to last
    peak: float  # MB, of the largest process
    results: object


def measure(games: int, jobs: int) -> Run:
    with TemporaryDirectory() as folder:
        files = ["--report", Path(folder, "report.html"), "--csv", Path(folder, "raw.csv")]
        flags = ["--games", str(games), "--jobs", str(jobs), *files]
        with subprocess.Popen([*COMMAND, *flags], stdout=subprocess.PIPE) as process:
            found = json.load(process.stdout)
            _, _, used = os.wait4(process.pid, 0)
    cpu, peak = used.ru_utime + used.ru_stime, used.ru_maxrss / MEGABYTE
    run = Run(found["seconds"], cpu, peak, found["results"])
    print(f"{games:>7}{jobs:>6}{run.seconds:>9.1f}{cpu:>8.1f}{peak:>9.0f}", flush=True)
    return run


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=int, nargs="?", default=300, help="in the short run")
    games = parser.parse_args().games
    print(f"Load before starting: {os.getloadavg()[0]:.1f}. The clock is true only near 0.")
    print(f"{'games':>7}{'jobs':>6}{'seconds':>9}{'CPU s':>8}{'peak MB':>9}")
    few, many, shared = measure(games, 1), measure(10 * games, 1), measure(10 * games, 2)
    assert shared.results == many.results
    print(f"Campaigns a second on one core: {10 * games / many.seconds:.0f} (target 50)", end="; ")
    print(f"by CPU time, {10 * games / many.cpu:.0f}")
    print(f"Two cores against one: {many.seconds / shared.seconds:.2f} (target 1.7)", end="; ")
    print(f"CPU time allows at most {2 * many.cpu / shared.cpu:.2f}")
    print(
        f"Ten times the games: {many.seconds / few.seconds:.1f} times as long (limit 11)", end="; "
    )
    print(f"by CPU time, {many.cpu / few.cpu:.1f}")
    print(f"Their peak memory: {many.peak / few.peak - 1:+.1%} (limit +20%)")
