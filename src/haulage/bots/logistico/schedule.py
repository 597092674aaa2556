"""Which of the valuation's plans the rules allow, and when. The valuation itself only estimates."""

from collections import defaultdict
from typing import NamedTuple

from haulage.bots.logistico.preview import view_during
from haulage.logistico.foresight import next_own_turn
from haulage.logistico.jobs import Job, carried_out
from haulage.logistico.pieces import Vehicle
from haulage.logistico.round import pass_on
from haulage.logistico.state import Due
from haulage.logistico.turn import Turn
from haulage.logistico.view import View


class Delivery(NamedTuple):
    """Which vehicle can carry a plan out, and in which round if its next turn is enough."""

    vehicle: Vehicle
    round: int | None


class Schedule:
    """The plans for each vehicle's next turn, which the referee has accepted together."""

    def __init__(self, view: View, turn: Turn) -> None:
        self._view, _ = pass_on(view_during(view, turn), Due(turn.seat, turn.vehicle))
        self._vehicles = self._view.players[turn.seat].places
        self._plans = defaultdict[Vehicle, list[Job]](list)

    def add(self, plan: Job) -> Delivery | None:
        """Take a plan on, if it fits into a next turn or there may be time for it afterwards."""
        view = self._view
        if view.demands.get(plan.target) != plan.colour:
            return None
        if plan.source and plan.colour not in view.goods.get(plan.source, ()):
            return None
        relays = (
            [] if plan.source else [each for each in self._vehicles if each is not plan.vehicle]
        )
        for vehicle in (plan.vehicle, *relays):
            turn = next_own_turn(view, vehicle)
            if turn and self._fit(turn, plan):
                return Delivery(vehicle, turn.start.round)
            if turn and _could_do_later(turn, plan):
                return Delivery(vehicle, None)
        return None

    def _fit(self, turn: Turn, plan: Job) -> bool:
        plans = self._plans[turn.vehicle]
        for index in range(len(plans) + 1):
            if carried_out(turn, [*plans[:index], plan, *plans[index:]]):
                plans.insert(index, plan)
                return True
        return False


def actions_to(turn: Turn, place: str) -> int | None:
    """The fewest actions that bring the vehicle within reach of a place, if any do."""
    routes = turn.board.routes(turn.vehicle, turn.place)
    near = (route.actions for stop, route in routes.items() if turn.board.together(stop, place))
    return min(near, default=None)


def _could_do_later(turn: Turn, plan: Job) -> bool:
    places = [plan.target]
    if plan.source or plan.vehicle is not turn.vehicle:
        places.append(plan.source or turn.player.places[plan.vehicle])
    has_a_way = all(actions_to(turn, place) is not None for place in places)
    return has_a_way and not turn.start.final and turn.rules.holds.of(turn.vehicle) > 0
