"""The rolls and deals that were undone, kept so that they come out the same when made again.

The seed alone would not do: the decks may have changed, and a reopened record has a new seed.
"""

from collections.abc import Iterable
from dataclasses import replace

from pydantic import Field

from haulage.core.chance import Chance
from haulage.core.schema import Model
from haulage.dice.symbols import Roll, showing
from haulage.talathen.completion import draw_name
from haulage.talathen.history import Step
from haulage.talathen.orders import Act, Deal, Despair, DespairResult, Order, Reroll, Smuggle
from haulage.talathen.redeal import Dealt, redeal
from haulage.talathen.state import State

Faces = dict[str, str]  # by die


class Undone(Model):
    """What chance decided in undone steps, by `draw_name`. It holds face-down cards."""

    # One for each set of decks and boxes, the latest first.
    deals: dict[str, tuple[Dealt, ...]] = Field(default_factory=dict)
    rolls: dict[str, Faces] = Field(default_factory=dict)

    def remembering(self, steps: Iterable[Step]) -> "Undone":
        deals, rolls = dict(self.deals), dict(self.rolls)
        for order, before, _, _ in steps:
            name = draw_name(before, order)
            if isinstance(order, Deal):
                dealt = Dealt.of(before, order.hands or {})
                deals[name] = (dealt, *filter(dealt.distance, deals.get(name, ())))
            elif faces := _faces(before, order):
                rolls[name] = rolls.get(name, {}) | faces
        return Undone(deals=deals, rolls=rolls)

    def forgetting(self, names: list[str]) -> "Undone":
        return Undone(
            deals={name: deals for name, deals in self.deals.items() if name not in names},
            rolls={name: faces for name, faces in self.rolls.items() if name not in names},
        )

    def repeat(self, state: State, drawn: Order, chance: Chance) -> Order:
        """An order that chance has just completed, with as much of its undone outcome as fits."""
        name = draw_name(state, drawn)
        if name not in self.deals and name not in self.rolls:
            return drawn
        faces = _faces(state, drawn)
        shown = [self.rolls.get(name, {}).get(die, face) for die, face in faces.items()]
        match drawn:
            case Deal(hands):
                deals = self.deals[name]
                nearest = min(deals, key=Dealt.of(state, hands or {}).distance)
                return Deal(redeal(state, nearest, chance.of("again", name, len(deals))))
            case Act(roll=Roll() as roll) | Smuggle(roll=Roll() as roll):
                dice = [die for die, _ in roll.faces]
                return replace(drawn, roll=showing(zip(dice, shown, strict=True)))
            case Despair() | Reroll():
                return replace(drawn, result=DespairResult(shown[0], typed=False))
        return drawn


def is_drawn(step: Step) -> bool:
    """Whether a step is a deal, or a roll by the table. Real dice cannot be made to repeat."""
    return isinstance(step.order, Deal) or bool(_faces(step.before, step.order))


def _faces(state: State, order: Order) -> Faces:
    """What the table's dice show. A despair die with other faces or weights is another die."""
    match order:
        case Act(roll=Roll() as roll) | Smuggle(roll=Roll() as roll):
            dice = [die for die, _ in roll.faces]
            return {
                f"{die}{dice[:place].count(die)}": face
                for place, (die, face) in enumerate(roll.faces)
            }
        case Despair(_, DespairResult(face, False)) | Reroll(_, _, DespairResult(face, False)):
            weights = sorted(f"{each.key}:{each.weight}" for each in state.pack.despair)
            return {" ".join(weights): face}
    return {}
