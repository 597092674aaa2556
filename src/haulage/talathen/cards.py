"""Cards, and their effects as data."""

from collections.abc import Container, Iterator
from enum import StrEnum
from functools import cached_property
from typing import Annotated, NamedTuple, Self

from annotated_types import Interval
from pydantic import AfterValidator, Field, StrictInt, model_validator

from haulage.core.faults import Fault
from haulage.core.refusal import Refusal
from haulage.core.schema import LARGEST_NUMBER, Count, Model, Number, Positive, Text, require_none
from haulage.talathen.changes.change import ALL, CHOSEN, THIS, Change, Does
from haulage.talathen.changes.faults import Use, change_faults, instead_of_lasting
from haulage.talathen.dials import DIALS
from haulage.talathen.dice_changes import DiceChange
from haulage.talathen.holds import hold_of
from haulage.talathen.keys import NO_TWINS, Changes, Key, KeyedName, Named
from haulage.talathen.rules import Dice

Amounts = Annotated[dict[Key, Positive], NO_TWINS]
# A `Count` that may go without saying. An older Pydantic cannot give `Count` a default factory.
Implied = Annotated[StrictInt, Interval(ge=0, le=LARGEST_NUMBER)]
MOST_REQUIRED = 20
Required = Annotated[
    tuple[Key, ...],
    Field(max_length=MOST_REQUIRED),
    AfterValidator(lambda keys: tuple(dict.fromkeys(keys))),
]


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
    ASSET = "asset"  # bends dials while it is held
    EVENT = "event"  # acts when turned face up; with a term, it then lasts like an asset


class RollKind(StrEnum):
    MENTAL = "mental"
    SMUGGLING = "smuggling"


class ShipModel(Named):
    model: Text = ""
    hold: Implied = Field(default_factory=int)  # by its model, unless stated

    @model_validator(mode="before")
    @classmethod
    def _know_the_hold(cls, data: object) -> object:
        if not isinstance(data, dict) or "hold" in data:
            return data
        model = data.get("model")
        return data | {"hold": hold_of(model)} if isinstance(model, str) and model.strip() else data

    @model_validator(mode="after")
    def _have_a_hold(self) -> Self:
        if "hold" not in self.model_fields_set:
            require_none([Fault(("hold",), "A ship needs a hold, or a model that gives it one.")])
        return self


class Newcomer(Named):
    """A character whom an effect brings."""

    mental: Dice
    smuggling: Dice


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
    character: Newcomer | None = None
    fighters: Fighters | None = None
    does: Does = ()
    gm: Text = ""  # free text that the GM is reminded to apply

    @cached_property
    def lasting(self) -> tuple[Change, ...]:
        """The changes that it makes on an asset, with those that the other parts stand for."""
        return (
            *([Change("income", difference=self.income)] if self.income else []),
            *(Change("manufacturing", key, None, n) for key, n in self.manufacturing.items() if n),
            *(Change(kind, ALL, None, (DiceChange("+", d),)) for kind, d in self.dice.items()),
            *self.does,
        )


class Asks(Model):
    credits: Count = 0
    cards: Amounts = Field(default_factory=dict)


class Need(NamedTuple):
    """A subject that a card leaves open. All its changes mean the same one of each kind."""

    pronoun: str  # CHOSEN or THIS
    kind: str


class Card(Named):
    deck: Deck
    cost: Implied = Field(default_factory=int)  # which only an event may leave out
    copies: Annotated[int, Field(strict=True, ge=0, le=1000)] = 1
    kind: Kind = Kind.GOODS
    text: Text = ""
    effect: Effect | None = None
    term: Positive | None = None
    asks: Asks | None = None
    upkeep: Asks | None = None  # taken at each deal
    requires: Required = ()  # the assets that the command must hold to buy it
    signing: Effect | None = None  # when a contract is bought
    otherwise: Effect | None = None  # when its term ends unfulfilled
    worth: Count | None = None  # to the playtest lab: its cost, unless told

    @property
    def lasts(self) -> bool:
        """Whether it bends dials while it is in play, and does not turn them."""
        return self.kind is Kind.ASSET or (self.kind is Kind.EVENT and self.term is not None)

    @property
    def effects(self) -> dict[str, Effect]:
        """The effects that it has, by their keys, in the order in which they act."""
        parts = {"signing": self.signing, "effect": self.effect, "otherwise": self.otherwise}
        return {part: effect for part, effect in parts.items() if effect}

    @cached_property
    def needs(self) -> tuple[Need, ...]:
        changes = (change for effect in self.effects.values() for change in effect.does)
        open = (Need(c.subject, DIALS[c.dial].subject or "") for c in changes)
        return tuple(dict.fromkeys(need for need in open if need.pronoun in (CHOSEN, THIS)))

    @property
    def use(self) -> Use:
        if self.kind is Kind.EVENT:
            return Use("an event with a term" if self.lasts else "an event", self.lasts, False)
        if self.kind is Kind.GOODS:  # One copy in the stockpile is like another.
            return Use("goods", this=frozenset())
        return Use("an asset" if self.lasts else f"this {self.kind} card", self.lasts)

    def unmet(self, assets: Container[str]) -> list[str]:
        """What it requires that is not among these assets."""
        return [key for key in self.requires if key not in assets]

    @model_validator(mode="after")
    def _hold_together(self) -> Self:
        self._require_one_kind()
        require_none(self._faults())
        return self

    def _require_one_kind(self) -> None:
        if self.kind is Kind.CONTRACT and not (self.term or self.asks or self.upkeep):
            raise Refusal(
                f'The contract {self.name} needs a "term", something it "asks", or an "upkeep".'
            )
        timed = self.term is not None and self.kind in (Kind.GOODS, Kind.IMMEDIATE)
        if timed or (self.asks is not None and self.kind is not Kind.CONTRACT):
            others = ', "asset" or "event"' if self.asks is None else ""
            raise Refusal(
                f'{self.name} has a "term" or "asks", so its kind should be "contract"{others}.'
            )
        if self.deck is Deck.BASIC and self.kind is not Kind.GOODS:
            raise Refusal(f'{self.name} is a basic resource, so its kind should be "goods".')

    def _faults(self) -> Iterator[Fault]:
        if "cost" not in self.model_fields_set and self.kind is not Kind.EVENT:
            yield Fault(("cost",), "This is missing.")
        if self.requires and self.kind is Kind.EVENT:
            yield Fault(("requires",), "Nobody buys an event, so it cannot require anything.")
        if self.upkeep and self.kind not in (Kind.CONTRACT, Kind.ASSET):
            reason = f"Only a contract or an asset has an upkeep, and {self.name} is neither."
            yield Fault(("upkeep",), reason)
        elif self.upkeep and self.asks:
            yield Fault(
                ("upkeep",),
                f"{self.name} acts once, for what it asks, so an unpaid upkeep would stop nothing. "
                "Give it only one of the two.",
            )
        for part, effect in self.effects.items():
            if part != "effect" and self.kind is not Kind.CONTRACT:
                yield Fault((part,), f'Only a contract has "{part}", and {self.name} is none.')
            elif part == "otherwise" and self.term is None:
                yield Fault((part,), f"{self.name} has no term, so this would never happen.")
            yield from change_faults(effect.does, self.use, (part, "does"))
        for part in ("credits", "cards", "ship", "character", "fighters") if self.lasts else ():
            if self.effect and getattr(self.effect, part):
                yield Fault(
                    ("effect", part),
                    f"The changes of {self.use.noun} last, and this can only be given once. "
                    + instead_of_lasting(is_amount=part not in ("ship", "character")),
                )
