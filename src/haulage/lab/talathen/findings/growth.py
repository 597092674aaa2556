"""Whether income and manufacturing grow out of all bounds, and what drives them if they do."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from haulage.bots.talathen.folding import folded
from haulage.bots.talathen.options import times_acting
from haulage.lab.intervals import Estimate
from haulage.lab.report import Figure, Finding, Remedies, Remedy, Verdict
from haulage.lab.talathen.findings.evidence import FEWEST_ROUNDS, Evidence
from haulage.lab.talathen.findings.remedies import leaving_out, new_numbers
from haulage.lab.tally import Tally
from haulage.talathen.phases.commanders import TITLES
from haulage.talathen.rules import Rules
from haulage.talathen.state import Action

RUNAWAY = 0.15  # a round, which triples an economy in eight
NEARLY = 0.17  # Growth that is surely under this, and not surely over the limit, passes.
USUAL_SIZE = 10  # of income and manufacturing together. From less, a small rise is a high rate.
LARGE_PART = 1 / 3
MEASURE = "Income and manufacturing grow, each round, by"


class Source(NamedTuple):
    """Something that raises income or manufacturing."""

    rise: float  # in all campaigns together
    name: str
    subject: str
    options: list[Remedy]


def findings(evidence: Evidence) -> Iterator[Finding]:
    tally, rounds = evidence.tally, len(evidence.at_full_length.objective.rounds)
    growth, rise = _growth(tally), tally.mean("rise")
    most = USUAL_SIZE * ((1 + RUNAWAY) ** rounds - 1)
    figure = Figure(growth, share=True)
    too_short = len(evidence.objective.rounds) < FEWEST_ROUNDS
    if growth.low > RUNAWAY and rise.low > most:
        yield _runaway(evidence)
    elif too_short or (growth.high > NEARLY and rise.high > most):
        more = "rounds" if too_short else "campaigns"
        sentence = f"More {more} would tell whether growth runs away."
        yield Finding("growth-unsettled", Verdict.NOTE, sentence, MEASURE, figure)
    else:
        sentence = "Growth does not run away."
        if growth.high > RUNAWAY and rise.high > most:
            sentence = f"Growth is close to {RUNAWAY:.0%} a round, the most that the lab lets pass."
        elif growth.value > RUNAWAY:
            sentence = f"Growth is quick, but adds only about {rise.value:.0f} in all."
        yield Finding("growth", Verdict.SOUND, sentence, MEASURE, figure)


def _runaway(evidence: Evidence) -> Finding:
    tally, start = evidence.tally, evidence.opening
    income, rise = tally.mean("final income").value, tally.mean("rise").value
    made = sum(start.manufacturing.values())
    what, first, last = "income", start.income, income
    if income - start.income < rise / 2:
        what, first, last = "manufacturing", made, made + rise - (income - start.income)
    source = max(_sources(evidence), key=lambda each: each.rise)
    known = source.rise >= LARGE_PART * tally.total("rise")
    mostly = f", and much of the growth comes from {source.name}" if known else ""
    return Finding(
        "runaway-growth",
        Verdict.FAULT,
        f"Growth runs away: {what} goes from {first:,} to about {last:,.0f}{mostly}.",
        MEASURE,
        Figure(_growth(tally), share=True),
        (source.subject,) if known else (),
        Remedies(source.options, _growth, lambda growth: growth.high < RUNAWAY),
    )


def _sources(evidence: Evidence) -> Iterator[Source]:
    tally, pack, rounds = evidence.tally, evidence.pack, len(evidence.objective.rounds)
    for action, each, number, what in (
        (Action.INVEST, pack.rules.investment_yield, "investment_price", "investment"),
        (Action.IMPROVE, 1, "manufacturing_price", "raising manufacturing"),
    ):
        price = max(getattr(pack.rules, number) + 1, getattr(Rules(), number))
        options = [
            Remedy(f"a multiplier of {n} in the price of {what}", (f"rules.{number}={n}",))
            for n in (price, 2 * price, 4 * price)
        ]
        yield Source(each * tally.total(("paid", action)), TITLES[action], action.value, options)
    if pack.rulings.lasting_overtime:
        rise = sum(tally.total(("yield", Action.OVERTIME, n)) for n in evidence.objective.rounds)
        passing = Remedy("overtime that does not last", ("rulings.lasting_overtime=no",))
        yield Source(rise, "lasting overtime", Action.OVERTIME.value, [passing])
    for key, card in pack.card.items():
        effects = (folded(pack, effect) for effect in (card.effect, card.signing))
        if (each := sum(e.income + sum(e.manufacturing.values()) for e in effects)) > 0:
            each *= times_acting(card, rounds // 2)
            copies = tally.total(("bought", key)) + tally.total(("turned up", key))
            costs = (card.cost + ceil(each * rounds * part) for part in (0.5, 1))
            dearer = (new_numbers(evidence.written, "cost", {key: cost}) for cost in costs)
            options = [*(() if key in pack.events else dearer), leaving_out([card])]
            yield Source(each * copies, card.name, card.name, options)


def _growth(tally: Tally) -> Estimate:
    return tally.mean("growth")
