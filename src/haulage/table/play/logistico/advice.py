"""Hints and a finished game's review, as jobs for the bots' queue."""

from haulage import bots
from haulage.bots.logistico.reviews import review_steps
from haulage.bots.logistico.warmup import must_compile
from haulage.logistico import Game, View
from haulage.logistico.view import own_turn
from haulage.table.play.advice_job import AdviceJob, Steps
from haulage.table.play.logistico.extras import Advice, CostlyTurn, Hints
from haulage.table.play.logistico.hosted import State, announce
from haulage.table.play.logistico.seats import require_seat
from haulage.table.refusals import Forbidden, Unavailable
from haulage.table.storage.viewer import Viewer


def allow_hints(state: State, viewer: Viewer, allowed: bool) -> None:
    viewer.require_host()
    if state.hosted.extras.hints_allowed != allowed:
        state.hosted.extras.hints_allowed = allowed
        announce(state, f"The host switched hints {'on' if allowed else 'off'}.")


def hints(state: State, viewer: Viewer, seat: int) -> AdviceJob | None:
    """The job that finds this seat's hints, unless the table has them."""
    require_seat(state, viewer, seat)
    extras, view = state.hosted.extras, state.hosted.game.view(seat)
    if not extras.hints_allowed:
        raise Forbidden("The host has switched hints off.")
    own_turn(view)  # Refused here, a request takes no place in the queue.
    if extras.hints and extras.hints.played == state.played:
        return None
    _require_bots()
    return AdviceJob(("hints", state.version), _find_hints(view, state.version))


def review(state: State, viewer: Viewer) -> AdviceJob | None:
    """The job that reviews the game, unless the table has its review."""
    if state.hosted.extras.review is not None:
        return None
    _require_bots()
    return AdviceJob("review", _review(state.hosted.game))  # A finished game cannot change.


def _find_hints(view: View, version: int) -> Steps:
    found = tuple(map(_advice, bots.hints(view)))
    yield

    def keep(state: State) -> None:
        if state.version == version:
            extras = state.hosted.extras
            extras.hints = Hints(played=state.played, turns=found)
            extras.hinted = tuple(sorted({*extras.hinted, state.played}))

    return keep


def _review(game: Game) -> Steps:
    by_seat, _ = yield from review_steps(game)

    def keep(state: State) -> None:
        state.hosted.extras.review = tuple(
            CostlyTurn(seat=seat, move=each.number, better=_advice(each.better), loss=each.loss)
            for seat, mistakes in enumerate(by_seat)
            for each in mistakes
        )

    return keep


def _require_bots() -> None:
    if must_compile():
        bots.warm_up()
        raise Unavailable("The bots are still getting ready. Try again in half a minute.")


def _advice(hint: bots.Hint) -> Advice:
    return Advice(move=str(hint.move), profit=hint.profit, reason=hint.reason)
