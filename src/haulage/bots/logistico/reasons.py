"""Why a turn is good, in words: what it earns now, and what it prepares."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain

from haulage.bots.logistico.schedule import Schedule, actions_to
from haulage.core.words import listed
from haulage.logistico.events import Cause
from haulage.logistico.foresight import plane_has_work
from haulage.logistico.jobs import Job
from haulage.logistico.notation import Give, Load, Move, Take, Unload
from haulage.logistico.pieces import Colour, Goods, Vehicle
from haulage.logistico.steps import take_steps
from haulage.logistico.turn import Turn
from haulage.logistico.view import View, own_turn

TRAVELS = {Vehicle.BOAT: "sails", Vehicle.PLANE: "flies", Vehicle.TRUCK: "drives"}
YOUR_CARD = "your bonus card"


def reason(view: View, move: Move, plans: Sequence[Job]) -> str:
    """A phrase whose subject is the vehicle that is due. It names no plan that the rules forbid."""
    return listed(reason_phrases(view, move, plans))


def told_of(name: str, reason: str) -> str:
    """A reason, which speaks to its player, as it is told to anybody."""
    return reason.replace(YOUR_CARD, f"{name}'s bonus card")


def reason_phrases(view: View, move: Move, plans: Sequence[Job]) -> list[str]:
    """Each thing that a reason lists."""
    start = own_turn(view)
    turn = take_steps(start, move.steps)
    schedule = Schedule(view, turn)
    phrases = [*_earnings(turn), *_stowage(turn, plans, schedule), *_drops(turn)]
    if turn.sold:
        why = "as this is its last turn" if view.final else "rather than act in every round"
        phrases.append(f"is sold for {turn.rules.sale}, {why}")
    elif turn.actions and (turn.place != start.place or not phrases):
        arrived_for_its_own_sake = not isinstance(turn.steps[-1], Load | Unload | Give | Take)
        if arrived_for_its_own_sake:
            phrases += _approach(start, turn, plans, schedule)
    return phrases or [_idling(start, turn)]


def _earnings(turn: Turn) -> Iterator[str]:
    for cause, amount, area in turn.earnings:
        if area and cause is Cause.SHOWN_CARD:
            yield f"shows {YOUR_CARD} at {turn.board.name(area)} for {amount}"
        elif area:
            card = f" with {YOUR_CARD}" if cause is Cause.BONUS_DELIVERY else ""
            colour = turn.start.demands[area]
            yield f"delivers {colour} to {turn.board.name(area)}{card} for {amount}"


def _stowage(turn: Turn, plans: Sequence[Job], schedule: Schedule) -> Iterator[str]:
    """Each good that ends the turn in a hold where it did not begin."""
    unused = [plan for plan in plans if plan.source is None]
    pickups = [step for step in reversed(turn.steps) if isinstance(step, Load | Take)]
    for vehicle, goods in turn.cargo.items():
        for colour in _gained(turn.player.cargo[vehicle], goods):
            if vehicle is turn.vehicle:
                deed = _pickup(pickups, colour)
            else:
                deed = f"gives {colour} to the {vehicle}"
            plan = _plan_for(unused, vehicle, colour)
            yield deed + _purpose(turn, plan, schedule) if plan else deed


def _gained(before: Iterable[Colour], after: Iterable[Colour]) -> list[Colour]:
    return list((Counter(after) - Counter(before)).elements())


def _pickup(untold: list[Load | Take], colour: Colour) -> str:
    step = next(step for step in untold if step.colour is colour)
    untold.remove(step)
    taken = isinstance(step, Take) and step.vehicle
    return f"takes {colour} from the {taken}" if taken else f"loads {colour}"


def _plan_for(unused: list[Job], vehicle: Vehicle, colour: Colour) -> Job | None:
    for index, plan in enumerate(unused):
        if (plan.vehicle, plan.colour) == (vehicle, colour):
            return unused.pop(index)
    return None


def _drops(turn: Turn) -> Iterator[str]:
    """Each good that ends the turn in an area where it did not begin."""
    # What the ground has gained in all: a good that was only moved about was never to be stored.
    unstored = _gained(_all(turn.start.goods), _all(turn.goods)) if turn.rules.storage else []
    for area, goods in turn.goods.items():
        for colour in _gained(turn.start.goods.get(area, ()), goods):
            deed = f"leaves {colour} at {turn.board.name(area)}"
            if colour in unstored:
                unstored.remove(colour)
                deed += " to save its storage"
            yield deed


def _all(goods: Mapping[str, Goods]) -> Iterator[Colour]:
    return chain.from_iterable(goods.values())


def _approach(start: Turn, turn: Turn, plans: Sequence[Job], schedule: Schedule) -> Iterator[str]:
    """What the vehicle's last place is good for: its first plan, unless that is told already."""
    plan = next((plan for plan in plans if plan.vehicle is turn.vehicle), None)
    if plan is None:
        return
    if plan.source:
        before, after = (actions_to(each, plan.source) or 0 for each in (start, turn))
        if (after < before or not after) and schedule.add(plan):
            source = turn.board.name(plan.source)
            yield f"gets ready to take {plan.colour} from {source} to {_target(turn, plan)}"
    elif plan.colour not in _gained(start.aboard, turn.aboard):
        purpose = _purpose(turn, plan, schedule)
        if purpose:
            yield f"carries {plan.colour} on{purpose}"


def _idling(start: Turn, turn: Turn) -> str:
    """A turn that earns nothing, shifts no good and serves no plan."""
    verb = "ends where it began, at" if turn.place == start.place else f"{TRAVELS[turn.vehicle]} to"
    deed = f"{verb} {turn.board.name(turn.place)}"
    if turn.vehicle is not Vehicle.PLANE:
        return f"{deed}, as it must act or be sold"
    if turn.actions:
        return deed
    return "rests" if plane_has_work(start) else "rests, as it can earn nothing this turn"


def _target(turn: Turn, plan: Job) -> str:
    name = turn.board.name(plan.target)
    return f"{YOUR_CARD} at {name}" if plan.target in turn.cards else name


def _purpose(turn: Turn, plan: Job, schedule: Schedule) -> str:
    """Where a good aboard is going, and how or when. It is empty if the good cannot get there."""
    if not (delivery := schedule.add(plan)):
        return ""
    target = _target(turn, plan)
    if delivery.vehicle is not plan.vehicle:
        return f" for the {delivery.vehicle} to take to {target}"
    if delivery.round is None:
        return f" for {target}"
    return f" for {target} {'this' if delivery.round == turn.start.round else 'next'} round"
