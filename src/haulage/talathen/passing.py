"""What must be settled for a player who passes, so that nobody is left waiting for them."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from haulage.core.words import listed
from haulage.talathen.agenda import holds_up_buyers
from haulage.talathen.orders import Accept, Close, Decline, Despair, Launch, Order, Refuse, Smuggle
from haulage.talathen.powers import Powers
from haulage.talathen.state import Stage
from haulage.talathen.view import View

FOR_A_RUN: dict[Stage, tuple[Callable[[str], Order], str]] = {
    Stage.PLANNED: (Smuggle, "rolls {}'s run"),
    Stage.FAILED: (Despair, "rolls {}'s despair die"),
    Stage.DESPAIRING: (Accept, "accepts {}'s despair die"),
}


class Default(NamedTuple):
    """An order that spends no credit and no fighter, with what the table does by giving it."""

    order: Order
    text: str


def warning(view: View, player: str) -> str | None:
    """What a pass would settle for good, if anything."""
    if not (due := list(defaults(view, player))):
        return None
    text = f"The table then {listed(each.text for each in due)}."
    if any(isinstance(each.order, Smuggle | Despair) for each in due):
        text += " No despair die is rerolled."
    return text


def defaults(view: View, player: str) -> Iterator[Default]:
    """The orders that a pass gives now. Each may call for another, as a failed run does."""
    directs = Powers(view).director == player
    own = {key: each.name for key, each in view.characters.items() if each.player == player}
    for key, officer in view.officers.items():
        if officer.choice and key in own:
            yield Default(Decline(key), f"declines {own[key]}'s roll")
    if directs and holds_up_buyers(view):
        yield Default(Close(), "finishes the command's buying")
    if view.can_be_sent and view.runs:
        if not directs:
            return
        yield Default(Launch(), "launches the runs")
    yield from _for_runs(view, player)


def _for_runs(view: View, player: str) -> Iterator[Default]:
    for key, run in view.runs.items():
        if not (smuggler := view.characters.get(key)):
            continue
        if run.asked and view.fighter_commander:
            if view.fighter_commander == player:
                yield Default(Refuse(key), f"refuses {smuggler.name} a fighter")
        elif smuggler.player == player and run.stage in FOR_A_RUN:
            order, text = FOR_A_RUN[run.stage]
            yield Default(order(key), text.format(smuggler.name))
