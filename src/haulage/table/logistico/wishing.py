"""The routes by which a page asks for something other than a move."""

from dataclasses import replace

from fastapi import APIRouter
from pydantic import BaseModel

from haulage import catalog
from haulage.core.json_files import Json
from haulage.core.refusal import Refusal
from haulage.logistico.foresight import next_own_turn
from haulage.table.access import TheSeat
from haulage.table.logistico import takeback
from haulage.table.logistico.screen import Screen
from haulage.table.logistico.wishes import Plan
from haulage.table.viewer import require_host

router = APIRouter(prefix="/t/{token}/logistico")


class Planned(BaseModel):
    seat: int
    played: int  # the position that the player saw, which fixes what the move must earn
    move: str | None


class StandingOrder(BaseModel):
    seat: int
    resting: bool


class Regret(BaseModel):
    move: int


class Answer(BaseModel):
    move: int
    agree: bool


class Sitter(BaseModel):
    token: str
    bot: str | None
    remote: bool


@router.post("/plan")
def plan(body: Planned, seat: TheSeat) -> Json:
    with seat.table.changing() as now:
        screen = Screen.of(now, seat.token)
        screen.require_seat(body.seat)
        plans = screen.sitting.wishes.plans
        if body.move is None:
            plans.pop(body.seat, None)
        elif turn := next_own_turn(screen.game.view(body.seat, played=body.played)):
            plans[body.seat] = Plan.of(turn, body.move)
            now.play_standing_moves()
        else:
            raise Refusal("You have no turn left.")
    return {}


@router.post("/standing-order")
def standing_order(body: StandingOrder, seat: TheSeat) -> Json:
    with seat.table.changing() as now:
        screen = Screen.of(now, seat.token)
        screen.require_seat(body.seat)
        screen.sitting.wishes.set_resting(body.seat, body.resting)
        now.play_standing_moves()
    return {}


@router.post("/take-back")
def ask_to_take_back(body: Regret, seat: TheSeat) -> Json:
    with seat.table.changing() as now:
        takeback.ask(Screen.of(now, seat.token), body.move)
    return {}


@router.post("/answer")
def answer(body: Answer, seat: TheSeat) -> Json:
    with seat.table.changing() as now:
        takeback.answer(Screen.of(now, seat.token), body.move, body.agree)
    return {}


@router.post("/leave-lesson")
def leave_lesson(seat: TheSeat) -> Json:
    with seat.table.changing() as now:
        screen = Screen.of(now, seat.token)
        screen.require_person()
        screen.sitting.wishes.guided = False
    return {}


@router.post("/sitter")
def change_sitter(body: Sitter, seat: TheSeat) -> Json:
    """Everyone is told, since the change decides who sees that seat's cards."""
    with seat.table.changing() as now:
        screen, old = Screen.of(now, seat.token), now.viewer(body.token)
        require_host(screen.viewer)
        wishes = screen.sitting.wishes
        if old.seat is None:
            raise Refusal("That link is not a seat's.")
        if body.bot:
            catalog.bot(body.bot)
        if (new := replace(old, bot=body.bot or None, remote=body.remote)) != old:
            now.reseat(old, new)
            wishes.plans.pop(old.seat, None)
            wishes.set_resting(old.seat, False)
            where = "by its own link" if new.remote else "at the host's screen"
            how = f"by the {new.bot} bot" if new.bot else where
            screen.announce(f"{screen.game.names[old.seat]}'s seat is now played {how}.")
            takeback.settle(screen)
    return {}
