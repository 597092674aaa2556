"""How a game stands. What everyone can see is kept apart from the secret cards."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from haulage.logistico.pack import Pack
from haulage.logistico.pieces import Colour, Goods, Vehicle
from haulage.logistico.rules import Income

Hand = tuple[str, ...]  # bonus cards, each by the area that it names
Hands = tuple[Hand, ...]  # by seat


class Due(NamedTuple):
    """Whose turn it is, and with what."""

    seat: int
    vehicle: Vehicle


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    money: int
    places: Mapping[Vehicle, str]  # a sold vehicle is in neither mapping
    cargo: Mapping[Vehicle, Goods]
    card_count: int

    @property
    def goods_aboard(self) -> int:
        return sum(len(goods) for goods in self.cargo.values())

    def copy(self) -> "Player":
        return Player(self.name, self.money, dict(self.places), dict(self.cargo), self.card_count)


@dataclass(frozen=True)
class Position:
    """All that lies open on the table."""

    pack: Pack = field(repr=False)
    rules_revision: int  # the record's, for a mended rule to branch on
    round: int
    final: bool  # this round is the last
    due: Due | None
    goods: Mapping[str, Goods]
    demands: Mapping[str, Colour]
    players: tuple[Player, ...]

    @property
    def over(self) -> bool:
        return self.due is None

    @property
    def income(self) -> Income:
        return self.pack.rules.income[self.round - 1]

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats with the most money, once the game is over (L24, L25)."""
        most = max(player.money for player in self.players)
        richest = (seat for seat, player in enumerate(self.players) if player.money == most)
        return tuple(richest) if self.over else ()


@dataclass(frozen=True)
class State(Position):
    hands: Hands


PublicFields = tuple[
    Pack, int, int, bool, Due | None, dict[str, Goods], dict[str, Colour], tuple[Player, ...]
]


def public_part(position: Position) -> Position:
    """What lies open in a state or a view, with no card."""
    return Position(
        position.pack,
        position.rules_revision,
        position.round,
        position.final,
        position.due,
        position.goods,
        position.demands,
        position.players,
    )


def public_copy(position: Position) -> Position:
    """A `public_part` that shares nothing that can change."""
    return Position(*copied_fields(position))


def with_hands(position: Position, hands: Hands) -> State:
    """A position with these cards in the players' hands. It shares nothing that can change."""
    return State(*copied_fields(position), hands)


def copied_fields(position: Position) -> PublicFields:
    """A position's fields in order, copied so that a careless bot cannot change the game."""
    return (
        position.pack,
        position.rules_revision,
        position.round,
        position.final,
        position.due,
        dict(position.goods),
        dict(position.demands),
        tuple(map(Player.copy, position.players)),
    )
