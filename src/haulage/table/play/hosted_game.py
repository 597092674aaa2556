"""A game as a table hosts it: all that shared code may ask of either game."""

from collections.abc import Callable, Collection, Hashable, Sequence
from typing import ClassVar, NamedTuple, Protocol, Self

from pydantic import BaseModel

from haulage.core.game import Game
from haulage.core.json_files import Json
from haulage.table.storage.rows import Notice
from haulage.table.storage.viewer import Viewer

Play = Callable[[str, str | None], None]  # takes a move, and the id of its request


class BotMove(NamedTuple):
    move: str
    excuse: str = ""  # why the bot could not play as it should


class HostedGame(Protocol):
    name: ClassVar[str]  # as a record has it
    bots: ClassVar[Collection[str]]  # those that can take a seat
    can_join: ClassVar[bool]  # whether a move can bring a new player
    settings: ClassVar[set[str]]  # the extras that a download notes, to open with again

    @classmethod
    def open(cls, record: Json, seed: int, extras: Json) -> Self: ...

    @property
    def game(self) -> Game: ...

    @property
    def seat_names(self) -> Sequence[str | None]:
        """Who sits in each seat. One who has left leaves None, so that no other seat moves."""

    @property
    def extras(self) -> BaseModel:
        """What the table stores beside the record. A change to it is saved like a move."""

    @property
    def notices(self) -> Sequence[Notice]:
        """The notices among the extras."""

    @property
    def status(self) -> str:
        """One public line on how the game stands."""

    @property
    def pack_name(self) -> str: ...

    @property
    def over(self) -> bool:
        """Whether it has ended. Until then, a game that awaits no seat awaits the host."""

    @property
    def epoch(self) -> Hashable:
        """A value that changes when moves that were made earlier go stale."""

    def awaited(self, seats: Sequence[Viewer]) -> list[int]:
        """The seats that the game waits for, ascending."""

    def host_name(self, seats: Sequence[Viewer]) -> str:
        """The name over the host's messages."""

    def bot_turn(self, seat: Viewer, seed: int) -> Callable[[], BotMove]:
        """What this seat's bot would do now, as a function to call with the table unlocked."""

    def lapse(self, seat: int, play: Play) -> str | None:
        """Give up what is awaited of a seat that has missed the deadline, and say what was done.

        It does nothing and gives None if a bot is to take the turn instead.
        """

    def standing_move(self) -> str | None:
        """A legal move that was asked for in advance, and whose time has come."""

    def round_report(self, round: int) -> Callable[[], list[str]]:
        """A past round's report in Markdown messages, as a function to call unlocked.

        A game without reports gives no messages.
        """

    def asked_of(self, seats: Sequence[int | None]) -> str:
        """What the game asks of these awaited seats, in public sentences. None is the host."""

    def api_view(self, viewer: Viewer) -> Json:
        """What the public API tells this viewer."""

    def why_stale(self, viewer: Viewer, text: str, missed: int) -> str | None:
        """Why this cannot stand, if it was sent before the last `missed` moves of the epoch."""

    def submit(self, viewer: Viewer, text: str, order_id: str | None, play: Play) -> None:
        """Play what a viewer has sent, which may be several moves, if it is theirs to play."""

    def why_withhold_record(self, viewer: Viewer) -> str | None:
        """The reason that this viewer may not have the record, if there is one."""

    def record_notice(self) -> str | None:
        """What to tell everyone when the record is taken now, if anything."""

    def opening_warnings(self) -> list[str]:
        """What to tell the host who has opened this game from a file."""
