"""The routes for hints and for a finished game's review. Both think with the table unlocked."""

from fastapi import APIRouter
from pydantic import BaseModel

from haulage import bots
from haulage.bots.logistico.warmup import must_compile
from haulage.core.json_files import Json
from haulage.core.refusal import Refusal
from haulage.table.access import TheSeat
from haulage.table.logistico.screen import Screen
from haulage.table.logistico.wishes import Advice, Hints, Lapse
from haulage.table.viewer import Forbidden, require_host

router = APIRouter(prefix="/t/{token}/logistico")


class Asking(BaseModel):
    seat: int


class Allowance(BaseModel):
    allowed: bool


@router.post("/hint")
def hint(body: Asking, seat: TheSeat) -> Json:
    with seat.table.present() as now:
        screen = Screen.of(now, seat.token)
        screen.require_seat(body.seat)
        if not screen.sitting.wishes.hints_allowed:
            raise Forbidden("The host has switched hints off.")
        view, version = screen.game.view(body.seat), now.version
    _require_bots()
    found = [_advice(hint) for hint in bots.hints(view)]
    with seat.table.changing() as now:
        if now.version == version:
            wishes = Screen.of(now, seat.token).sitting.wishes
            wishes.hints = Hints(played=now.played, turns=found)
            wishes.hinted = sorted({*wishes.hinted, now.played})
    return {}


@router.post("/allow-hints")
def allow_hints(body: Allowance, seat: TheSeat) -> Json:
    with seat.table.changing() as now:
        screen = Screen.of(now, seat.token)
        require_host(screen.viewer)
        if screen.sitting.wishes.hints_allowed != body.allowed:
            screen.sitting.wishes.hints_allowed = body.allowed
            screen.announce(f"The host switched hints {'on' if body.allowed else 'off'}.")
    return {}


@router.post("/review")
def review(seat: TheSeat) -> Json:
    with seat.table.present() as now:
        screen = Screen.of(now, seat.token)
        game = screen.game
        if screen.sitting.wishes.review is not None:
            return {}
    _require_bots()
    lapses = [
        Lapse(seat=number, move=mistake.number, better=_advice(mistake.better), loss=mistake.loss)
        for number, mistakes in enumerate(bots.review(game))  # A finished game cannot change.
        for mistake in mistakes
    ]
    with seat.table.changing() as now:
        Screen.of(now, seat.token).sitting.wishes.review = lapses
    return {}


def _require_bots() -> None:
    if must_compile():
        bots.warm_up()
        raise Refusal("The bots are still getting ready. Try again in half a minute.")


def _advice(hint: bots.Hint) -> Advice:
    return Advice(move=str(hint.move), profit=hint.profit, reason=hint.reason)
