"""Every step of a map as a numbered action, and which of them leave a turn that can be ended."""

from collections.abc import Hashable, Iterator
from itertools import product

from haulage.logistico.notation import Give, Go, Load, Sell, Show, Step, Take, Unload
from haulage.logistico.options import legal_steps, objection
from haulage.logistico.pack import Pack
from haulage.logistico.pieces import Colour, Vehicle
from haulage.logistico.steps import take_step
from haulage.logistico.turn import Turn

END = 0  # ends the turn; a plane that has taken no step rests
LOOKAHEAD = 5  # steps


class Actions:
    def __init__(self, pack: Pack) -> None:
        areas, colours = pack.map.areas, list(Colour)[: pack.rules.colours]
        steps: list[Step] = [Sell(), *map(Go, areas + pack.map.seas), *map(Show, areas)]
        steps += [kind(*each) for kind in (Load, Unload) for each in product(colours, areas)]
        steps += [kind(*each) for kind in (Give, Take) for each in product(colours, Vehicle)]
        self.steps = dict(enumerate(steps, END + 1))
        self.names = ("end", *map(str, steps))
        self._numbers = {step: number for number, step in self.steps.items()}

    def allowed(self, turn: Turn) -> Iterator[int]:
        """The actions that may follow: never none, if the turn was reached by allowed ones."""
        if not objection(turn) or (turn.vehicle is Vehicle.PLANE and not turn.steps):
            yield END
        for step in legal_steps(turn):
            number = self._numbers.get(_with_area(step, turn.place))  # "rest" has none
            if number and can_end(take_step(turn, step), LOOKAHEAD, {}):
                yield number


def can_end(turn: Turn, lookahead: int, failed: dict[Hashable, int]) -> bool:
    """Whether the turn can end within so many more steps. The limit errs to no, for speed."""
    if not objection(turn):
        return True
    outcome = turn.place, turn.actions, turn.cards, *turn.cargo.values(), *turn.goods.items()
    if failed.get((outcome, turn.earnings), 0) >= lookahead or _is_hopeless(turn):
        return False
    failed[outcome, turn.earnings] = lookahead
    return any(can_end(take_step(turn, step), lookahead - 1, failed) for step in legal_steps(turn))


def _is_hopeless(turn: Turn) -> bool:
    """Whether a delivery is made, and not even the best luck could bring it a profit (L17)."""
    if len(turn.demands) == len(turn.start.demands):
        return False
    income, unload = turn.start.income, turn.rules.actions.unload
    sure = turn.income + len(turn.cards) * max(income.shown, income.bonus)
    return all(
        sure + (actions - turn.actions) // unload * income.delivery <= turn.rules.costs[actions]
        for actions in range(turn.actions, turn.most_actions + 1)
    )


def _with_area(step: Step, place: str) -> Step:
    if isinstance(step, Load | Unload) and step.area is None:
        return type(step)(step.colour, place)
    return step
