"""Turning clicks on the board into steps. Whatever comes of one has passed the referee."""

from collections.abc import Iterator
from typing import NamedTuple

from haulage.core.refusal import Refusal
from haulage.logistico.notation import Give, Load, Show, Step, Take, Unload
from haulage.logistico.options import approach, local_steps, travel, tried
from haulage.logistico.pieces import Colour, Vehicle
from haulage.logistico.steps import take_step
from haulage.logistico.turn import Turn

COLOURS = {colour.value: colour for colour in Colour}
VEHICLES = {vehicle.value: vehicle for vehicle in Vehicle}


class Option(NamedTuple):
    """Something to do where the vehicle stands."""

    step: Step
    verb: str
    colour: Colour | None
    where: str
    earns: int


def click(turn: Turn, target: str) -> Turn:
    """Go to what was clicked by the cheapest route, and do the obvious thing there."""
    match target.split():
        case ["place", place]:
            return _visit(turn, turn.board.find(place))
        case ["good", area, colour] if colour in COLOURS:
            turn, named = _at(turn, area)
            return take_step(turn, Load(COLOURS[colour], named))
        case ["demand", area] if area in turn.demands:
            turn, named = _at(turn, area)
            return take_step(turn, Unload(turn.demands[area], named))
        case ["demand", area]:
            return take_step(_at(turn, area)[0], Show(area))
        case ["vehicle", seat, vehicle] if vehicle in VEHICLES:
            return _meet(turn, seat, VEHICLES[vehicle])
    raise Refusal("There is nothing there.")


def options(turn: Turn) -> Iterator[Option]:
    for after in tried(turn, local_steps(turn)):
        step, earns = after.steps[-1], after.income - turn.income
        match step:
            case Load(colour, area):
                yield Option(step, "Load", colour, _named(turn, area), earns)
            case Unload(colour, area):
                verb = "Leave" if after.demands == turn.demands else "Deliver"
                yield Option(step, verb, colour, _named(turn, area), earns)
            case Give(colour, vehicle):
                yield Option(step, "Give", colour, f"to the {vehicle}", earns)
            case Take(colour, vehicle):
                yield Option(step, "Take", colour, f"from the {vehicle}", earns)
            case Show(area):
                yield Option(step, "Show", None, f"the card for {turn.board.name(area)}", earns)


def _named(turn: Turn, area: str | None) -> str:
    return f"at {turn.board.name(area)}" if area else ""


def _at(turn: Turn, typed: str) -> tuple[Turn, str | None]:
    """The turn within reach of an area, and the area if a step must name it."""
    area = turn.board.find(typed)
    return approach(turn, area), area if turn.vehicle is Vehicle.BOAT else None


def _visit(turn: Turn, place: str) -> Turn:
    if turn.vehicle is Vehicle.BOAT and place in turn.start.pack.map.island_of:
        return approach(turn, place)
    return turn if place == turn.place else travel(turn, place)


def _meet(turn: Turn, seat: str, vehicle: Vehicle) -> Turn:
    if seat == str(turn.seat) and vehicle is turn.vehicle:
        return turn
    for number, player in enumerate(turn.start.players):
        if str(number) == seat and vehicle in player.places:
            return (approach if number == turn.seat else _visit)(turn, player.places[vehicle])
    raise Refusal("There is nothing there.")
