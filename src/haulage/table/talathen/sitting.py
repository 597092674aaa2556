"""Who sees and may do what in a Talathen campaign. The host is the GM."""

from collections.abc import Hashable
from dataclasses import dataclass

from haulage.core.files import Json
from haulage.table.viewer import Role, Viewer, require_host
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

    @property
    def aside(self) -> Json:
        return {}

    def name_of(self, viewer: Viewer) -> str | None:
        """The viewer, as the campaign knows them."""
        if viewer.role is Role.HOST:
            return GM
        return None if viewer.seat is None else self.game.names[viewer.seat]

    def view(self, viewer: Viewer) -> Json:
        view: Json = view_json(self.game.view(self.name_of(viewer)))
        return view

    def require_mover(self, viewer: Viewer) -> None:
        require_host(viewer, "Orders are given at the GM's screen.")

    def standing_move(self) -> None:
        return None

    def release_record(self, viewer: Viewer) -> None:
        require_host(viewer, "The record shows the face-down cards, so it is the GM's alone.")
