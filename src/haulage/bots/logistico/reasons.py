"""Why a turn is good, in words: what it earns now, and what it prepares."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from haulage.bots.logistico.searcher import Plan
from haulage.core.words import listed
from haulage.logistico.events import Cause
from haulage.logistico.notation import Give, Load, Move, Take, Unload
from haulage.logistico.pieces import Colour, Vehicle
from haulage.logistico.steps import stages_of
from haulage.logistico.turn import Turn
from haulage.logistico.view import View, own_turn


def reason(view: View, move: Move, plans: Sequence[Plan]) -> str:
    """A phrase whose subject is the vehicle that is due."""
    stages = stages_of(own_turn(view), move.steps)
    turn = stages[-1]
    phrases = [*_earnings(stages), *_stowage(turn, plans), *_drops(stages)]
    if not turn.sold and (turn.place != stages[0].place or not phrases):
        arrived_for_its_own_sake = not isinstance(turn.steps[-1], Load | Unload | Give | Take)
        if arrived_for_its_own_sake:
            phrases += _approach(turn, plans)
    if phrases:
        return listed(phrases)
    if turn.actions:
        return "keeps the vehicle for a small cost, as it must act or be sold"
    return "rests, as nothing that it could do would pay"


def _earnings(stages: list[Turn]) -> Iterator[str]:
    demands, board = stages[0].demands, stages[0].board
    for cause, amount, area in stages[-1].earnings:
        if area is None:
            yield f"is sold for {amount}, as it has too little left to earn"
        elif cause is Cause.SHOWN_CARD:
            yield f"shows your bonus card at {board.name(area)} for {amount}"
        else:
            card = " with your bonus card" if cause is Cause.BONUS_DELIVERY else ""
            yield f"delivers {demands[area]} to {board.name(area)}{card} for {amount}"


def _stowage(turn: Turn, plans: Sequence[Plan]) -> Iterator[str]:
    """Each good that ends the turn in a hold where it did not begin."""
    unused = [plan for plan in plans if plan.source is None]
    taken = {step.colour: step.vehicle for step in turn.steps if isinstance(step, Take)}
    for vehicle, goods in turn.cargo.items():
        for colour in (Counter(goods) - Counter(turn.player.cargo[vehicle])).elements():
            if vehicle is not turn.vehicle:
                deed = f"gives {colour} to the {vehicle}"
            elif colour in taken:
                deed = f"takes {colour} from the {taken[colour]}"
            else:
                deed = f"loads {colour}"
            plan = _plan_for(unused, vehicle, colour)
            yield f"{deed} for {_destination(turn, plan)}" if plan else deed


def _plan_for(unused: list[Plan], vehicle: Vehicle, colour: Colour) -> Plan | None:
    for index, plan in enumerate(unused):
        if (plan.vehicle, plan.colour) == (vehicle, colour):
            return unused.pop(index)
    return None


def _drops(stages: list[Turn]) -> Iterator[str]:
    for before, after in pairwise(stages):
        step = after.steps[-1]
        if isinstance(step, Unload) and after.earnings == before.earnings:
            area = after.board.name(step.area or after.place)
            yield f"leaves {step.colour} at {area} to save its storage"


def _approach(turn: Turn, plans: Sequence[Plan]) -> Iterator[str]:
    """What the vehicle's last place is good for: its first plan that is not told already."""
    kept = Counter(turn.aboard) & Counter(turn.player.cargo[turn.vehicle])
    for plan in (plan for plan in plans if plan.vehicle is turn.vehicle and turn.actions):
        if plan.source:
            source = turn.board.name(plan.source)
            yield f"gets ready to take {plan.colour} from {source} to {_target(turn, plan)}"
        elif plan.colour in kept:
            yield f"carries {plan.colour} on for {_destination(turn, plan)}"
        return


def _target(turn: Turn, plan: Plan) -> str:
    name = turn.board.name(plan.target)
    return f"your bonus card at {name}" if plan.target in turn.cards else name


def _destination(turn: Turn, plan: Plan) -> str:
    """Where a good is going, and in which round if one turn can get it there."""
    place = turn.place if plan.vehicle is turn.vehicle else turn.player.places[plan.vehicle]
    most = turn.rules.most_actions - turn.rules.actions.unload
    routes = turn.board.routes(plan.vehicle, place)
    if all(routes[stop].actions > most for stop in routes if plan.target in turn.board.reach(stop)):
        return _target(turn, plan)
    later = list(Vehicle).index(plan.vehicle) > list(Vehicle).index(turn.vehicle)
    return f"{_target(turn, plan)} {'this' if later else 'next'} round"
