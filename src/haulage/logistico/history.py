"""The turns that have been played, as everybody saw them."""

from dataclasses import dataclass, field

from haulage.logistico.notation import Move
from haulage.logistico.pieces import Vehicle
from haulage.logistico.state import Hand, Hands, Position, public_copy, public_part


@dataclass(frozen=True, slots=True)
class PastTurn:
    """A turn that has been played. All of it is public."""

    round: int
    seat: int
    vehicle: Vehicle
    move: Move = field(repr=False)
    notation: str  # of the move
    deliveries: tuple[str, ...]  # the areas whose discs it took
    spent: tuple[str, ...]  # the bonus cards that it used
    _before: Position = field(repr=False, hash=False)

    @property
    def before(self) -> Position:
        """The table as the turn found it. It is a copy, so that no bot can change the game."""
        return public_copy(self._before)


History = tuple[PastTurn, ...]


def past_turn(
    before: Position, after: Position, move: Move, notation: str, held: Hand, kept: Hand
) -> PastTurn:
    """The turn between two positions, in which its player `held` cards and `kept` some."""
    assert before.due
    delivered = len(after.demands) < len(before.demands)
    deliveries = sorted(before.demands.keys() - after.demands.keys()) if delivered else ()
    # Sorted, since the order of a hand is a secret too.
    spent = sorted(card for card in held if card not in kept) if held != kept else ()
    return PastTurn(
        before.round,
        *before.due,
        move,
        notation,
        tuple(deliveries),
        tuple(spent),
        public_part(before),
    )


def spent_cards(history: History, seats: int) -> Hands:
    """The bonus cards that each seat has used."""
    spent: list[Hand] = [()] * seats
    for turn in history:
        if turn.spent:
            spent[turn.seat] += turn.spent
    return tuple(spent)
