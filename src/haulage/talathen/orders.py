"""Every order. `form` is its notation: capitals name the fields, and brackets mark options.

Fields hold keys. What follows `=` is what chance decided, and is None until it has.
"""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import ClassVar, NamedTuple

from haulage.dice.pool import Pool
from haulage.dice.symbols import Roll
from haulage.talathen.changes.change import Change, Difference
from haulage.talathen.dice_changes import DiceChange
from haulage.talathen.pack import Pack
from haulage.talathen.revision import Revision
from haulage.talathen.state import Action, Items

Hands = dict[str, tuple[str, ...]]  # by market; a world's first card lies face up


class HeldCopies(StrEnum):
    """What becomes of the copies of a changed card that have been bought."""

    FOLLOW = "follow"
    STAY = "stay"


class DespairResult(NamedTuple):
    face: str
    typed: bool


@dataclass(frozen=True, slots=True)
class Deal:
    form: ClassVar = "deal [= HANDS]"
    hands: Hands | None = None


@dataclass(frozen=True, slots=True)
class Next:
    form: ClassVar = "next"


@dataclass(frozen=True, slots=True)
class Act:
    form: ClassVar = "ACTION OFFICER [with CHANGES] [= ROLL]"
    action: Action
    officer: str
    changes: tuple[DiceChange, ...] = ()
    roll: Roll | None = None


@dataclass(frozen=True, slots=True)
class Pay:
    form: ClassVar = "pay OFFICER [on RESOURCE] [for PRICE]"
    officer: str
    resource: str | None = None
    price: int | None = None


@dataclass(frozen=True, slots=True)
class Produce:
    form: ClassVar = "produce RESOURCES by OFFICER"
    resources: tuple[str, ...]
    officer: str


@dataclass(frozen=True, slots=True)
class Decline:
    form: ClassVar = "decline OFFICER"
    officer: str


@dataclass(frozen=True, slots=True)
class Send:
    form: ClassVar = "send SMUGGLER to WORLD [in SHIP] [with ESCORT]"
    smuggler: str
    world: str
    ship: str | None = None
    escort: Items = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Recall:
    form: ClassVar = "recall SMUGGLER"
    smuggler: str


@dataclass(frozen=True, slots=True)
class Launch:
    form: ClassVar = "launch"


@dataclass(frozen=True, slots=True)
class Smuggle:
    form: ClassVar = "run SMUGGLER [with CHANGES] [= ROLL]"
    smuggler: str
    changes: tuple[DiceChange, ...] = ()
    roll: Roll | None = None


@dataclass(frozen=True, slots=True)
class Despair:
    form: ClassVar = "despair SMUGGLER [= RESULT]"
    smuggler: str
    result: DespairResult | None = None


@dataclass(frozen=True, slots=True)
class Reroll:
    form: ClassVar = "reroll SMUGGLER [losing SQUADRON] [= RESULT]"
    smuggler: str
    squadron: str | None = None
    result: DespairResult | None = None


@dataclass(frozen=True, slots=True)
class Accept:
    form: ClassVar = "accept SMUGGLER"
    smuggler: str


@dataclass(frozen=True, slots=True)
class Offer:
    form: ClassVar = "offer OFFERED"
    offered: Items  # fighters, by squadron


@dataclass(frozen=True, slots=True)
class Ask:
    form: ClassVar = "ask SMUGGLER"
    smuggler: str


@dataclass(frozen=True, slots=True)
class Refuse:
    form: ClassVar = "refuse SMUGGLER"
    smuggler: str


@dataclass(frozen=True, slots=True)
class Donate:
    form: ClassVar = "donate AMOUNT from PLAYER"
    amount: int
    player: str


@dataclass(frozen=True, slots=True)
class Buy:
    form: ClassVar = "buy CARD from MARKET [as PLAYER] [for PRICE] [choosing TARGETS]"
    card: str
    market: str
    player: str | None = None
    price: int | None = None
    targets: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Fulfil:
    form: ClassVar = "fulfil CARD"
    card: str


@dataclass(frozen=True, slots=True)
class Close:
    form: ClassVar = "close"


@dataclass(frozen=True, slots=True)
class Hand:
    form: ClassVar = "hand ITEMS [from PLAYER]"
    items: Items
    player: str | None = None


@dataclass(frozen=True, slots=True)
class Stock:
    form: ClassVar = "stock ITEMS from PLAYER"
    items: Items
    player: str


@dataclass(frozen=True, slots=True)
class Spend:
    form: ClassVar = "spend ITEMS [choosing TARGETS] : NOTE"
    items: Items
    note: str
    targets: tuple[str, ...] = ()  # for one copy after another


@dataclass(frozen=True, slots=True)
class Keep:
    form: ClassVar = "keep ITEMS"
    items: Items


