"""Who sees and may do what in Logistico."""

from dataclasses import dataclass

from haulage.core.files import Json
from haulage.core.words import listed
from haulage.logistico import Game
from haulage.logistico.view import view_json
from haulage.table.viewer import Forbidden, Role, Viewer


@dataclass(frozen=True)
class LogisticoSitting:
    game: Game

    @property
    def status(self) -> str:
        view = self.game.view()
        if view.due:
            return f"Round {view.round}: {self.game.names[view.due.seat]}'s {view.due.vehicle}"
        return f"Won by {listed(self.game.names[seat] for seat in view.winners)}"

    @property
    def epoch(self) -> int:
        return len(self.game.moves)

    @property
    def seat_due(self) -> int | None:
        return self.game.seat

    def view(self, viewer: Viewer) -> Json:
        return view_json(self.game.view(viewer.seat))

    def require_mover(self, viewer: Viewer) -> None:
        if viewer.seat is None:
            raise Forbidden("A turn is played from a seat's link, and this is not one.")
        if self.game.seat not in (None, viewer.seat):
            raise Forbidden(f"It is not your turn. {self.status}.")

    def require_undoer(self, viewer: Viewer) -> None:
        raise Forbidden("A confirmed turn stands.")

    def release_record(self, viewer: Viewer) -> str | None:
        if self.game.over:
            return None
        if viewer.role is not Role.HOST:
            raise Forbidden("The record shows every bonus card, so it waits for the game's end.")
        return f"In round {self.game.round} the host downloaded the record, with all bonus cards."
