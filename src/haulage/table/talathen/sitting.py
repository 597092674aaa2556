"""Who sees and may do what in a Talathen campaign. The host is the GM."""

from collections.abc import Hashable
from dataclasses import dataclass

from haulage.core.files import Json
from haulage.table.viewer import Forbidden, Role, Viewer
from haulage.talathen import GM, Campaign
from haulage.talathen.view import view_json


@dataclass(frozen=True)
class TalathenSitting:
    game: Campaign

    @property
    def status(self) -> str:
        return f"Round {self.game.round}: {self.game.phase.label}"

    @property
    def epoch(self) -> Hashable:
        return self.game.round, self.game.phase, self.game.rulings

    @property
    def seat_due(self) -> None:
        return None

    def name_of(self, viewer: Viewer) -> str | None:
        """The viewer, as the campaign knows them."""
        if viewer.role is Role.HOST:
            return GM
        return None if viewer.seat is None else self.game.names[viewer.seat]

    def view(self, viewer: Viewer) -> Json:
        view: Json = view_json(self.game.view(self.name_of(viewer)))
        return view

    def require_mover(self, viewer: Viewer) -> None:
        _require_gm(viewer, "Orders are given at the GM's screen.")

    def require_undoer(self, viewer: Viewer) -> None:
        _require_gm(viewer, "Only the GM can take an order back.")

    def release_record(self, viewer: Viewer) -> None:
        _require_gm(viewer, "The record shows the face-down cards, so it is the GM's alone.")


def _require_gm(viewer: Viewer, reason: str) -> None:
    if viewer.role is not Role.HOST:
        raise Forbidden(reason)
