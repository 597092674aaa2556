"""Exact odds of what a roll may bring, from a view alone, so they give away nothing hidden."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import ceil
from typing import NamedTuple, assert_never

from haulage.dice.exact import Odds
from haulage.dice.pool import Pool
from haulage.dice.symbols import Roll
from haulage.talathen.gain import floored, halved
from haulage.talathen.phases.commanders import base_price
from haulage.talathen.pools import lent_to_runs, run_dice
from haulage.talathen.rules import Risk, Rules, Rulings
from haulage.talathen.state import Action
from haulage.talathen.view import Face, View
from haulage.talathen.worlds import DespairFace, Fate

MOST_WEIGHED = 24  # dice on an officer's roll; the joint table of more takes seconds
MOST_REROLLS = 100  # fighters beyond these are not counted
REROLLED = (Fate.WOUNDED, Fate.CAPTURED)


@dataclass(frozen=True)
class Spread:
    """In how many ways each number comes up, lowest first."""

    ways: Mapping[int, int]

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(number * ways for number, ways in self.ways.items()), self._all)

    def chance(self, number: int) -> Fraction:
        return Fraction(self.ways.get(number, 0), self._all)

    def at_most(self, limit: int) -> Fraction:
        return Fraction(sum(ways for n, ways in self.ways.items() if n <= limit), self._all)

    def percentile(self, percent: int) -> int:
        """The lowest number that so many rolls in a hundred do not exceed."""
        sums, needed = accumulate(self.ways.values()), percent * self._all
        return next(n for n, ways in zip(self.ways, sums, strict=True) if 100 * ways >= needed)

    @property
    def _all(self) -> int:
        return sum(self.ways.values())


class RunOdds(NamedTuple):
    through: Fraction  # by the roll, or by snatching victory
    escaped: Fraction
    wounded: Fraction
    captured: Fraction


class Worth(NamedTuple):
    gain: int
    loss: int
    support: int  # dice


def action_odds(
    view: View, action: Action, pool: Pool, *, value: int = 0, added: tuple[str, ...] = ()
) -> Spread:
    """The price of investing or improving, financing's credits after its fee, the dice of support,
    or the resources of overtime. `value` is the manufacturing that would be improved, and `added`
    are fixed symbols."""
    outcome, ways = _outcome(view, action, value), Counter[int]()
    for worth, count in worths(pool, added, view.rules, view.rulings).items():
        ways[outcome(worth)] += count
    return Spread(dict(sorted(ways.items())))


def payback_round(view: View, price: int) -> int:
    """The round whose income completes an investment's price: its yield a round, from the next."""
    return view.round + ceil(price / view.rules.investment_yield)


def run_pool(view: View, smuggler: str, risk: Risk) -> Pool:
    lent = lent_to_runs(view.support, view.edges, view.round)
    return run_dice(view.rules, view.characters[smuggler].smuggling, risk, lent)


def run_odds(view: View, pool: Pool, escort: int, added: tuple[str, ...] = ()) -> RunOdds:
    """A run's odds, if free rerolls and then fighters go on each wound and capture, and no more."""
    passes = _passes(pool, _net(added)[0])
    fates = despair_odds(view, view.rules.free_rerolls + escort)
    victory, *others = ((1 - passes) * chance for chance in fates)
    return RunOdds(passes + victory, *others)


def despair_odds(view: View, rerolls: int) -> RunOdds:
    """The odds of the despair die, with so many rerolls left for after it."""
    return fate_odds(view.despair.values(), rerolls)


def fate_odds(faces: Iterable[Face | DespairFace], rerolls: int) -> RunOdds:
    weights = Counter[Fate]()
    for face in faces:
        weights[face.fate] += face.weight
    once = {fate: Fraction(weights[fate], weights.total()) for fate in Fate}
    bad = sum((once[fate] for fate in REROLLED), Fraction())
    reached = [bad**roll for roll in range(min(rerolls, MOST_REROLLS) + 1)]
    return RunOdds(*(once[f] * (reached[-1] if f in REROLLED else sum(reached)) for f in Fate))


@lru_cache(maxsize=4096)
def takings(pool: Pool, rules: Rules, rulings: Rulings) -> tuple[Fraction, Fraction]:
    """A smuggling roll's chance of passing, and the credits that it earns on average (T19)."""
    odds, passes, credits = Odds(pool), 0, 0
    table = odds.weights("successes", "triumphs", "despairs")
    for (successes, triumphs, despairs), ways in table.items():
        if successes > 0:
            counted = successes + (despairs - triumphs) * rulings.plain_symbols
            passes += ways
            credits += ways * (triumphs + max(counted, 0) // rules.successes_per_credit)
    return Fraction(passes, odds.ways), Fraction(credits, odds.ways)


def _outcome(view: View, action: Action, value: int) -> Callable[[Worth], int]:
    rules, rulings = view.rules, view.rulings
    match action:
        case Action.INVEST | Action.IMPROVE:
            base = base_price(rules, action, view.income if action is Action.INVEST else value)
            return lambda worth: floored(base - worth.gain + worth.loss, rules.lowest_price)
        case Action.FINANCE:
            return lambda worth: halved(worth.gain, rulings) - rules.financing_fee
        case Action.OVERTIME:
            left = len(view.resources) - len(view.raised)
            return lambda worth: min(halved(worth.gain, rulings), left)
        case Action.SUPPORT:
            return lambda worth: worth.support
    assert_never(action)


@lru_cache(maxsize=256)
def worths(pool: Pool, added: tuple[str, ...], rules: Rules, rulings: Rulings) -> Counter[Worth]:
    """The ways to each worth (T4, T13), in plain integers. Tests hold it to the referee."""
    counts, fixed = Counter[Worth](), _net(added)
    for outcome, ways in Odds(pool).table().items():
        successes, advantages, triumphs, despairs = map(int.__add__, outcome, fixed)
        if rulings.plain_symbols:
            successes += despairs - triumphs
        plain = (rules.success * successes, rules.advantage * advantages)
        gain = rules.triumph * triumphs + sum(term for term in plain if term > 0)
        loss = rules.triumph * despairs - sum(term for term in plain if term < 0)
        counts[Worth(gain, loss, max(successes, 0) + triumphs)] += ways
    return counts


@lru_cache(maxsize=1024)
def _passes(pool: Pool, successes: int) -> Fraction:
    return Odds(pool).success_with(successes)


def _net(symbols: tuple[str, ...]) -> tuple[int, int, int, int]:
    roll = Roll(symbols)
    return roll.successes, roll.advantages, roll.triumphs, roll.despairs
