"""A campaign's past, played through again for those who look back on it."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from haulage.core.event import Event
from haulage.core.words import listed
from haulage.talathen import orders
from haulage.talathen.sight import cards_shown
from haulage.talathen.state import Phase, State
from haulage.talathen.view import View
from haulage.talathen.viewing import view_of


class Step(NamedTuple):
    """One move that stands. It holds every secret."""

    order: orders.Order
    before: State
    after: State
    events: tuple[Event, ...]

    @property
    def told(self) -> list[str]:
        return [event.text for event in self.events if not event.secret]

    @property
    def headline(self) -> str:
        """A public sentence that tells this step from others."""
        if isinstance(self.order, orders.Deal):
            return f"The deal of round {self.before.round}."
        if self.after.phase not in (self.before.phase, Phase.REPLENISH):
            return self.after.phase.cue
        return self.told[0]


class Round(NamedTuple):
    """What everyone knows of one round."""

    opening: View
    closing: View  # as it ended, or as it stands
    steps: list[tuple[Phase, list[str]]]


def rounds(opening: State, steps: Iterable[Step]) -> Iterator[Round]:
    first = last = opening
    told: list[tuple[Phase, list[str]]] = []
    for step in steps:
        if isinstance(step.order, orders.Next) and step.before.phase is Phase.END:
            ended = step.after.but({"round": first.round, "phase": Phase.END})
            yield Round(view_of(first, None), view_of(ended, None), [*told, (Phase.END, step.told)])
            first, told = step.after, []
        else:  # A new phase's first event only names it.
            first = first.but({"round": step.after.round})  # A renumbered round has its new number.
            is_next = isinstance(step.order, orders.Next)
            lines = [line for line in step.told if not (is_next and line == step.after.phase.cue)]
            entering = is_next and step.after.phase is Phase.PURCHASES
            told.append(((step.after if entering else step.before).phase, lines))
        last = step.after
    yield Round(view_of(first, None), view_of(last, None), told)


def cards_seen(opening: State, steps: Iterable[Step]) -> set[str]:
    """The present keys of the cards that everyone has been shown at some time."""
    seen: set[str] = set()
    for state in chain([opening], (step.after for step in steps)):
        seen.update(state.first_key(key, "card") for key in cards_shown(state))
    return {key for key in state.pack.card if state.first_key(key, "card") in seen}


def revelation(step: Step) -> str | None:
    """What the players learnt from a step, which taking it back cannot make them forget."""
    before, order = step.before, step.order
    if isinstance(order, orders.Deal) and order.hands:
        return f"the face-up cards of round {before.round}"
    if isinstance(order, orders.Act):
        return f"{before.characters[order.officer].name}'s roll"
    if isinstance(order, orders.Smuggle | orders.Despair | orders.Reroll):
        what = "smuggling roll" if isinstance(order, orders.Smuggle) else "despair die"
        return f"{before.characters[order.smuggler].name}'s {what}"
    if not isinstance(order, orders.Next):
        return None
    revealed = sorted(step.after.now.revealed - before.now.revealed)
    if worlds := [key for key in revealed if view_of(before, None).markets[key].face_down]:
        return f"the face-down cards of {listed(before.pack.world[key].name for key in worlds)}"
    return None
