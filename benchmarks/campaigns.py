"""Nine-round Talathen campaigns a second on one core, with all the measures of `simulate`.

python -m benchmarks.campaigns

Each campaign is timed in every lap. A shared machine disturbs even CPU time, so "best" counts each
campaign's quickest lap, and "mean" all of them.
"""

import platform
import time
from collections.abc import Callable
from statistics import mean

from haulage.bots.talathen.policies import POLICIES
from haulage.lab.study import Brief
from haulage.lab.talathen.study import study
from haulage.talathen.campaign import from_record, load_pack

LAPS, CAMPAIGNS = 7, 20
BRIEFS = {name: Brief(load_pack(), bots=(name,)) for name in POLICIES}
RECORDS = [study(BRIEFS["spender"]).play(number).record() for number in range(CAMPAIGNS)]


def seconds(play: Callable[[int], object], number: int) -> float:
    started = time.process_time()
    play(number)
    return time.process_time() - started


def lap() -> dict[str, list[float]]:
    """With new policies, so that none has met these campaigns before."""
    contenders = {name: study(brief).play for name, brief in BRIEFS.items()}
    contenders["opening a record"] = lambda number: from_record(RECORDS[number])
    return {name: [seconds(play, n) for n in range(CAMPAIGNS)] for name, play in contenders.items()}


if __name__ == "__main__":
    laps = [lap() for _ in range(LAPS)]
    print(f"Python {platform.python_version()} on {platform.machine()}, by CPU time")
    print(f"{'campaigns a second':<20}{'mean':>8}{'best':>8}")
    for name in laps[0]:
        times = list(zip(*(each[name] for each in laps), strict=True))
        print(f"{name:<20}{1 / mean(map(mean, times)):>8.1f}{1 / mean(map(min, times)):>8.1f}")
