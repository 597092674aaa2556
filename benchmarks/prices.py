"""The quick prices of some built-in cards, beside those that long play measures.

python -m benchmarks.prices [--games 600] [--jobs N] [--seed 0]

The quick price is that of `haulage price talathen`. The long one owes nothing to the adviser's
appraisals, and is on other luck. In three rounds of each campaign the command buys the card at the
quick price, rounded. What that gains or loses, over a credit's worth, is added to the price paid.
"""

import argparse
import time
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from math import hypot

from haulage.bots.talathen.adviser import Adviser
from haulage.bots.talathen.appraisal import Appraisal
from haulage.bots.talathen.objective import Objective
from haulage.bots.talathen.valuations import Valuations
from haulage.cli.price import USUAL_GAMES
from haulage.core.chance import Chance
from haulage.lab import batch
from haulage.lab.intervals import Estimate
from haulage.lab.report import Figure
from haulage.lab.runner import Runner
from haulage.lab.study import Brief
from haulage.lab.talathen.measures import supplied
from haulage.lab.talathen.playout import play_out
from haulage.lab.talathen.prices.extra_purchase import paid, taken, with_extras
from haulage.lab.talathen.prices.question import LEAST_PAYMENT, Prices
from haulage.lab.talathen.prices.reruns import purchases
from haulage.lab.talathen.study import study
from haulage.lab.tally import Key, Ratio, Row, Tally
from haulage.talathen.briefing import briefing_of
from haulage.talathen.campaign import load_pack
from haulage.talathen.keys import CREDITS, LOCAL, key_of
from haulage.talathen.state import State

CARDS = (
    "Ion Cannon",  # goods
    "Front Company",  # income
    "Machine Tools",  # manufacturing
    "Gunrunning Deal",  # a contract that asks for goods
    "Used Freighter",  # a ship
    "Slicer's Kit",  # dice, for a chosen officer
    "Friendly Quartermaster",  # a discount
)


@dataclass(frozen=True)
class Purchases:
    """A batch of campaigns, with what each purchase costs and gains."""

    start: State
    extras: dict[str, str]
    prices: dict[str, int]
    objective: Objective
    seed: int

    def __call__(self, number: int) -> Row:
        chance, found = Chance.seeded(self.seed).of("long", number), defaultdict[Key, list](list)

        def play(state: State) -> list:
            return list(play_out(state, self.adviser, self.objective.last, chance))

        for state, rest in list(purchases(play(self.start)))[number % 3 :: 3]:
            appraisal = Appraisal(briefing_of(state), self.valuations)
            for key, price in {CREDITS: LEAST_PAYMENT, **self.prices}.items():
                held = state
                if extra := self.extras.get(key):
                    held = taken(state, extra, appraisal.offer(extra, LOCAL).chosen)
                bought = paid(held, price)
                gain = supplied(play(bought), self.objective) - supplied(rest, self.objective)
                found["gain", key].append(gain)
                found["paid", key].append(held.treasury - bought.treasury)
        return {key: Ratio(sum(each), len(each)) for key, each in found.items()}

    @cached_property
    def adviser(self) -> Adviser:
        return Adviser(self.objective)

    @cached_property
    def valuations(self) -> Valuations:
        return Valuations(self.objective)


def measured(tally: Tally, key: str) -> Estimate:
    gain, loss = tally.mean(("gain", key)), tally.mean(("gain", CREDITS))
    credit = -loss.value / tally.mean(("paid", CREDITS)).value
    more = gain.value / credit
    reach = hypot((gain.high - gain.value) / credit, more * (loss.high / loss.value - 1))
    price = tally.mean(("paid", key)).value + more
    return Estimate(price, price - reach, price + reach, tally.games)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=600, help="of the long play")
    parser.add_argument("--jobs", type=int, default=batch.all_cores())
    parser.add_argument("--seed", type=int, default=0)
    flags = parser.parse_args()
    brief, started = Brief(load_pack(), flags.seed), time.perf_counter()
    campaigns, keys = study(brief), [key_of(name) for name in CARDS]
    with batch.workers(flags.jobs) as workers:
        answer = Prices(brief, USUAL_GAMES).answer(Runner(workers))
        assert answer
        print(f"The whole pack was priced in {time.perf_counter() - started:.0f} s.")
        quick = {
            key_of(each["name"]): Estimate(each["fair"], *each["interval"], answer.games)
            for each in answer.results["cards"]
        }
        prices = {key: round(quick[key].value) for key in keys}
        start, extras = with_extras(campaigns.start, (brief.pack.card[key] for key in keys))
        play = Purchases(start, extras, prices, campaigns.objective, flags.seed)
        tally = Tally(workers(play, flags.games))
    print(f"{'card':<24}{'quick':>20}{'long':>20}  within the quick interval")
    for name, key in zip(CARDS, keys, strict=True):
        long = measured(tally, key)
        within = "no" if quick[key].excludes(long.value) else "yes"
        print(f"{name:<24}{Figure(quick[key])!s:>20}{Figure(long)!s:>20}  {within}")


if __name__ == "__main__":
    main()
