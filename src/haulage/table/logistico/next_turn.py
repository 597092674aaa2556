"""The turn that a page is working on: due or planned ahead, with its cards covered or not."""

from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field

from haulage.core.refusal import Refusal
from haulage.logistico.foresight import next_own_turn
from haulage.logistico.notation import Rest, Sell, Show, parse_move
from haulage.logistico.options import objection, tried
from haulage.table.logistico.draft import Draft
from haulage.table.play.logistico.extras import turn_key
from haulage.table.play.logistico.lesson import Lesson
from haulage.table.play.logistico.view import GameView
from haulage.table.web.table_page import PageState

Played = Annotated[int, Field(ge=0)]


class GamePageState(PageState):
    """All that a Logistico page holds of its own."""

    turn: str = ""  # which the next three are about
    draft: str = ""
    click: str = ""
    uncovered: bool = False
    covering: bool = False  # It has been a shared screen, so the others may still be looking.
    listing: bool = False  # whether the list of clicks is open
    at: Played | None = None  # in the replay
    seen: Played | None = None  # the position that it painted last


@dataclass(frozen=True)
class NextTurn:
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
    def card_may_help(self) -> bool:
        """Whether the objection is that a delivery makes no profit, while cards are covered."""
        return self.covered and self.objection is not None and self.objection.rule == "L17"

    @property
    def can_rest(self) -> bool:
        return any(tried(self.draft.turn, [Rest()]))

    @property
    def can_sell(self) -> bool:
        return any(tried(self.draft.turn, [Sell()]))

    @property
    def may_hint(self) -> bool:
        """Whether hints are shown. Not under cover, since a reason may name a bonus card."""
        return self.due and not self.covered and self.lesson is None

    def allows(self, move: str) -> bool:
        """Whether the page may send this move now. A lesson waits for its own."""
        return not (self.held and self.due) and (self.lesson is None or self.lesson.move == move)


def next_turn(game: GameView, page: GamePageState) -> NextTurn | None:
    if game.seat is None or not (start := next_own_turn(game.with_cards_at(game.table.played))):
        return None
    covers = game.shared or page.covering
    if page.turn != turn_key(start):
        page = GamePageState()
    due, covered = game.mover is not None, covers and not page.uncovered
    plan = game.plan if game.plan and game.plan.is_for(start) else None
    stalled = plan.obstacle(start) if plan and due else None
    steps = parse_move(plan.move if plan else page.draft).steps
    # These have buttons of their own, and must not linger in a draft from a cancelled plan.
    open_steps = tuple(step for step in steps if not isinstance(step, Sell | Rest))
    if covered:
        # Left out, and not merely unseen: the bill would give them away.
        start = start._replace(cards=tuple(card for card in start.cards if Show(card) in steps))
    turn = NextTurn(
        draft=Draft.of(start, steps if plan and not due else open_steps),
        due=due,
        covered=covered,
        queued=plan is not None,
        stalled=stalled or "",
        refusal="",
        lesson=game.lesson,
        held=game.take_back is not None,
    )
    return _clicked(turn, Draft.of(start, open_steps), page.click) if page.click else turn


def _clicked(turn: NextTurn, draft: Draft, target: str) -> NextTurn:
    try:
        after = draft.after(target)
    except Refusal as refusal:
        return replace(turn, refusal=str(refusal))
    return turn if after.turn.steps == draft.turn.steps else replace(turn, draft=after)
