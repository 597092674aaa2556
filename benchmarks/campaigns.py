"""Nine-round Talathen campaigns a second on one core, with all the measures of `simulate`.

python benchmarks/campaigns.py

Each campaign is timed in every lap. A shared machine disturbs even CPU time, so "best" counts each
campaign's quickest lap, and "mean" all of them. Then a long campaign is opened, and played early
and late in its history.
"""

import platform
import time
from collections.abc import Callable
from statistics import mean, median

from haulage.bots.talathen.policies import POLICIES
from haulage.lab.study import Brief
from haulage.lab.talathen.study import study
from haulage.talathen.campaign import from_record, load_pack
from haulage.talathen.keys import GM

LAPS, CAMPAIGNS = 7, 20
LONG_ROUNDS, EARLY, LATE, STRETCH = 90, 20, 2000, 100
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


def long_campaign() -> None:
    """Early and late moves take turns, so that both meet the same disturbances."""
    record = study(Brief(load_pack(), bots=("investor",), rounds=LONG_ROUNDS)).play(0).record()
    moves = record["moves"]
    opening = median(seconds(lambda _: from_record(record), n) for n in range(LAPS))
    print(f"Opening {LONG_ROUNDS} rounds, {len(moves)} moves: {opening:.2f} s")
    campaigns = {first: from_record(record | {"moves": moves[:first]}) for first in (EARLY, LATE)}
    times: dict[int, list[float]] = {first: [] for first in campaigns}

    def play_and_look(first: int) -> None:
        campaign = campaigns[first]
        campaign.play(moves[len(campaign.moves)])
        campaign.snapshot().view(GM)
        campaign.log()

    for first in [*campaigns] * STRETCH:
        times[first].append(seconds(play_and_look, first))
    for first, each in times.items():
        print(f"A move, a view and the log, from move {first}: {1000 * median(each):.2f} ms")


if __name__ == "__main__":
    laps = [lap() for _ in range(LAPS)]
    print(f"Python {platform.python_version()} on {platform.machine()}, by CPU time")
    print(f"{'campaigns a second':<20}{'mean':>8}{'best':>8}")
    for name in laps[0]:
        times = list(zip(*(each[name] for each in laps), strict=True))
        print(f"{name:<20}{1 / mean(map(mean, times)):>8.1f}{1 / mean(map(min, times)):>8.1f}")
    long_campaign()
