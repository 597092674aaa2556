"""The review of a finished game: its costliest turns, and each seat's expected lead by turn."""

from collections.abc import Generator
from dataclasses import dataclass, field
from statistics import fmean
from typing import NamedTuple

from haulage.bots.logistico.advice import HINT_CHOICES, Hint, hint_for, rate_against
from haulage.bots.logistico.judge import Judge
from haulage.bots.logistico.pausing import finish
from haulage.bots.logistico.values import Value
from haulage.core.refusal import Refusal
from haulage.logistico.game import Game
from haulage.logistico.notation import Move
from haulage.logistico.pieces import Vehicle

MOST_MISTAKES = 3
SUSPECTS = 5  # of a seat's turns get a second look
ALTERNATIVES = 4  # at the first look
PICKING_PLAYOUTS = 120  # to find the better turn, at the second
FIRST_LOOK, SECOND_LOOK = range(6), range(PICKING_PLAYOUTS, PICKING_PLAYOUTS + 48)  # guesses
LEAST_SUSPECTED = 2  # Logi, at the first look
LEAST_LOSS = 4  # Logi; a smaller one would be named with one seed and not with the next


@dataclass(frozen=True, slots=True)
class Mistake:
    """A turn that lost clearly against another."""

    number: int  # of the move, from 0: `game.view(seat, played=number)` is what the player saw
    round: int
    vehicle: Vehicle
    played: Move
    better: Hint
    loss: int  # about how many Logi, against the average rival
    # The played turn's value over the better one's.
    shortfall: Value = field(default_factory=Value, repr=False, compare=False)


class Review(NamedTuple):
    """All that is found in a finished game."""

    mistakes: list[list[Mistake]]  # by seat, the costliest first
    leads: list[float]  # by move: its player's expected final lead over the average rival


class Suspect(NamedTuple):
    """A turn after its first look."""

    loss: float
    number: int
    lead: float


def review(game: Game, seed: int = 0) -> list[list[Mistake]]:
    """Each seat's three costliest turns at most, judged on what that seat knew."""
    return finish(review_steps(game, seed)).mistakes


def review_steps(game: Game, seed: int = 0) -> Generator[None, None, Review]:
    """The whole review, with a pause after each short step, so that it can be stopped."""
    if not game.over:
        raise Refusal("A game is reviewed once it is over: until then, that would show the cards.")
    history, looks = game.view().history, []
    for number, turn in enumerate(history):
        judge = Judge(game.view(turn.seat, played=number), seed)
        looks.append(_first_look(judge, number, turn.move))
        yield
    mistakes: list[list[Mistake]] = [[] for _ in game.names]
    for seat, found in enumerate(mistakes):
        own = [look for look in looks if history[look.number].seat == seat]
        for suspect in sorted(own, key=lambda look: -look.loss)[:SUSPECTS]:
            if suspect.loss >= LEAST_SUSPECTED:
                judge = Judge(game.view(seat, played=suspect.number), seed)
                played = history[suspect.number].move
                if mistake := (yield from _second_look(judge, suspect.number, played)):
                    found.append(mistake)
                yield
        found.sort(key=lambda mistake: -mistake.loss)
        del found[MOST_MISTAKES:]
    return Review(mistakes, [look.lead for look in looks])


def _first_look(judge: Judge, number: int, played: Move) -> Suspect:
    best = max(fmean(judge.leads(each.move, FIRST_LOOK)) for each in judge.choices(ALTERNATIVES))
    own = fmean(judge.leads(played, FIRST_LOOK))
    return Suspect(best - own, number, own)


def _second_look(judge: Judge, number: int, played: Move) -> Generator[None, None, Mistake | None]:
    """Pick a better turn with care, and judge on fresh guesses, since any pick is partly luck."""
    view, choices = judge.view, {each.move: each for each in judge.choices(HINT_CHOICES)}
    [best] = judge.best(list(choices.values()), PICKING_PLAYOUTS)
    yield
    better = hint_for(judge, choices[best], SECOND_LOOK)
    rating = rate_against(judge, played, better, SECOND_LOOK)
    if rating.loss < LEAST_LOSS or not rating.clear or judge.decided(played, best, SECOND_LOOK):
        return None
    assert view.due
    return Mistake(
        number, view.round, view.due.vehicle, played, better, rating.loss, rating.shortfall
    )
