"""What the store holds of a table, as plain data."""

from dataclasses import dataclass, field
from enum import StrEnum
from hashlib import sha256
from typing import NamedTuple

from haulage.core.json_files import Json
from haulage.table.storage.viewer import Viewer


class Purpose(StrEnum):
    PLAY = "play"
    LAB = "lab"  # a game that bots played in a playtest
    LESSON = "lesson"  # a guest's own lesson
    GUEST = "guest"  # a guest's own game against bots


class Deal(NamedTuple):
    """What is known of a Logistico game that was dealt at its table."""

    day: str | None = None  # if it is the deal of that day, as 2026-12-31
    repeated: bool = False  # whether its players had seen the deal before


class Origin(NamedTuple):
    """How a table came to be, which never changes."""

    purpose: Purpose = Purpose.PLAY
    friend: str | None = None  # the id of the friend who manages it, besides the owner
    deal: Deal | None = None  # None for a lesson, an opened record or a copied position


class Summary(NamedTuple):
    """What is stored of a table's state besides its journal, and rewritten at every change."""

    title: str
    players: str
    pack: str  # its name
    status: str
    finished: bool
    bot_due: bool
    oldest_version: int
    settings: Json
    extras: Json  # in the column `aside`


class Topic(StrEnum):
    """What a notice tells of, where something depends on that. Its wording is free to change."""

    COPY = "copy"  # The host took the record before the end, with its secrets.
    RESEATING = "reseating"  # A seat changed hands.
    STAND_IN = "stand-in"  # A bot took the turn of somebody who missed the deadline.
    REMATCH = "rematch"  # One was proposed.


class Notice(NamedTuple):
    """A line of the log that is the table's, and no move's."""

    played: int  # how many moves stand before it
    text: str
    at: float | None = None
    topic: Topic | None = None

    def rewound(self, played: int) -> "Notice":
        return self._replace(played=min(self.played, played))


class Message(NamedTuple):
    """A line of the log that a person wrote."""

    played: int  # how many moves stand before it
    seat: int | None  # None for the host
    text: str
    at: float
    name: str = ""  # as it was then, since a seat passes to another after an undone `join`
    id: str | None = None  # of its request

    def rewound(self, played: int) -> "Message":
        return self._replace(played=min(self.played, played))


class Wait(NamedTuple):
    """The table's wait for one seat or for the host, from when it became awaited."""

    seat: int | None  # None for the host
    epoch: int  # the version at which the epoch began. A new epoch begins a new wait.
    since: float
    acted: float | None = None  # when it last moved, and yet stayed awaited
    due: float | None = None  # when its deadline passes, if the server stays awake


class Subject(NamedTuple):
    """What a picture shows."""

    kind: str
    key: str


class Picture(NamedTuple):
    """What a loaded table knows of a picture. Its content stays in the store."""

    digest: str
    size: int  # in bytes

    @classmethod
    def of(cls, content: bytes) -> "Picture":
        return cls(sha256(content).hexdigest()[:20], len(content))


class Entry(NamedTuple):
    version: int
    played: int
    move: str | None  # None for an undo
    at: float
    order_id: str | None = None


@dataclass
class Unsaved:
    entries: list[Entry] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    messages: list[tuple[int, Message]] = field(default_factory=list)  # each with its version
    notes: dict[int, str] = field(default_factory=dict)  # by seat
    waits: dict[int | None, Wait | None] = field(default_factory=dict)  # None once it has ended
    viewers: list[tuple[str, Viewer]] = field(default_factory=list)  # each with its old token
    newcomers: list[Viewer] = field(default_factory=list)
    pictures: dict[Subject, bytes | None] = field(default_factory=dict)  # None once it is removed


class Stored(NamedTuple):
    record: Json
    times: list[float]  # of the record's moves
    seed: int
    origin: Origin
    settings: Json
    extras: Json
    viewers: tuple[Viewer, ...]
    version: int
    oldest_version: int
    notices: tuple[Notice, ...]
    messages: tuple[Message, ...]
    notes: dict[int, str]
    waits: dict[int | None, Wait]
    pictures: dict[Subject, Picture]
