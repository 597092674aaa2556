"""Whom a page plays for. The host's is the shared screen of all who have no link of their own."""

from dataclasses import dataclass

from haulage.logistico import Game
from haulage.logistico.round import pass_on
from haulage.table.logistico.sitting import LogisticoSitting
from haulage.table.present import Present
from haulage.table.viewer import Forbidden, NoSuchTable, Role, Viewer


@dataclass(frozen=True)
class Screen:
    now: Present
    viewer: Viewer

    @classmethod
    def of(cls, now: Present, token: str) -> "Screen":
        return cls(now, now.viewer(token))

    @property
    def sitting(self) -> LogisticoSitting:
        if not isinstance(self.now.sitting, LogisticoSitting):
            raise NoSuchTable
        return self.now.sitting

    @property
    def game(self) -> Game:
        return self.sitting.game

    @property
    def people(self) -> list[int]:
        """The seats of the people at this screen."""
        hosting = self.viewer.role is Role.HOST
        return [
            seat
            for seat, sitter in enumerate(self.now.seats)
            if not sitter.bot and (not sitter.remote if hosting else seat == self.viewer.seat)
        ]

    @property
    def shared(self) -> bool:
        return len(self.people) > 1

    def eyes(self) -> int | None:
        """The seat whose view it shows: of several people, the one who moves next."""
        if not self.shared:
            return next(iter(self.people), None)
        people, position = self.people, self.game.view()
        while position.due and position.due.seat not in people:
            position, _ = pass_on(position, position.due)
        return position.due.seat if position.due else None

    def announce(self, notice: str) -> None:
        self.now.announce(f"Round {self.game.round}: {notice}")

    def require_person(self) -> None:
        if not self.people:
            raise Forbidden("Nobody plays at this page.")

    def require_seat(self, seat: int) -> None:
        if seat not in self.people:
            raise Forbidden("That seat is not played at this page.")
