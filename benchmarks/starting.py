"""How long the quick commands take, from the shell's side.

python -m benchmarks.starting
"""

import subprocess
import sys
from functools import partial
from statistics import median
from timeit import repeat

RUNS = 9
COMMANDS = {
    "Python alone": ["-c", "pass"],
    "haulage --help": ["-m", "haulage", "--help"],
    "haulage odds 2y 1g 2p": ["-m", "haulage", "odds", "2y", "1g", "2p"],
}


def main() -> None:
    for name, arguments in COMMANDS.items():
        run = partial(subprocess.check_output, [sys.executable, *arguments])
        print(f"{name:<24}{median(repeat(run, number=1, repeat=RUNS)):.2f} s")


if __name__ == "__main__":
    main()
