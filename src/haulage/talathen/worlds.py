"""The trade map, and the despair die that failed runs roll."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from haulage.core.schema import Model, Positive, Text
from haulage.talathen.cards import Deck, Effect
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
    weight: Positive = 1
    text: Text = ""
    effect: Effect | None = None
