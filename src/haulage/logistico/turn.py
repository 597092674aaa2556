"""A turn in the making. It holds only what the player knows, so pages and bots can draft one."""

from collections.abc import Mapping
from typing import NamedTuple

from haulage.core.refusal import Refusal
from haulage.logistico.board import Board
from haulage.logistico.events import Cause
from haulage.logistico.notation import Move, Step
from haulage.logistico.pieces import Colour, Goods, Vehicle
from haulage.logistico.rules import Rules
from haulage.logistico.state import Player, Position


class Earning(NamedTuple):
    cause: Cause
    amount: int
    area: str | None = None


class Turn(NamedTuple):
    """A named tuple, since a bot copies one at every step of its search."""

    start: Position
    seat: int
    vehicle: Vehicle
    place: str
    cargo: Mapping[Vehicle, Goods]
    goods: Mapping[str, Goods]
    demands: Mapping[str, Colour]
    cards: tuple[str, ...]
    steps: tuple[Step, ...] = ()
    actions: int = 0
    earnings: tuple[Earning, ...] = ()

    @property
    def rules(self) -> Rules:
        return self.start.pack.rules

    @property
    def board(self) -> Board:
        return self.start.pack.board

    @property
    def player(self) -> Player:
        """As the turn found them."""
        return self.start.players[self.seat]

    @property
    def aboard(self) -> Goods:
        return self.cargo[self.vehicle]

    @property
    def cost(self) -> int:
        return self.rules.costs[self.actions]

    @property
    def income(self) -> int:
        return sum(earning.amount for earning in self.earnings)

    @property
    def profit(self) -> int:
        return self.income - self.cost

    @property
    def most_actions(self) -> int:
        """The cost table's length (L14), or fewer for a player who began in debt (L23)."""
        if self.player.money < 0:
            return min(self.rules.most_actions, self.rules.actions_in_debt)
        return self.rules.most_actions

    @property
    def move(self) -> Move:
        return Move(self.steps)

    @property
    def sold(self) -> bool:
        return self.earned(Cause.SALE)

    def earned(self, *causes: Cause) -> bool:
        return any(earning.cause in causes for earning in self.earnings)


def begin_turn(position: Position, cards: tuple[str, ...]) -> Turn:
    """The turn that is due, for the player who holds `cards`."""
    if position.due is None:
        raise Refusal("The game is over.", "L24")
    seat, vehicle = position.due
    player = position.players[seat]
    return Turn(
        start=position,
        seat=seat,
        vehicle=vehicle,
        place=player.places[vehicle],
        cargo=player.cargo,
        goods=position.goods,
        demands=position.demands,
        cards=cards,
    )
