"""What each commander action is expected to return, from its exact odds and the rounds left."""

from typing import assert_never

from haulage.bots.talathen.chances import Chances, Reckoner, mean
from haulage.bots.talathen.outlook import Outlook
from haulage.dice.pool import Pool
from haulage.talathen.briefing import Briefing
from haulage.talathen.cards import RollKind
from haulage.talathen.gain import floored
from haulage.talathen.phases.commanders import base_price, raisable
from haulage.talathen.pools import against, edge_dice
from haulage.talathen.state import Action

RARE = 0.002  # support of a number of dice that is rarer than this is not weighed


def expected_return(
    brief: Briefing, outlook: Outlook, odds: Reckoner, action: Action, skill: Pool
) -> float:
    """A price is seen before it is paid (T16), so a bad one costs only the action."""
    pool = (
        skill + against(brief.pack, action) + edge_dice(brief.edges, RollKind.MENTAL, brief.round)
    )
    roll, rules = odds.mental(pool), brief.pack.rules
    match action:
        case Action.FINANCE:
            return (mean(roll.half_gain) - rules.financing_fee) * outlook.credit
        case Action.INVEST:
            base = base_price(rules, action, brief.income)
            return _option(brief, outlook, roll.discount, base, outlook.income)
        case Action.IMPROVE:
            rises = {
                (brief.manufacturing[key], outlook.margin(key) * outlook.later)
                for key in raisable(brief, action)
            }
            options = (
                _option(brief, outlook, roll.discount, base_price(rules, action, value), gain)
                for value, gain in rises
            )
            return max(options, default=0)
        case Action.OVERTIME:
            rounds = outlook.weight + outlook.later * brief.pack.rulings.lasting_overtime
            margins = sorted(map(outlook.margin, raisable(brief, action)), reverse=True)
            return rounds * sum(chance * sum(margins[:most]) for most, chance in roll.half_gain)
        case Action.SUPPORT:
            return sum(p * outlook.support(dice) for dice, p in roll.support if dice and p > RARE)
    assert_never(action)


def _option(brief: Briefing, outlook: Outlook, discounts: Chances, base: int, gain: float) -> float:
    lowest = brief.pack.rules.lowest_price
    return sum(
        chance * max(0, gain - price * outlook.credit)
        for discount, chance in discounts
        if (price := floored(base - discount, lowest)) <= brief.treasury
    )
