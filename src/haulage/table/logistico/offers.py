"""What a draft could do next, in words: here as buttons, and further off as a list."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from haulage.core.refusal import Refusal
from haulage.core.words import listed
from haulage.logistico.drawing import targets
from haulage.logistico.notation import Give, Load, Show, Step, Take, Unload
from haulage.logistico.options import local_steps, tried
from haulage.logistico.pieces import Colour
from haulage.logistico.turn import Turn
from haulage.table.logistico.draft import Draft


class Option(NamedTuple):
    """Something to do where the vehicle stands."""

    step: Step
    verb: str
    colour: Colour | None
    where: str
    earns: int


class ListedClick(NamedTuple):
    """A click on the board in words, for those who use a keyboard or cannot see it."""

    kind: str
    target: str
    text: str
    change: int  # to the profit


def options(turn: Turn) -> Iterator[Option]:
    for after in tried(turn, local_steps(turn)):
        step, earns = after.steps[-1], after.income - turn.income
        match step:
            case Load(colour, area):
                yield Option(step, "Load", colour, _named(turn, area), earns)
            case Unload(colour, area):
                verb = "Drop" if after.demands == turn.demands else "Deliver"
                yield Option(step, verb, colour, _named(turn, area), earns)
            case Give(colour, vehicle):
                yield Option(step, "Give", colour, f"to the {vehicle}", earns)
            case Take(colour, vehicle):
                yield Option(step, "Take", colour, f"from the {vehicle}", earns)
            case Show(area):
                yield Option(step, "Show", None, f"the card for {turn.board.name(area)}", earns)


def listed_clicks(draft: Draft, trips: dict[str, Turn]) -> Iterator[ListedClick]:
    turn, before = draft.turn, draft.last_stop.profit
    in_range = {area for place in (turn.place, *trips) for area in turn.board.reach(place)}
    for kind, target, text in _work(turn, in_range):
        with suppress(Refusal):
            after = draft.reaching(target)
            unprofitable = kind == "Deliver" and after.profit <= 0
            warning = ", at no profit" if unprofitable else ""
            yield ListedClick(kind, target, text + warning, after.profit - before)
    for place, far in trips.items():
        text = f"Go to {turn.board.name(place)}"
        yield ListedClick("Travel", targets.place(place), text, far.profit - before)


def _work(turn: Turn, areas: set[str]) -> Iterator[tuple[str, str, str]]:
    name = turn.board.name
    for area in sorted(areas, key=name):
        if (wanted := turn.demands.get(area)) in turn.aboard:
            yield "Deliver", targets.demand(area), f"Deliver {wanted} at {name(area)}"
        elif not wanted and area in turn.cards:
            yield "Bonus cards", targets.demand(area), f"Show the card for {name(area)}"
        for good in dict.fromkeys(turn.goods.get(area, ())):
            buyers = [name(buyer) for buyer, colour in turn.demands.items() if colour == good]
            wanted_at = f"at {listed(buyers)}" if buyers else "nowhere"
            text = f"Load {good} at {name(area)}, wanted {wanted_at}"
            yield "Load", targets.good(area, good), text
    for vehicle in turn.player.places:
        if vehicle is not turn.vehicle:
            yield "Transfer", targets.vehicle(turn.seat, vehicle), f"Meet your {vehicle}"


def _named(turn: Turn, area: str | None) -> str:
    return f"at {turn.board.name(area)}" if area else ""
