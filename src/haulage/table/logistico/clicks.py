"""Turning clicks on the board into steps. Whatever comes of one has passed the referee."""

from haulage.core.refusal import Refusal
from haulage.logistico.jobs import Job, cheapest_way, open_jobs
from haulage.logistico.notation import Give, Load, Show, Take, Unload, parse_move
from haulage.logistico.options import approach, travel, tried
from haulage.logistico.pieces import Colour, Vehicle
from haulage.logistico.steps import take_step, take_steps
from haulage.logistico.turn import Turn

COLOURS = {colour.value: colour for colour in Colour}
VEHICLES = {vehicle.value: vehicle for vehicle in Vehicle}


def click(turn: Turn, target: str) -> Turn:
    """Go to what was clicked by the cheapest route, and do the obvious thing there."""
    match target.split():
        case ["place", place]:
            return _visit(turn, turn.board.find(place))
        case ["good", area, colour] if colour in COLOURS:
            turn, named = _at(turn, area)
            return take_step(turn, Load(COLOURS[colour], named))
        case ["demand", area] if area in turn.demands:
            _require_wanted_good(turn, area)
            turn, named = _at(turn, area)
            return take_step(turn, Unload(turn.demands[area], named))
        case ["demand", area]:
            return take_step(_at(turn, area)[0], Show(area))
        case ["vehicle", seat, vehicle] if vehicle in VEHICLES:
            return _meet(turn, seat, VEHICLES[vehicle])
        case ["job", vehicle, colour, area, *source] if vehicle in VEHICLES and colour in COLOURS:
            job = Job(VEHICLES[vehicle], COLOURS[colour], " ".join(source) or None, area)
            return _do(turn, job)
        case ["step", *words]:
            return take_steps(turn, parse_move(" ".join(words)).steps)
    raise Refusal("There is nothing there.")


def _do(turn: Turn, job: Job) -> Turn:
    if job in open_jobs(turn) and (end := cheapest_way([turn], [job])):
        return end
    raise Refusal("That job is no longer in reach.")


def _require_wanted_good(turn: Turn, area: str) -> None:
    """Said before any word of distance, since it is the first thing to mend."""
    if (colour := turn.demands[area]) not in turn.aboard:
        raise Refusal(
            f"{turn.board.name(area)} wants {colour}, and your {turn.vehicle} carries no "
            f"{colour} good. Load one first.",
            "L15",
        )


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
            if number != turn.seat:
                return _visit(turn, player.places[vehicle])
            return _transfer(approach(turn, player.places[vehicle]), vehicle)
    raise Refusal("There is nothing there.")


def _transfer(turn: Turn, other: Vehicle) -> Turn:
    """Make the transfer if only one is possible. Otherwise the page offers them all."""
    gifts = [Give(colour, other) for colour in dict.fromkeys(turn.aboard)]
    takings = [Take(colour, other) for colour in dict.fromkeys(turn.cargo[other])]
    possible = list(tried(turn, [*gifts, *takings]))
    return possible[0] if len(possible) == 1 else turn
