"""Who sees and may do what in Logistico."""

from dataclasses import dataclass

from haulage.core.json_files import Json
from haulage.core.words import listed
from haulage.logistico import Game
from haulage.logistico.foresight import plane_has_work
from haulage.logistico.notation import Rest
from haulage.logistico.pieces import Vehicle
from haulage.logistico.view import own_turn, view_json
from haulage.table.logistico.lesson import LEARNER, Lesson, lesson_after
from haulage.table.logistico.wishes import TakeBack, Wishes
from haulage.table.sitting import Play
from haulage.table.viewer import Forbidden, Role, Viewer


@dataclass(frozen=True)
class LogisticoSitting:
    game: Game
    wishes: Wishes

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
        return None if self.take_back else self.game.seat  # Bots wait for the answer.

    @property
    def take_back(self) -> TakeBack | None:
        request = self.wishes.take_back
        return request if request and request.played == len(self.game.moves) else None

    @property
    def aside(self) -> Json:
        return self.wishes.model_dump(mode="json")

    @property
    def lesson(self) -> Lesson | None:
        return lesson_after(self.game.moves) if self.wishes.guided else None

    def view(self, viewer: Viewer) -> Json:
        return view_json(self.game.view(viewer.seat))

    def require_mover(self, viewer: Viewer) -> None:
        if viewer.seat is None:
            raise Forbidden("A turn is played from a seat's link, and this is not one.")
        if self.game.seat not in (None, viewer.seat):
            raise Forbidden(f"It is not your turn. {self.status}.")

    def give(self, viewer: Viewer, text: str, order_id: str | None, play: Play) -> None:
        play(text, order_id)

    def standing_move(self) -> str | None:
        if self.seat_due is None:
            return None
        if lesson := self.lesson:
            return lesson.move if self.seat_due != LEARNER else None
        turn = own_turn(self.game.view(self.seat_due))
        if plan := self.wishes.plan_for(turn):
            return None if plan.obstacle(turn) else plan.move
        resting = turn.vehicle is Vehicle.PLANE and turn.seat in self.wishes.resting
        return str(Rest()) if resting and not plane_has_work(turn) else None

    def release_record(self, viewer: Viewer) -> str | None:
        if self.game.over:
            return None
        if viewer.role is not Role.HOST:
            raise Forbidden("The record shows every bonus card, so it waits for the game's end.")
        return f"In round {self.game.round} the host took a copy of the game, with all bonus cards."
