"""Every number of the rules, and the variants."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from haulage.core.refusal import Refusal
from haulage.core.schema import Count, Model, Number, Positive, Switch
from haulage.logistico.pieces import Colour, Vehicle

MOST_PLAYERS = 5

Players = Annotated[int, Field(strict=True, ge=2, le=MOST_PLAYERS)]
SeatMoney = Annotated[tuple[Number, ...], Field(min_length=2, max_length=MOST_PLAYERS)]


class Holds(Model):
    """How many goods each vehicle holds (L15)."""

    boat: Count = 4
    plane: Count = 3
    truck: Count = 2

    def of(self, vehicle: Vehicle) -> int:
        hold: int = getattr(self, vehicle)
        return hold


class Actions(Model):
    """How many actions each thing takes (L13)."""

    load: Positive = 1
    unload: Positive = 1
    lane: Positive = 1
    flight: Positive = 1
    highway: Positive = 1
    road: Positive = 2


class Income(Model):
    """One round's row of the income table (L16, L21, L22)."""

    delivery: Count
    bonus: Count
    shown: Count


INCOME_TABLE = tuple(
    Income(delivery=6 + 2 * row, bonus=12 + 2 * row, shown=3 + row) for row in range(1, 21)
)


class Rules(Model):
    fewest_players: Players = 2  # L5
    most_players: Players = MOST_PLAYERS
    starting_money: Number = 40
    # A house rule, with a row for each number of players.
    seat_money: Annotated[tuple[SeatMoney, ...], Field(max_length=MOST_PLAYERS - 1)] = ()
    colours: Annotated[int, Field(strict=True, ge=2, le=len(Colour))] = len(Colour)  # L6
    planes_dealt_from: Positive = 5  # L7: with this many players, no card is drawn for a plane
    bonus_cards: Count = 3  # L9
    rotating_start: Switch = False  # L11
    storage: Count = 3  # L12
    actions: Actions = Actions()
    costs: Annotated[tuple[Count, ...], Field(min_length=2, max_length=21)] = (
        0, 1, 2, 4, 6, 9, 12, 16, 20,
    )  # fmt: skip
    holds: Holds = Holds()
    sale: Count = 3  # L20
    actions_in_debt: Count = 3  # L23
    last_round_discs: Count = 6  # L24
    income: Annotated[tuple[Income, ...], Field(min_length=1, max_length=200)] = INCOME_TABLE

    @property
    def most_actions(self) -> int:
        """The most actions in a turn: the cost table's last, counting from 0 (L14)."""
        return len(self.costs) - 1

    def money_by_seat(self, players: int) -> list[int]:
        """Each seat's starting money (L5), with its extra from `seat_money`."""
        extras = next((row for row in self.seat_money if len(row) == players), (0,) * players)
        return [self.starting_money + extra for extra in extras]

    @model_validator(mode="after")
    def _have_one_row_for_each_table(self) -> Self:
        if len({len(row) for row in self.seat_money}) < len(self.seat_money):
            raise Refusal("seat_money has two rows for the same number of players.")
        return self

    @model_validator(mode="after")
    def _allow_some_players(self) -> Self:
        if self.fewest_players > self.most_players:
            raise Refusal("fewest_players is above most_players.")
        return self
