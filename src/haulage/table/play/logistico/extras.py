"""What a Logistico table stores beside the record: plans, requests, settings and advice."""

from pydantic import BaseModel

from haulage.core.refusal import Refusal
from haulage.core.schema import Model
from haulage.core.words import signed
from haulage.logistico.notation import parse_move
from haulage.logistico.steps import require_complete, take_steps
from haulage.logistico.turn import Turn
from haulage.table.storage.tokens import Tokens


def turn_key(turn: Turn) -> str:
    """The name of a turn, from the time that it can be planned until it is played."""
    return f"{turn.seat} {turn.start.round} {turn.vehicle}"


class Plan(Model):
    """A move to be played as soon as its turn comes, if it still earns the same."""

    turn: str
    move: str
    profit: int

    @classmethod
    def of(cls, start: Turn, move: str) -> "Plan":
        turn = take_steps(start, parse_move(move).steps)
        require_complete(turn)
        return cls(turn=turn_key(start), move=str(turn.move), profit=turn.profit)

    def is_for(self, turn: Turn) -> bool:
        return self.turn == turn_key(turn)

    def obstacle(self, start: Turn) -> str | None:
        try:
            profit = Plan.of(start, self.move).profit
        except Refusal as refusal:
            return refusal.reason
        if profit != self.profit:
            return f"It would now make {signed(profit)} and not {signed(self.profit)}."
        return None


class TakeBack(Model):
    """A request to go back to before a move. It lapses if another move is made."""

    seat: int
    move: int
    played: int
    agreed: tuple[int, ...]


class Advice(Model):
    move: str
    profit: int
    reason: str


class Hints(Model):
    """The hints for the turn that was due after `played` moves, which are secret to its seat."""

    played: int
    turns: tuple[Advice, ...]


class CostlyTurn(Model):
    seat: int
    move: int
    better: Advice
    loss: int


class Extras(BaseModel):
    plans: dict[int, Plan] = {}  # by seat, and secret to it
    resting: tuple[int, ...] = ()  # the seats whose planes have a standing order
    take_back: TakeBack | None = None
    guided: bool = False
    rematch: Tokens | None = None  # its seats in the order of this table's
    hints_allowed: bool = True
    hints: Hints | None = None
    hinted: tuple[int, ...] = ()  # the moves for which a hint was asked
    review: tuple[CostlyTurn, ...] | None = None

    def set_resting(self, seat: int, resting: bool) -> None:
        self.resting = tuple(other for other in self.resting if other != seat) + (seat,) * resting
