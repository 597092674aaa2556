"""A campaign played with a demand: requests are filed after each deal, and dropped when stale."""

from collections.abc import Iterator

from haulage.bots.talathen.routine import Policy
from haulage.core.chance import Chance
from haulage.lab.talathen.demand import LIFE, Needs
from haulage.lab.talathen.playout import Step, play_out
from haulage.talathen.orders import Deal, Drop, Order, Request
from haulage.talathen.referee import next_state
from haulage.talathen.requests import MOST_REQUESTS
from haulage.talathen.state import State


def play_with_requests(
    start: State, policy: Policy, last_round: int, chance: Chance, needs: Needs
) -> Iterator[Step]:
    """A campaign's steps to its end. Requests that stand at the start count as filed then."""
    state = start
    while state.round <= last_round:
        for step in play_out(state, policy, last_round, chance):
            yield step
            order, _, state = step
            if isinstance(order, Deal):
                break
        if state.round > last_round:
            return
        for order in [*_stale(state, start.round), *needs.requests(state, chance)]:
            if not (isinstance(order, Request) and len(state.requests) >= MOST_REQUESTS):
                before, state = state, next_state(state, order)
                yield order, before, state


def _stale(state: State, first_round: int) -> Iterator[Order]:
    for number, request in state.requests.items():
        if state.round >= max(request.filed, first_round) + LIFE:
            yield Drop(number)
