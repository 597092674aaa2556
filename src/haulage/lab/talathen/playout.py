"""A campaign played to its end by a policy, through the referee and without its notation."""

from collections.abc import Iterator
from random import Random

from haulage.bots.talathen.routine import NEXT, Policy, next_orders
from haulage.core.chance import Chance
from haulage.core.refusal import Refusal
from haulage.lab.talathen.large_pools import refuse_large_pool
from haulage.talathen.briefing import briefing_of
from haulage.talathen.completion import complete
from haulage.talathen.orders import Buy, Order, Spend
from haulage.talathen.referee import next_state
from haulage.talathen.state import Phase, State

MOST_CARDS = 500  # bought or spent in a phase, so that an economy that has run away still ends
RESEEDED = (Phase.REPLENISH, Phase.PURCHASES)

Step = tuple[Order, State, State]  # with the states before and after it


def play_out(state: State, policy: Policy, last_round: int, chance: Chance) -> Iterator[Step]:
    """A campaign's steps to its end. Draws are keyed, so every policy meets the same luck.

    Played again from the start of a round or of its purchases, it goes the same way.
    """
    rng, phase, cards = Random(0), None, 0
    while state.round <= last_round:
        if state.phase is not phase:
            if phase is None or state.phase in RESEEDED:
                rng.seed(chance.of("policy", state.draw_round, state.phase).number())
            phase, cards = state.phase, 0
        sated = cards >= MOST_CARDS
        for proposed in [NEXT] if sated else next_orders(policy, briefing_of(state), rng):
            order = complete(state, proposed, chance)
            try:
                before, state = state, next_state(state, order)
            except Refusal:
                refuse_large_pool(state, order)
                raise
            cards += type(order) in (Buy, Spend)
            yield order, before, state
