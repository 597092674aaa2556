"""What the board needs to draw a number or a card: its sum, its picture and what it opens."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Self

from haulage.table.play.talathen.pictures import Addresses
from haulage.talathen import View
from haulage.talathen.dials import DIALS, RULES, Point
from haulage.talathen.powers import Powers
from haulage.talathen.state import Action

GAIN = ("mental-difficulty", "triumph", "success", "advantage")
BEHIND = {  # the dials that an action's odds and prices depend on, besides its officer's pool
    Action.INVEST: (*GAIN, "income", "lowest-price"),
    Action.IMPROVE: (*GAIN, "manufacturing", "manufacturing-price", "lowest-price"),
    Action.FINANCE: (*GAIN, "financing-fee"),
    Action.OVERTIME: GAIN,
    Action.SUPPORT: ("support-difficulty",),
}


@dataclass(frozen=True)
class Numbers:
    """The input of `numbers.html` and `cards.html`.

    Unless cards have pictures, all players have equal ones, so their parts are drawn once.
    """

    gm: bool
    sums: Mapping[str, Mapping[str, str]]
    card_pictures: Mapping[str, str]  # addresses, by key

    @classmethod
    def of(cls, view: View, pictures: Addresses | None = None) -> Self:
        return cls(Powers(view).gm, view.sums, pictures["card"] if pictures else {})

    def sum(self, dial: str, subject: str = "") -> str:
        return self.sums.get(dial, {}).get(subject, "")

    def label(self, dial: str) -> str:
        return DIALS[dial].label

    @property
    def bent_rules(self) -> list[str]:
        return [dial for dial in RULES if dial in self.sums]

    def behind(self, actions: Iterable[Action]) -> list[Point]:
        """The bent values on which these actions depend."""
        dials = dict.fromkeys(dial for action in actions for dial in BEHIND[action])
        return [(dial, subject) for dial in dials for subject in self.sums.get(dial, {})]
