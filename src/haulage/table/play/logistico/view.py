"""What one page may know of a Logistico table, built up from nothing."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from haulage.core.event import LogEntry
from haulage.logistico import Game, View
from haulage.logistico.events import TurnTaken
from haulage.logistico.round import pass_on
from haulage.table.play.logistico.advice import current_hints
from haulage.table.play.logistico.extras import Advice, CostlyTurn, DraftRating, TakeBack
from haulage.table.play.logistico.hosted import HostedLogistico, State
from haulage.table.play.logistico.lesson import Lesson
from haulage.table.play.logistico.plans import Plan
from haulage.table.play.logistico.seats import own_seats
from haulage.table.play.logistico.undo import last_turn
from haulage.table.play.table_view import TableView, table_view
from haulage.table.storage.viewer import Viewer


@dataclass(frozen=True)
class GameView:
    table: TableView
    own_seats: tuple[int, ...]
    seat: int | None  # the one of those that moves next, whose secrets these are
    over: bool
    log: tuple[LogEntry, ...]
    public_at: Callable[[int], View]  # the position after so many moves
    with_cards_at: Callable[[int], View]  # the same, with the cards that this page may see
    mover: str | None  # the seat's token, once its turn is due
    plans: Mapping[str, Plan]  # the seat's, by turn
    resting: bool
    hints: tuple[Advice, ...]
    ratings: Mapping[str, DraftRating]  # of the seat's drafts beside those hints, by move
    hints_allowed: bool
    hinted: tuple[int, ...]
    review: tuple[CostlyTurn, ...] | None
    leads: tuple[int, ...] | None
    missed_from: int  # the first move since the seat's last turn
    undoable: tuple[int, TurnTaken] | None
    take_back: TakeBack | None
    guided: bool
    lesson: Lesson | None

    @property
    def shared(self) -> bool:
        return len(self.own_seats) > 1


def game_view(state: State, viewer: Viewer) -> GameView:
    hosted, game, extras = state.hosted, state.hosted.game, state.hosted.extras
    seats, over = own_seats(state, viewer), game.over
    seat = _next_to_move(game, seats)
    due = seat is not None and seat == game.seat
    hints = current_hints(state) if due and extras.hints_allowed else None
    last = last_turn(hosted, () if seat is None else (seat,))

    def with_cards_at(played: int) -> View:
        if over:  # No secret is left, so a replay shows the cards of whoever is due.
            turn = game.view(played=played).due
            return game.view(turn.seat if turn else None, played=played)
        return game.view(seat, played=played)

    return GameView(
        table=table_view(state, viewer),
        own_seats=seats,
        seat=seat,
        over=over,
        log=game.log(),
        public_at=lambda played: game.view(played=played),
        with_cards_at=with_cards_at,
        mover=state.seats[seat].token if due and seat is not None else None,
        plans={} if seat is None else _waiting_plans(hosted, seat),
        resting=seat in extras.resting,
        hints=hints.turns if hints else (),
        ratings=hints.ratings if hints else {},
        hints_allowed=extras.hints_allowed,
        hinted=extras.hinted,
        review=extras.review,
        leads=extras.leads,
        missed_from=last[0] + 1 if last else 0,
        undoable=last_turn(hosted, seats),
        take_back=hosted.take_back,
        guided=extras.guided,
        lesson=hosted.lesson,
    )


def _waiting_plans(hosted: HostedLogistico, seat: int) -> dict[str, Plan]:
    plans = [plan for plan in hosted.extras.plans.values() if plan.seat == seat]
    played = hosted.turns_played if plans else ()
    return {plan.turn: plan for plan in plans if plan.turn not in played}


def _next_to_move(game: Game, seats: tuple[int, ...]) -> int | None:
    if len(seats) < 2:
        return next(iter(seats), None)
    position = game.view()
    while position.due and position.due.seat not in seats:
        position, _ = pass_on(position, position.due)
    return position.due.seat if position.due else None
