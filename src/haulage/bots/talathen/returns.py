"""What each commander action is expected to return, from its exact odds and the rounds left."""

from typing import assert_never

from haulage.bots.talathen.valuation import Valuation
from haulage.dice.pool import Pool
from haulage.talathen.briefing import Briefing
from haulage.talathen.cards import RollKind
from haulage.talathen.phases.commanders import base_price, raisable
from haulage.talathen.pools import against, edge_dice
from haulage.talathen.state import Action


def expected_return(brief: Briefing, valuation: Valuation, action: Action, skill: Pool) -> float:
    """An action's expected return. A bad price costs only the action: it can be declined (T16)."""
    pack, values = brief.pack, valuation.values
    pool = skill + against(pack, action) + edge_dice(brief.edges, RollKind.MENTAL, brief.round)
    match action:
        case Action.FINANCE:
            raised = values.odds.mental(pool).mean_half_gain
            return (raised - pack.rules.financing_fee) * values.credit
        case Action.INVEST:
            base = base_price(pack.rules, action, brief.income)
            return values.option(pool, base, values.investment, brief.treasury)
        case Action.IMPROVE:
            lowest: dict[
                float, int
            ] = {}  # Of the resources with one margin, the cheapest to raise.
            for key in raisable(brief, action):
                margin, value = values.margins[key], brief.manufacturing[key]
                lowest[margin] = min(value, lowest.get(margin, value))
            options = (
                values.option(
                    pool,
                    base_price(pack.rules, action, value),
                    margin * values.later,
                    brief.treasury,
                )
                for margin, value in lowest.items()
            )
            return max(options, default=0)
        case Action.OVERTIME:
            rounds = values.weight + values.later * pack.rulings.lasting_overtime
            return rounds * values.overtime(pool, tuple(raisable(brief, action)))
        case Action.SUPPORT:
            return valuation.support(pool)
    assert_never(action)
