"""What the players have asked of the table. It is stored beside the record, not in it."""

from pydantic import BaseModel

from haulage.core.refusal import Refusal
from haulage.core.words import signed
from haulage.logistico.notation import parse_move
from haulage.logistico.steps import require_complete, take_steps
from haulage.logistico.turn import Turn
from haulage.table.viewer import Tokens


def turn_key(turn: Turn) -> str:
    """Names a turn from the time that it can be planned until it is played."""
    return f"{turn.seat} {turn.start.round} {turn.vehicle}"


class Plan(BaseModel):
    """A move to be played as soon as its turn comes, if it still earns the same."""

    turn: str
    move: str
    profit: int

    @classmethod
    def of(cls, start: Turn, move: str) -> "Plan":
        turn = take_steps(start, parse_move(move).steps)
        require_complete(turn)
        return cls(turn=turn_key(start), move=str(turn.move), profit=turn.profit)

    def obstacle(self, start: Turn) -> str | None:
        try:
            profit = Plan.of(start, self.move).profit
        except Refusal as refusal:
            return refusal.reason
        if profit != self.profit:
            return f"It would now make {signed(profit)} and not {signed(self.profit)}."
        return None


class TakeBack(BaseModel):
    """A request to go back to before a move. It lapses if another move is made."""

    seat: int
    move: int
    played: int
    agreed: list[int]


class Advice(BaseModel):
    move: str
    profit: int
    reason: str


class Hints(BaseModel):
    """For the turn that was due after `played` moves, and secret to its seat."""

    played: int
    turns: list[Advice]


class Lapse(BaseModel):
    seat: int
    move: int
    better: Advice
    loss: int


class Wishes(BaseModel):
    plans: dict[int, Plan] = {}  # by seat, and secret to it
    resting: list[int] = []  # the seats whose planes have a standing order
    take_back: TakeBack | None = None
    guided: bool = False
    rematch: Tokens | None = None  # its seats in the order of this table's
    hints_allowed: bool = True
    hints: Hints | None = None
    hinted: list[int] = []  # the moves for which a hint was asked
    review: list[Lapse] | None = None

    def lapse_at(self, move: int) -> Lapse | None:
        return next((lapse for lapse in self.review or () if lapse.move == move), None)

    def plan_for(self, turn: Turn) -> Plan | None:
        plan = self.plans.get(turn.seat)
        return plan if plan and plan.turn == turn_key(turn) else None

    def set_resting(self, seat: int, resting: bool) -> None:
        self.resting = [other for other in self.resting if other != seat] + [seat] * resting
