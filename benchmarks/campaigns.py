"""Nine-round Talathen campaigns a second on one core, measured as `simulate` measures them.

python benchmarks/campaigns.py
"""

import platform
import time
from collections.abc import Callable
from functools import partial
from statistics import median

from haulage.bots.talathen.policies import POLICIES
from haulage.lab.study import Brief
from haulage.lab.talathen.study import study
from haulage.talathen.campaign import from_record, load_pack

LAPS, SECONDS = 5, 0.6  # The contenders take turns, so that a busy machine slows them alike.
STUDIES = {name: study(Brief(load_pack(), bots=(name,))) for name in POLICIES}
RECORD = STUDIES["spender"].play(0).record()


def replay(record: dict[str, object], _: int) -> None:
    """What opening a saved campaign does: every order is read, refereed and put into words."""
    from_record(record)


def rate(play: Callable[[int], object], lap: int) -> float:
    started, games = time.process_time(), 0
    while (seconds := time.process_time() - started) < SECONDS:
        games += 1
        play(10_000 * lap + games)
    return games / seconds


if __name__ == "__main__":
    contenders = {name: each.play for name, each in STUDIES.items()}
    contenders["opening a record"] = partial(replay, RECORD)
    laps = [{name: rate(play, lap) for name, play in contenders.items()} for lap in range(LAPS)]
    print(f"Python {platform.python_version()} on {platform.machine()}, {LAPS} laps, by CPU time")
    print(f"{'campaigns a second':<20}{'median':>8}{'best':>8}")
    for name in contenders:
        rates = [lap[name] for lap in laps]
        print(f"{name:<20}{median(rates):>8.1f}{max(rates):>8.1f}")
