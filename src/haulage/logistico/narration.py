"""A turn in words."""

from collections.abc import Iterator
from itertools import pairwise
from typing import assert_never

from haulage.core.event import Event
from haulage.core.words import counted, listed
from haulage.logistico.events import Cause, Paid, TurnTaken
from haulage.logistico.notation import Give, Go, Load, Rest, Sell, Show, Take, Unload
from haulage.logistico.pieces import Vehicle
from haulage.logistico.turn import Turn

TRAVELS = {Vehicle.BOAT: "sails", Vehicle.PLANE: "flies", Vehicle.TRUCK: "drives"}
EARNED_FOR = {
    Cause.DELIVERY: "the delivery",
    Cause.BONUS_DELIVERY: "the delivery with a bonus card",
    Cause.SHOWN_CARD: "the bonus card",
    Cause.SALE: "the sale",
}


def turn_events(stages: list[Turn]) -> Iterator[Event]:
    """A turn's events. `stages` is the turn at its start and after each step."""
    turn = stages[-1]
    name = turn.player.name
    text = f"{name}'s {turn.vehicle} {listed(phrases(stages))}."
    yield TurnTaken(text, turn.seat, turn.vehicle, turn.move)
    for cause, amount, area in turn.earnings:
        where = f" at {turn.board.name(area)}" if area else ""
        yield Paid(
            f"{name} earns {amount} for {EARNED_FOR[cause]}{where}.", turn.seat, amount, cause
        )
    if turn.cost:
        text = f"{name} pays {turn.cost} for {counted(turn.actions, 'action')}."
        yield Paid(text, turn.seat, -turn.cost, Cause.ACTIONS)


def phrases(stages: list[Turn]) -> list[str]:
    """What the vehicle does. Of several moves in a row, only the last is told."""
    steps = stages[-1].steps
    return [
        _phrase(before, after)
        for index, (before, after) in enumerate(pairwise(stages))
        if not all(isinstance(step, Go) for step in steps[index : index + 2])
        or index == len(steps) - 1
    ]


def _phrase(before: Turn, after: Turn) -> str:
    def name(area: str | None) -> str:
        return after.board.name(after.board.find(area) if area else after.place)

    match step := after.steps[-1]:
        case Go(place):
            return f"{TRAVELS[after.vehicle]} to {name(place)}"
        case Load(colour, area):
            return f"loads {colour} at {name(area)}"
        case Unload(colour, area):
            verb = "leaves" if after.earnings == before.earnings else "delivers"
            return f"{verb} {colour} at {name(area)}"
        case Give(colour, vehicle):
            return f"gives {colour} to the {vehicle}"
        case Take(colour, vehicle):
            return f"takes {colour} from the {vehicle}"
        case Show(area):
            return f"shows the card for {name(area)}"
        case Sell():
            return f"is sold with {listed(after.aboard)} aboard" if after.aboard else "is sold"
        case Rest():
            return "rests"
        case _:
            assert_never(step)
