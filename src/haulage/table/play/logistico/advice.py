"""Hints, the rating of a draft, and a finished game's review, as jobs for the bots' queue."""

from collections.abc import Iterable
from operator import attrgetter

from haulage import bots
from haulage.bots.logistico import values
from haulage.bots.logistico.advice import VALUING, hint_steps
from haulage.bots.logistico.judge import Judge
from haulage.bots.logistico.reviews import review_steps
from haulage.bots.logistico.wording import explanation, verdict
from haulage.core.refusal import Refusal
from haulage.logistico import Game, View
from haulage.logistico.notation import Move, parse_move
from haulage.logistico.view import own_turn
from haulage.table.play.advice_job import AdviceJob, Steps, require_bots
from haulage.table.play.logistico.extras import Advice, CostlyTurn, DraftRating, Hints, Part, Value
from haulage.table.play.logistico.hosted import State, announce
from haulage.table.play.logistico.seats import require_seat
from haulage.table.refusals import Forbidden
from haulage.table.storage.viewer import Viewer

SEED = 0  # The same for the hints and for each draft, so that all meet the same guesses.
MOST_RATINGS = 32  # that are remembered in one turn
FIRST_HINT = "hint 1"


def allow_hints(state: State, viewer: Viewer, allowed: bool) -> None:
    viewer.require_host()
    if state.hosted.extras.hints_allowed != allowed:
        state.hosted.extras.hints_allowed = allowed
        announce(state, f"The host switched hints {'on' if allowed else 'off'}.")


def current_hints(state: State) -> Hints | None:
    """The hints for the turn that is due, if they have been asked for."""
    found = state.hosted.extras.hints
    return found if found and found.played == state.played else None


def hints(state: State, viewer: Viewer, seat: int) -> AdviceJob | None:
    """The job that finds this seat's hints, unless the table has them."""
    _require_allowed(state, viewer, seat)
    view = state.hosted.game.view(seat)
    own_turn(view)  # Refused here, a request takes no place in the queue.
    if current_hints(state):
        return None
    require_bots()
    return AdviceJob(("hints", state.version), _find_hints(view, state.version))


def rating(state: State, viewer: Viewer, seat: int, version: int, text: str) -> AdviceJob | None:
    """The job that rates a draft beside the hints, unless the table has done so or moved on."""
    _require_allowed(state, viewer, seat)
    if version != state.version:
        return None  # A page asks by itself, so its player may well have played meanwhile.
    view, move = state.hosted.game.view(seat), parse_move(text)
    bots.preview(view, move)
    if not (found := current_hints(state)):  # Or the log would not tell of the help.
        raise Refusal("A draft is rated beside the hints. Ask for a hint first.")
    if str(move) in found.ratings:
        return None
    require_bots()
    best = parse_move(found.turns[0].move)
    return AdviceJob(("rating", version, move), _rate(view, version, move, best))


def review(state: State, viewer: Viewer) -> AdviceJob | None:
    """The job that reviews the game, unless the table has a whole review."""
    if state.hosted.extras.leads is not None:
        return None
    require_bots()
    return AdviceJob("review", _review(state.hosted.game))  # A finished game cannot change.


def _find_hints(view: View, version: int) -> Steps:
    judge = Judge(view, SEED)
    best, *others = yield from hint_steps(judge)
    turns = [_advice(best)]
    for hint in others:
        comparison = judge.compare(hint.move, best.move, VALUING)
        turns.append(_advice(hint, verdict(comparison, FIRST_HINT)))

    def keep(state: State) -> None:
        if state.version == version:
            extras = state.hosted.extras
            extras.hints = Hints(played=state.played, turns=tuple(turns))
            extras.hinted = tuple(sorted({*extras.hinted, state.played}))

    return keep


def _rate(view: View, version: int, move: Move, best: Move) -> Steps:
    judge = Judge(view, SEED)
    value = _value(judge.value(move, VALUING).parts)
    yield
    comparison = judge.compare(move, best, VALUING)
    rated = DraftRating(
        value=value, verdict=verdict(comparison, FIRST_HINT), explanation=explanation(comparison)
    )

    def keep(state: State) -> None:
        if state.version == version and (found := current_hints(state)):
            latest = [*found.ratings.items(), (str(move), rated)][-MOST_RATINGS:]
            state.hosted.extras.hints = found.model_copy(update={"ratings": dict(latest)})

    return keep


def _review(game: Game) -> Steps:
    by_seat, leads = yield from review_steps(game, SEED)

    def keep(state: State) -> None:
        extras = state.hosted.extras
        extras.leads = tuple(map(round, leads))
        extras.review = tuple(
            CostlyTurn(
                seat=seat,
                move=each.number,
                better=_advice(each.better),
                loss=each.loss,
                # The worst first, since a list that began with a gain would read as praise.
                shortfall=_value(sorted(each.shortfall.parts, key=attrgetter("amount"))),
            )
            for seat, mistakes in enumerate(by_seat)
            for each in mistakes
        )

    return keep


def _require_allowed(state: State, viewer: Viewer, seat: int) -> None:
    require_seat(state, viewer, seat)
    if not state.hosted.extras.hints_allowed:
        raise Forbidden("The host has switched hints off.")


def _advice(hint: bots.Hint, verdict: str = "") -> Advice:
    move, value = str(hint.move), _value(hint.value.parts)
    return Advice(move=move, profit=hint.profit, reason=hint.reason, value=value, verdict=verdict)


def _value(parts: Iterable[values.Part]) -> Value:
    return Value(parts=tuple(Part(amount=part.amount, text=part.text) for part in parts))
