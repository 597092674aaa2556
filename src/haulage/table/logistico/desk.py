"""The turn that a page is working on: due or planned ahead, with its cards covered or not."""

from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field

from haulage.core.refusal import Refusal
from haulage.logistico.foresight import next_own_turn
from haulage.logistico.notation import Rest, Sell, Show, parse_move
from haulage.logistico.options import objection
from haulage.table.logistico.draft import Draft
from haulage.table.logistico.lesson import Lesson
from haulage.table.logistico.screen import Screen
from haulage.table.logistico.wishes import turn_key
from haulage.table.rendering import LogPages

Played = Annotated[int, Field(ge=0)]


class Sketch(LogPages):
    """All that a page holds of its own."""

    turn: str = ""  # which the next three are about
    draft: str = ""
    click: str = ""
    uncovered: bool = False
    covering: bool = False  # It has been a shared screen, so the others may still be looking.
    listing: bool = False  # whether the list of errands is open
    at: Played | None = None  # in the replay
    seen: Played | None = None  # the position that it painted last


@dataclass(frozen=True)
class Desk:
    draft: Draft
    due: bool
    covered: bool
    queued: bool  # to be played as soon as it is due
    stalled: str  # why a queued plan was not played
    refusal: str  # of the click
    lesson: Lesson | None
    held: bool  # by a request to take a turn back, which a move would end unanswered

    @property
    def key(self) -> str:
        return turn_key(self.draft.turn)

    @property
    def move(self) -> str:
        return str(self.draft.turn.move)

    @property
    def objection(self) -> Refusal | None:
        return objection(self.draft.turn)

    @property
    def may_hint(self) -> bool:
        """A hint's reason may name a bonus card."""
        return self.due and not self.covered and self.lesson is None

    def allows(self, move: str) -> bool:
        """A lesson waits for its own move."""
        return not (self.held and self.due) and (self.lesson is None or self.lesson.move == move)


def desk_of(screen: Screen, seat: int | None, sketch: Sketch) -> Desk | None:
    if seat is None or not (start := next_own_turn(screen.game.view(seat))):
        return None
    covers = screen.shared or sketch.covering
    if sketch.turn != turn_key(start):
        sketch = Sketch()
    due, covered = screen.game.seat == seat, covers and not sketch.uncovered
    plan = screen.sitting.wishes.plan_for(start)
    stalled = plan.obstacle(start) if plan and due else None
    steps = parse_move(plan.move if plan else sketch.draft).steps
    # These have buttons of their own, and must not linger in a draft from a cancelled plan.
    open_steps = tuple(step for step in steps if not isinstance(step, Sell | Rest))
    if covered:
        # Left out, and not merely unseen: the bill would give them away.
        start = start._replace(cards=tuple(card for card in start.cards if Show(card) in steps))
    desk = Desk(
        draft=Draft.of(start, steps if plan and not due else open_steps),
        due=due,
        covered=covered,
        queued=plan is not None,
        stalled=stalled or "",
        refusal="",
        lesson=screen.sitting.lesson,
        held=screen.sitting.take_back is not None,
    )
    return _clicked(desk, Draft.of(start, open_steps), sketch.click) if sketch.click else desk


def _clicked(desk: Desk, draft: Draft, target: str) -> Desk:
    try:
        after = draft.after(target)
    except Refusal as refusal:
        return replace(desk, refusal=str(refusal))
    return desk if after.turn.steps == draft.turn.steps else replace(desk, draft=after)
