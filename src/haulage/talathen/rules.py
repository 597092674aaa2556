"""The numbers of the rules, and our switchable rulings."""

from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field, PlainSerializer, PlainValidator

from haulage.core.refusal import Refusal
from haulage.core.schema import Count, Model, Positive, Switch
from haulage.dice.pool import Pool

Difficulty = Annotated[int, Field(strict=True, ge=0, le=5)]


def _read_pool(typed: object) -> Pool:
    if not isinstance(typed, str):
        raise Refusal('A pool is text, such as "ygg".')
    return Pool.parse(typed)


Dice = Annotated[
    Pool,
    PlainValidator(_read_pool, json_schema_input_type=str),
    PlainSerializer(str, return_type=str),
]


class Risk(StrEnum):
    LOW = "low"
    MEDIUM = "medium"
    HIGH = "high"


class RiskDice(Model):
    low: Difficulty = 1
    medium: Difficulty = 2
    high: Difficulty = 3

    def of(self, risk: Risk) -> int:
        dice: int = getattr(self, risk)
        return dice


class Rules(Model):
    triumph: Count = 5  # T4: what each symbol, or its opposite, is worth
    success: Count = 2
    advantage: Count = 1
    lowest_price: Count = 1  # T11, T14
    investment_price: Count = 1  # T11: for each point of the new income
    investment_fee: Count = 0  # T11: ours, on top of that
    investment_yield: Positive = 1  # T11: the rise in income
    financing_fee: Count = 1  # T12
    support_difficulty: Difficulty = 3  # T13
    manufacturing_price: Count = 5  # T14
    risk: RiskDice = RiskDice()  # T19
    successes_per_credit: Positive = 2
    free_rerolls: Annotated[int, Field(strict=True, ge=0, le=9)] = 0  # T20: ours, for each run
    wounded_rounds: Count = 1  # T21
    rich_credits: Count = 1  # T23
    clout_per_credit: Count = 1


class Rulings(Model):
    """The switchable rulings. The defaults are ours; each description names the other way."""

    mental_difficulty: Difficulty = Field(
        default=2, description="Difficulty dice on a mental roll (T3)"
    )
    plain_symbols: Switch = Field(
        default=False, description="A triumph or despair counts only as itself (T4)"
    )
    round_up: Switch = Field(default=False, description="Half the gain rounds up (T5)")
    actions_each: Annotated[int, Field(strict=True, ge=1, le=9)] = Field(
        default=1, description="Actions for each post in a round (T10)"
    )
    several_posts: Switch = Field(
        default=False, description="A character may hold several posts (T10)"
    )
    skill_die: Literal["proficiency", "ability"] = Field(
        default="proficiency", description="The die that a triumph adds in support (T13)"
    )
    lasting_overtime: Switch = Field(
        default=False, description="Overtime raises manufacturing for good (T15)"
    )
    credit_per_character: Switch = Field(
        default=False, description="A credit for each rich character, not each player (T23)"
    )
    hide_failed_runs: Switch = Field(
        default=False, description="A failed run reveals no cards (T24)"
    )
    keep_leftovers: Switch = Field(
        default=False, description="The chief of staff's leftovers return to the stockpile (T29)"
    )