@dataclass(frozen=True, slots=True)
class Discard:
    form: ClassVar = "discard ITEMS"
    items: Items


@dataclass(frozen=True, slots=True)
class Request:
    form: ClassVar = "request ITEMS : TITLE"
    items: Items
    title: str


@dataclass(frozen=True, slots=True)
class Meet:
    form: ClassVar = "meet REQUEST"
    request: int


@dataclass(frozen=True, slots=True)
class Use:
    form: ClassVar = "use REQUEST [choosing TARGETS]"
    request: int
    targets: tuple[str, ...] = ()  # as for spending what is held for it


@dataclass(frozen=True, slots=True)
class Drop:
    form: ClassVar = "drop REQUEST"
    request: int


@dataclass(frozen=True, slots=True)
class Adjust:
    form: ClassVar = "adjust DIAL [of SUBJECT] [to VALUE] [by DIFFERENCE] : REASON"
    dial: str
    reason: str
    subject: str | None = None
    value: int | bool | str | Pool | tuple[Change, ...] | None = None
    difference: Difference | None = None


@dataclass(frozen=True, slots=True)
class Join:
    form: ClassVar = "join NAME : REASON"
    name: str
    reason: str


@dataclass(frozen=True, slots=True)
class Recruit:
    form: ClassVar = "recruit NAME mental MENTAL smuggling SMUGGLING [for PLAYER] : REASON"
    name: str
    mental: Pool
    smuggling: Pool
    reason: str
    player: str | None = None


@dataclass(frozen=True, slots=True)
class Acquire:
    form: ClassVar = "acquire NAME hold HOLD : REASON"
    name: str
    hold: int | str  # or the model that gives it
    reason: str


@dataclass(frozen=True, slots=True)
class Muster:
    form: ClassVar = "muster NAME fighters FIGHTERS : REASON"
    name: str
    fighters: int
    reason: str


@dataclass(frozen=True, slots=True)
class Remove:
    form: ClassVar = "remove PLAYER : REASON"
    player: str
    reason: str


@dataclass(frozen=True, slots=True)
class Disband:
    form: ClassVar = "disband SQUADRON : REASON"
    squadron: str
    reason: str


@dataclass(frozen=True, slots=True)
class Dismiss:
    form: ClassVar = "dismiss CHARACTER : REASON"
    character: str
    reason: str


@dataclass(frozen=True, slots=True)
class Scrap:
    form: ClassVar = "scrap SHIP : REASON"
    ship: str
    reason: str


@dataclass(frozen=True, slots=True)
class Sign:
    form: ClassVar = "sign CARD [bought ROUND] [choosing TARGETS] : REASON"
    card: str
    reason: str
    round: int | None = None
    targets: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Plant:
    form: ClassVar = "plant CARD on WORLD : REASON"
    card: str
    world: str
    reason: str


@dataclass(frozen=True, slots=True)
class Pull:
    form: ClassVar = "pull CARD from WORLD : REASON"
    card: str
    world: str
    reason: str


@dataclass(frozen=True, slots=True)
class Repack:
    form: ClassVar = "repack [held COPIES] = PACK"
    pack: Pack
    copies: HeldCopies | None = None  # They stay, unless told.


@dataclass(frozen=True, slots=True)
class Revise:
    form: ClassVar = "revise [held COPIES] = REVISION"
    revision: Revision
    copies: HeldCopies | None = None  # They follow, unless told.


@dataclass(frozen=True, slots=True)
class Cancel:
    form: ClassVar = "cancel CARD [numbered COPY] : REASON"
    card: str
    reason: str
    copy: int | None = None  # from 1, the oldest


@dataclass(frozen=True, slots=True)
class Switch:
    form: ClassVar = "switch RULING to SETTING"
    ruling: str
    setting: int | bool | str


@dataclass(frozen=True, slots=True)
class Done:
    form: ClassVar = "done REMINDER"
    reminder: int


CommanderOrder = Act | Pay | Produce | Decline
SmugglerOrder = Send | Recall | Launch | Smuggle | Despair | Reroll | Accept | Ask | Refuse
PurchaseOrder = Donate | Buy | Fulfil | Close
StaffOrder = Hand | Stock | Spend | Keep | Discard
RequestOrder = Request | Meet | Use | Drop
Enlistment = Join | Recruit | Acquire | Muster
CardChange = Sign | Cancel | Plant | Pull
Discharge = Remove | Dismiss | Scrap | Disband
Adjustment = Adjust | Enlistment | Discharge | CardChange | Switch | Repack | Revise | Done
DirectorOrder = Send | Recall | Launch | Buy | Fulfil | Close | Hand | Meet
PhaseOrder = CommanderOrder | SmugglerOrder | PurchaseOrder | StaffOrder
Order = Deal | Next | PhaseOrder | Offer | RequestOrder | Adjustment
