"""Looking ahead from what one seat knows."""

from haulage.logistico.pieces import Vehicle
from haulage.logistico.round import pass_on
from haulage.logistico.turn import Turn, begin_turn
from haulage.logistico.view import View


def next_own_turn(view: View, vehicle: Vehicle | None = None) -> Turn | None:
    """The viewer's next turn, or next with one vehicle, if those before it changed nothing."""
    while view.due and view.due != (view.seat, vehicle or view.due.vehicle):
        view, _ = pass_on(view, view.due)
    return begin_turn(view, view.cards) if view.due else None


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
