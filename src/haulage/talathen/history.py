"""A campaign's past, played through again for those who look back on it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from haulage.core.event import Event
from haulage.core.words import listed
from haulage.talathen import orders
from haulage.talathen.sight import cards_shown, face_up_at
from haulage.talathen.state import Phase, State, less, market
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
        return [event.text for event in self.events if event.text and not event.secret]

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


@dataclass(frozen=True)
class Span:
    """One round's steps, with its first state and its last. It holds every secret."""

    opening: State  # under the number that the round came to have
    closing: State  # as it ended, or as it stands
    steps: tuple[Step, ...]
    first_move: int
    ended: bool

    def has_move(self, move: int) -> bool:
        """Whether the move with this index is the round's. Those to come are the last round's."""
        return self.first_move <= move and not (self.ended and move > self.last_move)

    @property
    def last_move(self) -> int:
        return self.first_move + len(self.steps) - 1

    @cached_property
    def public(self) -> Round:
        told = [_told_in_phase(step) for step in self.steps]
        return Round(view_of(self.opening, None), view_of(self.closing, None), told)


def spans(opening: State, steps: Iterable[Step]) -> Iterator[Span]:
    """A campaign by rounds. The last is the one in play, even if it has no step yet."""
    first, first_move, own = opening, 0, list[Step]()
    for step in steps:
        own.append(step)
        if isinstance(step.order, orders.Next) and step.before.phase is Phase.END:
            number: dict[str, object] = {"round": step.before.round}
            closing = step.after.but(number | {"phase": Phase.END})
            yield Span(first.but(number), closing, tuple(own), first_move, ended=True)
            first, first_move, own = step.after, first_move + len(own), []
    last = own[-1].after if own else first
    yield Span(first.but({"round": last.round}), last, tuple(own), first_move, ended=False)


def rounds(opening: State, steps: Iterable[Step]) -> Iterator[Round]:
    return (span.public for span in spans(opening, steps))


def _told_in_phase(step: Step) -> tuple[Phase, list[str]]:
    """A step's sentences, less the one that only names a new phase."""
    if not isinstance(step.order, orders.Next):
        return step.before.phase, step.told
    entering = step.after.phase is Phase.PURCHASES
    lines = [line for line in step.told if line != step.after.phase.cue]
    return (step.after if entering else step.before).phase, lines


def cards_seen(opening: State, steps: Iterable[Step]) -> set[str]:
    """The present keys of the cards that everyone has been shown at some time."""
    seen: set[str] = set()
    for state in chain([opening], (step.after for step in steps)):
        seen.update(state.first_key(key, "card") for key in cards_shown(state))
    return {key for key in state.pack.card if state.first_key(key, "card") in seen}


def revelation(step: Step) -> str | None:
    """What the players learnt from a step, which taking it back cannot make them forget."""
    worlds = [step.after.pack.world[key].name for key in _uncovered(step)]
    stacks = f"the face-down cards of {listed(worlds)}" if worlds else None
    return " and ".join(filter(None, [_drawn(step), stacks])) or None


def _drawn(step: Step) -> str | None:
    before, order = step.before, step.order
    if isinstance(order, orders.Deal) and order.hands:
        return f"the face-up cards of round {before.round}"
    if isinstance(order, orders.Act):
        return f"{before.characters[order.officer].name}'s roll"
    if isinstance(order, orders.Smuggle | orders.Despair | orders.Reroll):
        what = "smuggling roll" if isinstance(order, orders.Smuggle) else "despair die"
        return f"{before.characters[order.smuggler].name}'s {what}"
    return None


def _uncovered(step: Step) -> list[str]:
    """The worlds whose face-down cards a step has turned up, whatever its order."""
    before, after = step.before, step.after
    if not (revealed := sorted(after.now.revealed - before.now.revealed)):
        return []
    # A world that is only renamed is among them, but had no face-down card under its new key.
    hands = (step.order.hands or {}) if isinstance(step.order, orders.Deal) else {}
    return [key for key in revealed if len(hands.get(key, ())) > 1 or _has_face_down(before, key)]


def _has_face_down(state: State, world: str) -> bool:
    return bool(less(state.at(market(world)), face_up_at(state, world)))
