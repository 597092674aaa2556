"""What each commander action is expected to return, from its exact odds and the rounds left."""

from typing import assert_never

from haulage.bots.talathen.chances import Chances, mean
from haulage.bots.talathen.valuation import Valuation
from haulage.dice.pool import Pool
from haulage.talathen.briefing import Briefing
from haulage.talathen.cards import RollKind
from haulage.talathen.gain import floored
from haulage.talathen.phases.commanders import base_price, raisable
from haulage.talathen.pools import against, edge_dice
from haulage.talathen.state import Action

RARE = 0.002  # support of a number of dice that is rarer than this is not weighed


def expected_return(brief: Briefing, valuation: Valuation, action: Action, skill: Pool) -> float:
    """An action's expected return. A bad price costs only the action: it can be declined (T16)."""
    pool = (
        skill + against(brief.pack, action) + edge_dice(brief.edges, RollKind.MENTAL, brief.round)
    )
    roll, rules = valuation.odds.mental(pool), brief.pack.rules
    match action:
        case Action.FINANCE:
            return (mean(roll.half_gain) - rules.financing_fee) * valuation.credit
        case Action.INVEST:
            base = base_price(rules, action, brief.income)
            return _option(brief, valuation, roll.discount, base, valuation.investment)
        case Action.IMPROVE:
            rises = {
                (brief.manufacturing[key], valuation.margin(key) * valuation.later)
                for key in raisable(brief, action)
            }
            options = (
                _option(brief, valuation, roll.discount, base_price(rules, action, value), gain)
                for value, gain in rises
            )
            return max(options, default=0)
        case Action.OVERTIME:
            rounds = valuation.weight + valuation.later * brief.pack.rulings.lasting_overtime
            margins = sorted(map(valuation.margin, raisable(brief, action)), reverse=True)
            return rounds * sum(chance * sum(margins[:most]) for most, chance in roll.half_gain)
        case Action.SUPPORT:
            return sum(p * valuation.support(dice) for dice, p in roll.support if dice and p > RARE)
    assert_never(action)


def _option(
    brief: Briefing, valuation: Valuation, discounts: Chances, base: int, gain: float
) -> float:
    lowest = brief.pack.rules.lowest_price
    return sum(
        chance * max(0, gain - price * valuation.credit)
        for discount, chance in discounts
        if (price := floored(base - discount, lowest)) <= brief.treasury
    )
