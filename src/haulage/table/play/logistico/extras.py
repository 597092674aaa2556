"""What a Logistico table stores beside the record: plans, requests, settings and advice."""

from collections.abc import Callable

from pydantic import BaseModel, Field, field_validator

from haulage.core.schema import Model
from haulage.table.play.logistico.plans import Plan
from haulage.table.storage.tokens import Tokens


class TakeBack(Model):
    """A request to go back to before a move. It lapses if another move is made."""

    seat: int
    move: int
    played: int
    agreed: tuple[int, ...]


class Part(Model):
    amount: int
    text: str


class Value(Model):
    """What a page shows of a turn's value."""

    parts: tuple[Part, ...]

    @property
    def total(self) -> int:
        return sum(part.amount for part in self.parts)


class Advice(Model):
    move: str
    profit: int
    reason: str
    value: Value | None = None  # Earlier releases stored none.
    verdict: str = ""  # against the first hint


class DraftRating(Model):
    """A player's own turn against the first hint."""

    value: Value
    verdict: str
    explanation: str


class Hints(Model):
    """The hints for the turn that was due after `played` moves, which are secret to its seat."""

    played: int
    turns: tuple[Advice, ...]
    # By move. They are never stored, so that a rating costs no write and wakes no other page.
    ratings: dict[str, DraftRating] = Field(default={}, exclude=True)


class CostlyTurn(Model):
    seat: int
    move: int
    better: Advice
    loss: int
    shortfall: Value | None = None  # Earlier releases stored none.


class Extras(BaseModel):
    plans: dict[str, Plan] = {}  # by turn, each secret to its seat
    resting: tuple[int, ...] = ()  # the seats whose planes have a standing order
    take_back: TakeBack | None = None
    guided: bool = False
    rematch: Tokens | None = None  # its seats in the order of this table's
    hints_allowed: bool = True
    hints: Hints | None = None
    hinted: tuple[int, ...] = ()  # the moves for which a hint was asked
    review: tuple[CostlyTurn, ...] | None = None
    leads: tuple[int, ...] | None = None  # the review's, by move. Earlier releases stored none.

    @field_validator("plans")
    @classmethod
    def _by_turn(cls, plans: dict[str, Plan]) -> dict[str, Plan]:
        """Earlier releases stored them by seat."""
        return {plan.turn: plan for plan in plans.values()}

    def drop_plans(self, unwanted: Callable[[Plan], bool]) -> None:
        self.plans = {turn: plan for turn, plan in self.plans.items() if not unwanted(plan)}

    def set_resting(self, seat: int, resting: bool) -> None:
        self.resting = tuple(other for other in self.resting if other != seat) + (seat,) * resting
