"""What a table asks of the game on it: who sees and may do what."""

from collections.abc import Callable, Hashable
from typing import Protocol

from haulage.core.game import Game
from haulage.core.json_files import Json
from haulage.table.viewer import Viewer

Play = Callable[[str, str | None], None]  # takes a move, and the id of its request


class Sitting(Protocol):
    @property
    def game(self) -> Game: ...

    @property
    def status(self) -> str:
        """One public line on how the game stands."""

    @property
    def epoch(self) -> Hashable:
        """Moves made while this stays the same do not go stale."""

    @property
    def seat_due(self) -> int | None:
        """The one seat that everyone is waiting for, in a game that has turns."""

    @property
    def aside(self) -> Json:
        """What the table stores beside the record."""

    def view(self, viewer: Viewer) -> Json: ...

    def require_mover(self, viewer: Viewer) -> None:
        """Raise `Forbidden` unless this viewer may move now."""

    def give(self, viewer: Viewer, text: str, order_id: str | None, play: Play) -> None:
        """Play what a viewer has sent, which may be several moves."""

    def standing_move(self) -> str | None:
        """A legal move that was asked for in advance, and whose time has come."""

    def release_record(self, viewer: Viewer) -> str | None:
        """Raise `Forbidden` unless this viewer may have the record; say what to announce."""
