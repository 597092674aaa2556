"""Who sees and may do what in Logistico, whom it waits for, and what a bot would do."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial
from typing import ClassVar, Self

from haulage import catalog
from haulage.core.json_files import Json
from haulage.core.words import listed
from haulage.logistico.events import turn_of
from haulage.logistico.game import GAME, Game, from_record
from haulage.logistico.notation import Rest
from haulage.logistico.view import own_turn, view_json
from haulage.table.play.hosted_game import BotMove, Play
from haulage.table.play.logistico.bot_moves import bot_move
from haulage.table.play.logistico.extras import Extras, TakeBack
from haulage.table.play.logistico.lesson import LEARNER, Lesson, lesson_after
from haulage.table.play.logistico.plans import key_of, rests_by_order, turn_key
from haulage.table.play.table_state import TableState
from haulage.table.refusals import Forbidden
from haulage.table.storage.rows import Topic
from haulage.table.storage.viewer import Viewer


@dataclass(frozen=True)
class HostedLogistico:
    name: ClassVar[str] = GAME
    bots: ClassVar[Collection[str]] = catalog.TABLE_BOTS
    can_join: ClassVar[bool] = False
    settings: ClassVar[set[str]] = {"hints_allowed"}

    game: Game
    extras: Extras

    @classmethod
    def open(cls, record: Json, seed: int, extras: Json) -> Self:
        return cls(from_record(record), Extras.model_validate(extras))

    @property
    def seat_names(self) -> tuple[str, ...]:
        return self.game.names

    @property
    def notices(self) -> tuple[()]:
        return ()

    @property
    def status(self) -> str:
        view = self.game.view()
        if view.due:
            return f"Round {view.round}: {self.game.names[view.due.seat]}'s {view.due.vehicle}"
        won = f"Won by {listed(self.game.names[seat] for seat in view.winners)}"
        return f"{won}. A rematch was proposed" if self.extras.rematch else won

    @property
    def pack_name(self) -> str:
        return self.game.view().pack.name

    @property
    def over(self) -> bool:
        return self.game.over

    @property
    def epoch(self) -> int:
        return len(self.game.moves)

    @property
    def take_back(self) -> TakeBack | None:
        request = self.extras.take_back
        return request if request and request.played == len(self.game.moves) else None

    @property
    def lesson(self) -> Lesson | None:
        return lesson_after(self.game.moves) if self.extras.guided else None

    @property
    def turns_played(self) -> set[str]:
        turns = ((turn_of(entry), entry.round) for entry in self.game.log())
        return {key_of(taken.seat, round, taken.vehicle) for taken, round in turns}

    def drop_spent_plans(self) -> None:
        played = self.turns_played
        self.extras.drop_plans(lambda plan: plan.turn in played)

    def awaited(self, seats: Sequence[Viewer]) -> list[int]:
        if request := self.take_back:  # Play waits for every person's answer.
            return [n for n, seat in enumerate(seats) if not seat.bot and n not in request.agreed]
        return [] if self.game.seat is None else [self.game.seat]

    def host_name(self, seats: Sequence[Viewer]) -> str:
        named = zip(self.game.names, seats, strict=True)
        here = [name for name, seat in named if not (seat.bot or seat.remote)]
        return f"{here[0]} (host)" if len(here) == 1 else "Host"

    def bot_turn(self, seat: Viewer, seed: int) -> Callable[[], BotMove]:
        return partial(bot_move, seat, self.game.view(seat.seat), seed)

    def lapse(self, seat: int, play: Play) -> str | None:
        if not self.take_back:
            return None
        self.extras.take_back = None
        return "the take-back is off"

    def standing_move(self) -> str | None:
        if (seat := self.game.seat) is None or self.take_back:
            return None
        if lesson := self.lesson:
            return lesson.move if seat != LEARNER else None
        turn = own_turn(self.game.view(seat))
        if plan := self.extras.plans.get(turn_key(turn)):
            return None if plan.obstacle(turn) else plan.move
        return str(Rest()) if seat in self.extras.resting and rests_by_order(turn) else None

    def round_report(self, round: int) -> Callable[[], list[str]]:
        return list

    def asked_of(self, seats: Sequence[int | None]) -> str:
        if request := self.take_back:
            return f"{self.game.names[request.seat]} asks to take a turn back, and needs an answer."
        return f"{self.status}."

    def api_view(self, viewer: Viewer) -> Json:
        return view_json(self.game.view(viewer.seat))

    def why_stale(self, viewer: Viewer, text: str, missed: int) -> None:
        return None  # Each move begins an epoch.

    def submit(self, viewer: Viewer, text: str, order_id: str | None, play: Play) -> None:
        if viewer.seat is None:
            raise Forbidden("A turn is played from a seat's link, and this is not one.")
        if self.game.seat not in (None, viewer.seat):
            raise Forbidden(f"It is not your turn. {self.status}.")
        if viewer.bot:
            raise Forbidden("A bot plays this seat.")
        play(text, order_id)

    def why_withhold_record(self, viewer: Viewer) -> str | None:
        if self.game.over or viewer.is_host:
            return None
        return "The record shows every bonus card, so it waits for the game's end."

    def record_notice(self) -> str | None:
        if self.game.over:
            return None
        return f"In round {self.game.round} the host took a copy of the game, with all bonus cards."

    def opening_warnings(self) -> list[str]:
        return []


State = TableState[HostedLogistico]


def announce(state: State, text: str, topic: Topic | None = None) -> None:
    state.announce(f"Round {state.hosted.game.round}: {text}", topic)
