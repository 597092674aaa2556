"""Taking a turn back: freely against bots, and otherwise once every other person agrees."""

from collections.abc import Collection

from haulage.core.refusal import Refusal
from haulage.logistico.events import TurnTaken, turns_taken
from haulage.logistico.notation import Rest
from haulage.logistico.pieces import Vehicle
from haulage.table.logistico.screen import Screen
from haulage.table.logistico.wishes import TakeBack


def last_turn(screen: Screen, seats: Collection[int]) -> tuple[int, TurnTaken] | None:
    """The number of the last move by one of these seats, passing over standing orders."""
    resting = screen.sitting.wishes.resting
    for number, taken in reversed(list(enumerate(turns_taken(screen.game.log())))):
        if taken.seat in seats and not (taken.seat in resting and taken.move.steps == (Rest(),)):
            return number, taken
    return None


def awaited(screen: Screen, request: TakeBack) -> list[int]:
    people = (seat for seat, sitter in enumerate(screen.now.seats) if not sitter.bot)
    return [seat for seat in people if seat not in request.agreed]


def ask(screen: Screen, move: int) -> None:
    """`move` is the one that the page offered, so that a request sent twice undoes one turn."""
    screen.require_person()
    if screen.game.over:
        raise Refusal("The game is over. Open the position as a new table to play it again.")
    if screen.sitting.take_back:
        raise Refusal("A request to take a turn back is open already.")
    last = last_turn(screen, screen.people)
    if not last or last[0] != move:
        raise Refusal("That is not your last turn. Look again.")
    screen.sitting.wishes.take_back = TakeBack(
        seat=last[1].seat, move=move, played=screen.now.played, agreed=screen.people
    )
    settle(screen)


def answer(screen: Screen, move: int, agree: bool) -> None:
    """`move` is the one that the page was asked about. Whoever asked withdraws by refusing."""
    screen.require_person()
    request = screen.sitting.take_back
    if not request or request.move != move:
        raise Refusal("That request is no longer open.")
    if agree:
        request.agreed = sorted({*request.agreed, *screen.people})
        settle(screen)
        return
    screen.sitting.wishes.take_back = None
    if request.seat not in screen.people:
        screen.announce(f"{screen.game.names[screen.people[0]]} did not agree to a take-back.")
    screen.now.play_standing_moves()


def settle(screen: Screen) -> None:
    """Take the turn back if nobody's answer is missing."""
    request, wishes = screen.sitting.take_back, screen.sitting.wishes
    if not request or awaited(screen, request):
        return
    vehicle = turns_taken(screen.game.log())[request.move].vehicle
    wishes.take_back, wishes.plans, wishes.hints = None, {}, None
    wishes.hinted = [number for number in wishes.hinted if number <= request.move]
    if vehicle is Vehicle.PLANE:
        wishes.set_resting(request.seat, False)
    screen.now.rewind(request.move)
    if len(request.agreed) > 1:
        screen.announce(f"{screen.game.names[request.seat]} took back the {vehicle}'s turn.")
