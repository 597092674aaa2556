"""What may follow in a turn. These only propose: `steps` decides what is legal."""

from collections.abc import Iterable, Iterator

from haulage.core.refusal import Refusal
from haulage.logistico.notation import Give, Go, Load, Rest, Sell, Show, Step, Take, Unload
from haulage.logistico.pieces import Vehicle
from haulage.logistico.steps import actions_after, blocker, require_complete, take_step, take_steps
from haulage.logistico.turn import Turn

OUT_OF_REACH = {
    Vehicle.BOAT: "it is on no shore that the boat can sail to",
    Vehicle.PLANE: "it has no airfield",
    Vehicle.TRUCK: "no road leads there",
}


def next_turns(turn: Turn) -> list[Turn]:
    """The turn after each legal next step."""
    moves = map(Go, turn.board.links(turn.vehicle, turn.place))
    return list(tried(turn, [*moves, *local_steps(turn), Sell(), Rest()]))


def tried(turn: Turn, steps: Iterable[Step]) -> Iterator[Turn]:
    """The turn after each of these steps that is legal."""
    for step in steps:
        try:
            yield take_step(turn, step)
        except Refusal:
            continue


def local_steps(turn: Turn) -> Iterator[Step]:
    """Steps worth trying where the vehicle stands."""
    for area in turn.board.reach(turn.place):
        named = area if turn.vehicle is Vehicle.BOAT else None
        yield from (Load(colour, named) for colour in dict.fromkeys(turn.goods.get(area, ())))
        yield from (Unload(colour, named) for colour in dict.fromkeys(turn.aboard))
        if area in turn.cards:
            yield Show(area)
    for other, place in turn.player.places.items():
        if other is not turn.vehicle and turn.board.together(turn.place, place):
            yield from (Give(colour, other) for colour in dict.fromkeys(turn.aboard))
            yield from (Take(colour, other) for colour in dict.fromkeys(turn.cargo[other]))


def journeys(turn: Turn) -> Iterator[Turn]:
    """The turn after the cheapest route to each place in range, the present one first."""
    arrivals = {turn.place: turn}
    for place, route in turn.board.routes(turn.vehicle, turn.place).items():
        if route.places:
            previous = arrivals[route.places[-2]] if len(route.places) > 1 else turn
            try:
                arrivals[place] = take_step(previous, Go(place))
            except Refusal:
                return  # Routes come nearest first.
        yield arrivals[place]


def travel(turn: Turn, place: str) -> Turn:
    """Go to a place by the cheapest route, or be told why not."""
    route = turn.board.routes(turn.vehicle, turn.place).get(place)
    if not (route and route.places):
        return take_step(turn, Go(place))
    actions_after(turn, route.actions)  # So that a refusal counts the whole way.
    return take_steps(turn, map(Go, route.places))


def approach(turn: Turn, place: str) -> Turn:
    """Get within reach of a place by the cheapest route, to where the turn can end if possible."""
    routes = turn.board.routes(turn.vehicle, turn.place)
    stops = [stop for stop in routes if turn.board.together(stop, place)]
    if not stops:
        name = turn.board.name(place)
        raise Refusal(
            f"Your {turn.vehicle} cannot get to {name}: {OUT_OF_REACH[turn.vehicle]}.", "L13"
        )
    stop = min(stops, key=lambda stop: (routes[stop].actions, blocker(turn, stop) is not None))
    return turn if stop == turn.place else travel(turn, stop)


def idle(turn: Turn) -> Turn:
    """End a turn without an action, which is always legal (L20)."""
    return take_step(turn, Rest() if turn.vehicle is Vehicle.PLANE else Sell())


def objection(turn: Turn) -> Refusal | None:
    """Why the turn may not end as it stands, if so."""
    try:
        require_complete(turn)
    except Refusal as refusal:
        return refusal
    return None
