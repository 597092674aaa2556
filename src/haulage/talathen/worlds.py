"""The trade map, and the despair die that failed runs roll."""

from enum import StrEnum
from typing import Annotated, Self

from pydantic import Field, model_validator

from haulage.core.schema import Count, Model, Switch, Text, require_none
from haulage.talathen.cards import Deck, Effect
from haulage.talathen.changes.faults import DESPAIR, change_faults
from haulage.talathen.keys import Named
from haulage.talathen.rules import Risk

BoxCount = Annotated[int, Field(strict=True, ge=0, le=100)]


class Boxes(Model):
    """How many cards a place is dealt from each deck (T7)."""

    common: BoxCount = 0
    illicit: BoxCount = 0
    rebel: BoxCount = 0

    def of(self, deck: Deck) -> int:
        boxes: int = getattr(self, deck)
        return boxes


class TradeWorld(Named):
    risk: Risk
    boxes: Boxes
    open: Switch = True  # A closed world is still dealt its stack, but nobody can be sent there.


class DiplomaticWorld(Named):
    boxes: Boxes


class Fate(StrEnum):
    """What the despair die does to a smuggler (T21)."""

    VICTORY = "victory"
    ESCAPED = "escaped"
    WOUNDED = "wounded"
    CAPTURED = "captured"


class DespairFace(Named):
    fate: Fate
    weight: Count = 1  # At 0 it is not rolled, until a change gives it some.
    text: Text = ""
    effect: Effect | None = None

    @model_validator(mode="after")
    def _be_able_to_work(self) -> Self:
        does = self.effect.does if self.effect else ()
        require_none(change_faults(does, DESPAIR, ("effect", "does")))
        return self
