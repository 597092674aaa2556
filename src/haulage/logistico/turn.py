"""A turn in the making. It holds only what the player knows, so pages and bots can draft one."""

from collections.abc import Mapping
from typing import NamedTuple

from haulage.core.refusal import Refusal
from haulage.logistico.board import Board
from haulage.logistico.events import Cause
from haulage.logistico.notation import Move, Rest, Sell, Step
from haulage.logistico.pieces import Colour, Goods, Vehicle
from haulage.logistico.rules import Rules
from haulage.logistico.state import Player, Position


class Earning(NamedTuple):
    cause: Cause
    amount: int
    area: str | None = None


class Turn(NamedTuple):
    """A turn so far. It is a named tuple, since one is made at every step."""

    start: Position
    rules: Rules
    board: Board
    seat: int
    vehicle: Vehicle
    most_actions: int  # the cost table's length (L14), or fewer for one who began in debt (L23)
    place: str
    cargo: Mapping[Vehicle, Goods]
    goods: Mapping[str, Goods]
    demands: Mapping[str, Colour]
    cards: tuple[str, ...]
    steps: tuple[Step, ...] = ()
    actions: int = 0
    earnings: tuple[Earning, ...] = ()

    def after(
        self,
        step: Step,
        actions: int,
        place: str | None = None,
        cargo: Mapping[Vehicle, Goods] | None = None,
        goods: Mapping[str, Goods] | None = None,
    ) -> "Turn":
        """The turn with one more step. `_replace` takes thrice as long."""
        return Turn(
            self.start,
            self.rules,
            self.board,
            self.seat,
            self.vehicle,
            self.most_actions,
            self.place if place is None else place,
            self.cargo if cargo is None else cargo,
            self.goods if goods is None else goods,
            self.demands,
            self.cards,
            (*self.steps, step),
            actions,
            self.earnings,
        )

    @property
    def player(self) -> Player:
        """The player, as the turn found them."""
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
    def move(self) -> Move:
        return Move(self.steps)

    @property
    def closed(self) -> bool:
        """Whether a sale or a rest has ended it (L20)."""
        return bool(self.steps) and isinstance(self.steps[-1], (Sell, Rest))

    @property
    def sold(self) -> bool:
        return self.earned(Cause.SALE)

    def earned(self, *causes: Cause) -> bool:
        return bool(self.earnings) and any(earning.cause in causes for earning in self.earnings)


def begin_turn(position: Position, cards: tuple[str, ...]) -> Turn:
    """The turn that is due, for the player who holds `cards`."""
    if position.due is None:
        raise Refusal("The game is over.", "L24")
    seat, vehicle = position.due
    player, rules = position.players[seat], position.pack.rules
    most = rules.most_actions
    return Turn(
        start=position,
        rules=rules,
        board=position.pack.board,
        seat=seat,
        vehicle=vehicle,
        most_actions=min(most, rules.actions_in_debt) if player.money < 0 else most,
        place=player.places[vehicle],
        cargo=player.cargo,
        goods=position.goods,
        demands=position.demands,
        cards=cards,
    )
