"""What the board needs to draw a number or a card: its sum, its picture and what it opens."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Self

from haulage.table.play.talathen.pictures import Addresses
from haulage.talathen import View
from haulage.talathen.dials import DIALS, RULES, Point
from haulage.talathen.powers import Powers
from haulage.talathen.setup import Post
from haulage.talathen.state import Action

GAIN = ("mental-difficulty", "triumph", "success", "advantage")
INVESTMENT = ("investment-price", "investment-fee", "investment-yield")
BEHIND = {  # the dials that an action's odds and prices depend on, besides its officer's pool
    Action.INVEST: (*GAIN, "income", *INVESTMENT, "lowest-price"),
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
    labels: Mapping[str, str]  # of the bent rules that have a subject, by `DIAL of KEY`
    card_pictures: Mapping[str, str]  # addresses, by key

    @classmethod
    def of(cls, view: View, pictures: Addresses) -> Self:
        return cls(Powers(view).gm, view.sums, _rule_labels(view), pictures["card"])

    def sum(self, dial: str, subject: str = "") -> str:
        if dial in self.labels:
            dial, _, subject = dial.partition(" of ")
        return self.sums.get(dial, {}).get(subject, "")

    def label(self, dial: str) -> str:
        return self.labels.get(dial) or DIALS[dial].label

    @property
    def bent_rules(self) -> list[str]:
        """Each as Adjust opens at it, which `sum` and `label` also take in place of a dial."""
        return [*(dial for dial in RULES if dial in self.sums), *self.labels]

    def behind(self, actions: Iterable[Action]) -> list[Point]:
        """The bent values on which these actions depend."""
        dials = dict.fromkeys(dial for action in actions for dial in BEHIND[action])
        return [(dial, subject) for dial in dials for subject in self.sums.get(dial, {})]


def _rule_labels(view: View) -> dict[str, str]:
    names: dict[str, Callable[[str], str]] = {
        "actions": lambda key: Post(key).label,
        "revealed": lambda key: view.markets[key].name,
        "weight": lambda key: view.despair[key].name,
    }
    return {
        f"{dial} of {key}": f"{DIALS[dial].label} ({name(key)})"
        for dial, name in names.items()
        for key in view.sums.get(dial, {})
    }
