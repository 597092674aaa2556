"""What may follow in a turn. These only propose: `steps` decides what is legal."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Generic, TypeVar

from haulage.core.refusal import Refusal
from haulage.logistico.notation import (
    MOST_STEPS,
    Give,
    Go,
    Load,
    Rest,
    Sell,
    Show,
    Step,
    Take,
    Unload,
)
from haulage.logistico.pieces import Goods, Vehicle
from haulage.logistico.steps import actions_after, blocker, require_complete, take_step, take_steps
from haulage.logistico.turn import Turn

Form = TypeVar("Form")  # of a step: itself, or its notation

OUT_OF_REACH = {
    Vehicle.BOAT: "it is on no shore that the boat can sail to",
    Vehicle.PLANE: "it has no airfield",
    Vehicle.TRUCK: "no road leads there",
}


class _Maker(Generic[Form]):
    """A cache of steps in one form: making a step costs more than deciding that it is legal."""

    def __init__(self, form: Callable[[Step], Form]) -> None:
        def each_colour(kind: Callable[..., Step], goods: Goods, where: str | None) -> list[Form]:
            return [form(kind(colour, where)) for colour in dict.fromkeys(goods)]

        self.each_colour = lru_cache(maxsize=4096, typed=True)(each_colour)
        self.go = lru_cache(maxsize=1024)(lambda place: form(Go(place)))
        self.show = lru_cache(maxsize=1024)(lambda area: form(Show(area)))
        self.sell, self.rest = form(Sell()), form(Rest())


_AS_STEPS, _AS_TEXT = _Maker[Step](lambda step: step), _Maker[str](str)


def legal_steps(turn: Turn) -> list[Step]:
    """What `take_step` would accept, without the cost of trying. A test holds the two together."""
    return _legal(turn, _AS_STEPS)


def written_steps(turn: Turn) -> list[str]:
    """The `legal_steps` in the notation."""
    return _legal(turn, _AS_TEXT)


def _legal(turn: Turn, make: _Maker[Form]) -> list[Form]:
    if len(turn.steps) >= MOST_STEPS or turn.closed:
        return []
    left = turn.most_actions - turn.actions
    links = turn.board.links(turn.vehicle, turn.place)
    steps = [make.go(place) for place, actions in links.items() if actions <= left]
    steps += _handling(turn, left, make)
    if any(turn.cargo.values()):
        steps += _transfers(turn, make)
    if turn.vehicle is not Vehicle.PLANE:
        return steps if turn.actions else [*steps, make.sell]
    return steps if turn.steps else [*steps, make.rest]


def _handling(turn: Turn, left: int, make: _Maker[Form]) -> list[Form]:
    steps: list[Form] = []
    rules, aboard, names_area = turn.rules, turn.aboard, turn.vehicle is Vehicle.BOAT
    may_load = rules.actions.load <= left and len(aboard) < rules.holds.of(turn.vehicle)
    for area in turn.board.reach(turn.place):
        if may_load and area in turn.goods:
            steps += make.each_colour(Load, turn.goods[area], area if names_area else None)
        if aboard and rules.actions.unload <= left:
            steps += make.each_colour(Unload, aboard, area if names_area else None)
        if area in turn.cards and area not in turn.demands:
            steps.append(make.show(area))
    return steps


def _transfers(turn: Turn, make: _Maker[Form]) -> list[Form]:
    steps: list[Form] = []
    aboard = turn.aboard
    for other, theirs in turn.cargo.items():
        if other is turn.vehicle or not (aboard or theirs):
            continue
        if turn.board.together(turn.place, turn.player.places[other]):
            if len(theirs) < turn.rules.holds.of(other):
                steps += make.each_colour(Give, aboard, other)
            if len(aboard) < turn.rules.holds.of(turn.vehicle):
                steps += make.each_colour(Take, theirs, other)
    return steps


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
