"""Cards, and their effects as data."""

from enum import StrEnum
from typing import Annotated, Self

from pydantic import Field, model_validator

from haulage.core.refusal import Refusal
from haulage.core.schema import Count, Model, Number, Positive, Text
from haulage.talathen.keys import NO_TWINS, Changes, Key, KeyedName, Named
from haulage.talathen.rules import Dice

Amounts = Annotated[dict[Key, Positive], NO_TWINS]


class Deck(StrEnum):
    COMMON = "common"
    ILLICIT = "illicit"
    REBEL = "rebel"
    BASIC = "basic"  # the production pool's cards, which never run out


DEALT_DECKS = (Deck.COMMON, Deck.ILLICIT, Deck.REBEL)


class Kind(StrEnum):
    GOODS = "goods"  # takes room in a hold, and acts when the chief of staff spends it
    IMMEDIATE = "immediate"  # acts when bought
    CONTRACT = "contract"  # acts every round of its term, or once in return for what it asks


class RollKind(StrEnum):
    MENTAL = "mental"
    SMUGGLING = "smuggling"


class ShipModel(Named):
    model: Text = ""
    hold: Count


class Fighters(Model):
    squadron: KeyedName
    count: Number


class Effect(Model):
    """What a card does. Each part is optional, and they act in this order."""

    credits: Number = 0
    cards: Amounts = Field(default_factory=dict)
    income: Number = 0
    manufacturing: Changes = Field(default_factory=dict)
    dice: dict[RollKind, Dice] = Field(default_factory=dict)
    ship: ShipModel | None = None
    fighters: Fighters | None = None
    gm: Text = ""  # free text that the GM is reminded to apply


class Asks(Model):
    credits: Count = 0
    cards: Amounts = Field(default_factory=dict)


class Card(Named):
    deck: Deck
    cost: Count
    copies: Annotated[int, Field(strict=True, ge=0, le=1000)] = 1
    kind: Kind = Kind.GOODS
    text: Text = ""
    effect: Effect | None = None
    term: Positive | None = None
    asks: Asks | None = None
    worth: Count | None = None  # to the playtest lab: its cost, unless told

    @model_validator(mode="after")
    def _be_one_kind(self) -> Self:
        timed = self.term is not None or self.asks is not None
        if self.kind is Kind.CONTRACT and not timed:
            raise Refusal(f'The contract {self.name} needs a "term", something it "asks", or both.')
        if self.kind is not Kind.CONTRACT and timed:
            raise Refusal(f'{self.name} has a "term" or "asks", so its kind should be "contract".')
        if self.deck is Deck.BASIC and self.kind is not Kind.GOODS:
            raise Refusal(f'{self.name} is a basic resource, so its kind should be "goods".')
        return self
