"""Nine-round Talathen campaigns a second on one core, beside a release, with `simulate`'s measures.

python -m benchmarks.campaigns [POLICY]...

Each side plays in a process of its own, from a cold start. They take short turns, so that a busy
machine slows them alike. Today's built-in pack has cards that the release could not play, so
today's code plays the release's pack as well.
"""

import argparse
import os
import platform
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.revisions import RELEASE, ROOT, source_of
from haulage.bots.talathen.policies import POLICIES

TURN = 10  # campaigns
PACK = "haulage/talathen/pack.json"
PLAYER = f"""
import sys, time
from haulage.lab.study import Brief
from haulage.lab.talathen.study import study
from haulage.talathen.campaign import load_pack

play = study(Brief(load_pack(sys.argv[1]), bots=(sys.argv[2],))).play
for first in map(int, sys.stdin):
    started = time.process_time()
    for number in range(first, first + {TURN}):
        play(number)
    print(time.process_time() - started, flush=True)
"""


def rates(policy: str, sides: list[tuple[Path, Path]], campaigns: int) -> list[float]:
    """Campaigns for a second of CPU time, for each folder of code with each folder's pack."""
    with ExitStack() as running:
        players = [running.enter_context(player(code, pack / PACK, policy)) for code, pack in sides]
        turns = [[turn(each, first) for each in players] for first in range(0, campaigns, TURN)]
    return [len(turns) * TURN / sum(seconds) for seconds in zip(*turns, strict=True)]


def player(code: Path, pack: Path, policy: str) -> subprocess.Popen[str]:
    command, env = [sys.executable, "-c", PLAYER, pack, policy], {"PYTHONPATH": str(code)}
    pipe = subprocess.PIPE
    return subprocess.Popen(command, env=os.environ | env, stdin=pipe, stdout=pipe, text=True)


def turn(process: subprocess.Popen[str], first: int) -> float:
    print(first, file=process.stdin, flush=True)
    return float(process.stdout.readline())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("policies", nargs="*", default=POLICIES)
    parser.add_argument("--campaigns", type=int, default=300)
    asked = parser.parse_args()
    print(f"Python {platform.python_version()} on {platform.machine()}, by CPU time")
    print(f"{'':<15}{RELEASE:>9}{'today':>9}{'ratio':>7}{'on its pack':>14}{'ratio':>7}")
    with TemporaryDirectory() as folder:
        old, new = source_of(RELEASE, Path(folder)), ROOT / "src"
        for policy in asked.policies:
            was, now, alike = rates(policy, [(old, old), (new, new), (new, old)], asked.campaigns)
            print(f"{policy:<15}{was:>9.1f}{now:>9.1f}{now / was:>7.2f}", end="")
            print(f"{alike:>14.1f}{alike / was:>7.2f}", flush=True)
