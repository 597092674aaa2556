"""Break-even prices: a card's worth over a credit's, each an appraisal that reruns correct."""

from dataclasses import dataclass
from functools import cached_property
from math import exp, hypot, inf
from statistics import NormalDist, fmean
from typing import NamedTuple

from haulage.bots.talathen.loans import debt
from haulage.bots.talathen.objective import worth
from haulage.lab.intervals import FALSE_ALARMS, UNKNOWN, Estimate
from haulage.lab.talathen.prices.card_parts import credits_at_once, is_steady, worth_at_once
from haulage.lab.talathen.prices.reruns import Reruns, Span
from haulage.lab.tally import Tally
from haulage.talathen.cards import Card
from haulage.talathen.keys import CREDITS

# The adviser's usual errors, which benchmarks/prices.py checks.
CREDIT_DOUBT = 0.3  # of a credit's worth
STEADY_DOUBT, CARD_DOUBT = 0.3, 1.0  # of the part of a card's worth that the rules do not fix,
LEAST_DOUBT = 0.15  # and this much of a rerun's payment besides
UNEVEN = 0.04  # of a credit's worth: each one paid costs a little more than the one before
UNSEEN_LUCK = 2  # payments: the size of a swing that the reruns so far may have missed
IDLE = 0.5  # of the poorest goods' worth for a credit. Below that, most credits buy nothing.


class Worth(NamedTuple):
    value: float
    error: float  # a standard error


def corrected(estimate: Worth, gap: Worth) -> Worth:
    """An estimate and a measured gap from it, weighed by their variances.

    A gap that luck cannot explain shows the estimate to be worse than usual, so it counts less.
    """
    if gap.error == inf:
        return estimate
    doubt = max(estimate.error**2, gap.value**2 - (2 * gap.error) ** 2)
    trust = doubt / (doubt + gap.error**2)
    return Worth(estimate.value + trust * gap.value, gap.error * trust**0.5)


@dataclass(frozen=True)
class BreakEven:
    reruns: Reruns
    tally: Tally

    @cached_property
    def idle(self) -> bool:
        """Whether credits are worth too little to measure by. Prices are then appraisals alone."""
        return self._tried_credit(Span.WHOLE).value < self._least_credit

    def price(self, card: Card, span: Span = Span.WHOLE, among: int = 1) -> Estimate:
        """The price at which buying a card in any of these rounds is as good as not buying it."""
        pack, tried = self.reruns.start.pack, card.key in self.reruns.extras
        if span not in self.reruns.spans or ("appraised", CREDITS, span) not in self.tally:
            return UNKNOWN
        if tried and ("appraised", card.key, span) not in self.tally:
            return UNKNOWN
        weight = fmean(map(self.reruns.objective.weight, self.reruns.spans[span]))
        fixed = worth_at_once(pack, card) * weight
        brought = self._card(card, span, fixed) if tried else Worth(fixed, 0)
        credits, quotient = credits_at_once(pack, card), _over(brought, self.credit(span), among)
        value, low, high = (credits + each for each in quotient)
        return Estimate(value, low, high, self.tally.games)

    def credit(self, span: Span) -> Worth:
        appraised = self._appraised(CREDITS, span).value
        if self.idle:
            return Worth(appraised, CREDIT_DOUBT * appraised)
        value, error = self._tried_credit(span)
        value = max(value, min(appraised, self._least_credit))
        return Worth(value, hypot(error, UNEVEN * value))

    def _tried_credit(self, span: Span) -> Worth:
        appraised = self._appraised(CREDITS, span).value
        return self._tried(CREDITS, span, CREDIT_DOUBT * appraised, UNSEEN_LUCK * appraised)

    def _card(self, card: Card, span: Span, fixed: float) -> Worth:
        reruns, pack = self.reruns, self.reruns.start.pack
        appraised, credit = (self._appraised(key, span).value for key in (card.key, CREDITS))
        owed = fmean(debt(pack, card, reruns.objective.last - n) for n in reruns.spans[span])
        share = STEADY_DOUBT if is_steady(pack, card) else CARD_DOUBT
        payment = reruns.payment * credit
        doubt = share * abs(appraised - fixed + owed * credit) + LEAST_DOUBT * payment
        if self.idle:
            return Worth(appraised, doubt)
        return self._tried(card.key, span, doubt, UNSEEN_LUCK * payment)

    def _tried(self, key: str, span: Span, doubt: float, swing: float) -> Worth:
        appraised, gap = self._appraised(key, span), _worth(self.tally.mean(("gap", key, span)))
        unseen = swing / max(self.tally.occasions(("gap", key, span)), 1)
        gap = gap._replace(error=hypot(gap.error, unseen))
        value, error = corrected(appraised._replace(error=doubt), gap)
        return Worth(value, hypot(error, min(appraised.error, doubt)))

    def _appraised(self, key: str, span: Span) -> Worth:
        return _worth(self.tally.mean(("appraised", key, span)))

    @cached_property
    def _least_credit(self) -> float:
        goods = self.reruns.start.pack.goods.values()
        return IDLE * min((worth(c) / c.cost for c in goods if c.cost and worth(c)), default=1)


def _over(card: Worth, credit: Worth, among: int) -> tuple[float, float, float]:
    """A quotient and its interval. The credit's error is taken as a factor, to keep it above 0."""
    value, reach = card.value / credit.value, _reach(among)
    factor, own = exp(reach * credit.error / credit.value), reach * card.error / credit.value
    low, high = sorted((value / factor, value * factor))
    return value, value - hypot(own, value - low), value + hypot(own, high - value)


def _worth(mean: Estimate) -> Worth:
    """A mean, with an error that keeps Student's allowance for few games."""
    return Worth(mean.value, (mean.high - mean.value) / _reach(1))


def _reach(among: int) -> float:
    return NormalDist().inv_cdf(1 - FALSE_ALARMS / among / 2)
