"""What happens in Logistico. All of it is public: a card is named only as it is used."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from haulage.core.event import Event, LogEntry
from haulage.logistico.notation import Move
from haulage.logistico.pieces import Vehicle


class Cause(StrEnum):
    DELIVERY = "delivery"
    BONUS_DELIVERY = "bonus delivery"
    SHOWN_CARD = "shown card"
    SALE = "sale"
    ACTIONS = "actions"
    STORAGE = "storage"


@dataclass(frozen=True, slots=True)
class TurnTaken(Event):
    seat: int
    vehicle: Vehicle
    move: Move


@dataclass(frozen=True, slots=True)
class Paid(Event):
    """A change of money: to the player if positive, by the player if negative."""

    seat: int
    amount: int
    cause: Cause


def turns_taken(log: Iterable[LogEntry]) -> list[TurnTaken]:
    """The turn that was taken in each move."""
    return [turn_of(entry) for entry in log]


def turn_of(entry: LogEntry) -> TurnTaken:
    return next(event for event in entry.events if isinstance(event, TurnTaken))
