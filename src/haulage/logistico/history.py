"""The turns that have been played, as everybody saw them."""

from dataclasses import dataclass, field, replace

from haulage.logistico.notation import Move
from haulage.logistico.pieces import Vehicle
from haulage.logistico.state import Position, State


@dataclass(frozen=True, slots=True)
class PastTurn:
    """A turn that has been played. All of it is public."""

    round: int
    seat: int
    vehicle: Vehicle
    move: Move
    deliveries: tuple[str, ...]  # the areas whose discs it took
    spent: tuple[str, ...]  # the bonus cards that it used
    _before: Position = field(repr=False)

    @property
    def before(self) -> Position:
        """The table as the turn found it. It is a copy, so that no bot can change the game."""
        position = self._before
        players = tuple(player.copy() for player in position.players)
        goods, demands = dict(position.goods), dict(position.demands)
        return replace(position, goods=goods, demands=demands, players=players)


def past_turn(before: State, move: Move, after: State) -> PastTurn:
    assert before.due
    seat, vehicle = before.due
    public = Position(
        before.pack,
        before.rules_revision,
        before.round,
        before.final,
        before.due,
        before.goods,
        before.demands,
        before.players,
    )
    deliveries = tuple(area for area in before.demands if area not in after.demands)
    spent = tuple(card for card in before.hands[seat] if card not in after.hands[seat])
    return PastTurn(before.round, seat, vehicle, move, deliveries, spent, public)
