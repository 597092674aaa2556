"""Looking ahead from what one seat knows."""

from dataclasses import replace

from haulage.logistico.pieces import Vehicle
from haulage.logistico.referee import players_after
from haulage.logistico.round import pass_on
from haulage.logistico.state import Due, Position
from haulage.logistico.turn import Turn, begin_turn
from haulage.logistico.view import View


def next_own_turn(view: View, vehicle: Vehicle | None = None) -> Turn | None:
    """The viewer's next turn, or next with one vehicle, if those before it changed nothing."""
    while view.due and view.due != (view.seat, vehicle or view.due.vehicle):
        view, _ = pass_on(view, view.due)
    return begin_turn(view, view.cards) if view.due else None


def next_turn_of(position: Position, due: Due) -> Turn | None:
    """Any vehicle's next turn, with no bonus card, if the turns before it changed nothing."""
    while position.due and position.due != due:
        position, _ = pass_on(position, position.due)
    return begin_turn(position, ()) if position.due else None


def position_after(turn: Turn) -> Position:
    """The table if a turn ended as it stands, whether or not it may."""
    done = replace(turn.start, goods=turn.goods, demands=turn.demands, players=players_after(turn))
    return pass_on(done, Due(turn.seat, turn.vehicle))[0]


def following_turn(turn: Turn) -> Turn | None:
    """The same seat's turn after this one, if the rivals' turns between them changed nothing."""
    position = position_after(turn)
    while position.due and position.due.seat != turn.seat:
        position, _ = pass_on(position, position.due)
    return begin_turn(position, turn.cards) if position.due else None


def plane_has_work(turn: Turn) -> bool:
    """Whether it has cargo, or a card to show or a good to deliver at some airfield."""
    airfields = set(turn.board.stops(Vehicle.PLANE))
    at_hand = {good for airfield in airfields for good in turn.goods.get(airfield, ())}
    for vehicle, place in turn.player.places.items():
        if airfields.intersection(turn.board.reach(place)):
            at_hand.update(turn.cargo[vehicle])
    return bool(turn.aboard) or any(
        turn.demands[area] in at_hand if area in turn.demands else area in turn.cards
        for area in airfields
    )
