"""What a move did, and who may be told."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Event:
    """One thing that happened. A game adds the facts that its books need."""

    text: str
    secret: bool = field(default=False, kw_only=True)  # for the game master alone


@dataclass(frozen=True, slots=True)
class LogEntry:
    """The events of one move."""

    move: int
    round: int
    events: tuple[Event, ...]

    def public(self) -> "LogEntry":
        return LogEntry(self.move, self.round, tuple(e for e in self.events if not e.secret))
