"""What a rival would do in the playouts of one turn, and cannot do after another."""

from collections.abc import Iterable
from dataclasses import dataclass

from haulage.bots.logistico.searcher import Delivery
from haulage.logistico.foresight import next_turn_of
from haulage.logistico.jobs import Job, carried_out
from haulage.logistico.notation import Move
from haulage.logistico.pieces import Colour, Vehicle
from haulage.logistico.state import Due, Position
from haulage.logistico.turn import Turn


@dataclass(frozen=True, slots=True)
class Threat:
    """A delivery that a rival can make in a vehicle's next turn, with no bonus card."""

    seat: int
    vehicle: Vehicle
    colour: Colour
    source: str | None  # None if the rival has the good already
    target: str
    move: Move  # a whole turn that does it, which the referee has accepted


def first_threat(likely: Iterable[Delivery], open: Position, closed: Position) -> Threat | None:
    """The first of these that is legal in one position, and lacks its good or disc in the other."""
    for delivery in likely:
        if _has_pieces(open, delivery) and not _has_pieces(closed, delivery):
            seat, vehicle, colour, source, target = delivery
            start = next_turn_of(open, Due(seat, vehicle))
            if turn := start and _delivering(start, delivery):
                return Threat(seat, vehicle, colour, source, target, turn.move)
    return None


def _has_pieces(position: Position, delivery: Delivery) -> bool:
    has_good = not delivery.source or delivery.colour in position.goods.get(delivery.source, ())
    return has_good and delivery.target in position.demands


def _delivering(start: Turn, delivery: Delivery) -> Turn | None:
    _, vehicle, colour, source, target = delivery
    holders = [vehicle] if source else [each for each in start.cargo if colour in start.cargo[each]]
    turns = (carried_out(start, [Job(holder, colour, source, target)]) for holder in holders)
    return next(filter(None, turns), None)
