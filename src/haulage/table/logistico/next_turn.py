"""The turn that a page is working on: due or planned ahead, with its cards covered or not."""

from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field

from haulage.core.refusal import Refusal
from haulage.logistico.narration import phrases
from haulage.logistico.notation import Rest, Sell, Show, parse_move
from haulage.logistico.options import objection, tried
from haulage.logistico.turn import Turn
from haulage.table.logistico.draft import Draft
from haulage.table.logistico.turn_queue import Slot, Status, queue_of
from haulage.table.play.logistico.lesson import Lesson
from haulage.table.play.logistico.plans import Outcome, Plan, turn_key
from haulage.table.play.logistico.view import GameView
from haulage.table.web.table_page import PageState

Played = Annotated[int, Field(ge=0)]


class GamePageState(PageState):
    """All that a Logistico page holds of its own."""

    chosen: str = ""  # the turn of the queue to stay on. Without one, the page is led on.
    turn: str = ""  # which the next three are about
    draft: str = ""
    expected: Outcome | None = None  # of the draft, as its player has seen it
    click: str = ""
    uncovered: bool = False
    covering: bool = False  # It has been a shared screen, so the others may still be looking.
    listing: bool = False  # whether the list of clicks is open
    at: Played | None = None  # in the replay
    answered: Played | None = None  # the costly turn whose better one has been asked for
    seen: Played | None = None  # the position that it painted last


@dataclass(frozen=True)
class NextTurn:
    draft: Draft
    queue: list[Slot]  # which it is one of
    due: bool
    covered: bool
    queued: bool  # to be played as soon as it is due
    change: str  # from what its player expects, who must keep or undo it before going on
    refusal: str  # of the click
    lesson: Lesson | None
    held: bool  # by a request to take a turn back, which a move would end unanswered

    @property
    def key(self) -> str:
        return turn_key(self.draft.turn)

    @property
    def earlier(self) -> list[Slot]:
        """The turns that come before it, which its board shows as done."""
        return self.queue[: [slot.key for slot in self.queue].index(self.key)]

    @property
    def shows_queue(self) -> bool:
        """Whether the queue is in use. Under cover, its figures would give the cards away."""
        in_use = bool(self.earlier) or any(slot.planned for slot in self.queue)
        return in_use and not self.covered

    @property
    def all_ready(self) -> bool:
        return all(slot.status in (Status.READY, Status.RESTING) for slot in self.queue)

    @property
    def move(self) -> str:
        return str(self.draft.turn.move)

    @property
    def kept(self) -> Draft:
        """The draft for the page to remember. Cancelling a plan cancels its sale or rest."""
        return self.draft.reopened if self.queued else self.draft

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
    if not (queue := queue_of(game)):
        return None
    uncovered = page.uncovered and any(slot.key == page.turn for slot in queue)
    covered = (game.shared or page.covering) and not uncovered
    slot = queue[0] if covered or game.lesson else _in_hand(queue, page.chosen)
    if page.turn != slot.key:
        page = GamePageState()
    start, plan = slot.start, game.plans.get(slot.key)
    steps = parse_move(plan.move if plan else page.draft).steps
    # Covered cards are left out, and not merely unseen: the bill would give them away.
    cards = tuple(card for card in start.cards if not covered or Show(card) in steps)
    draft = Draft.of(start._replace(cards=cards), steps)
    if plan:
        change = _obstacle(plan, start, draft, covered)
    else:
        change = _change(page.expected, draft, covered)
    turn = NextTurn(
        draft=draft,
        queue=queue,
        due=game.mover is not None and slot is queue[0],
        covered=covered,
        queued=plan is not None,
        change=change,
        refusal="",
        lesson=game.lesson,
        held=game.take_back is not None,
    )
    if page.click:
        turn = _clicked(turn, page.click)
    if turn.shows_queue and not (turn.queued or turn.change or turn.objection):
        return replace(turn, queue=queue_of(game, turn.draft.turn))
    return turn


def outcome_of(draft: Draft, covered: bool) -> Outcome:
    profit = None if covered else draft.turn.profit
    return Outcome(phrases=tuple(phrases(draft.stages)), profit=profit)


def _in_hand(queue: list[Slot], chosen: str) -> Slot:
    """The turn that was chosen, or the first that needs its player, or the last that is ready."""
    ready = [slot for slot in queue if slot.status is Status.READY]
    wanted = [slot for slot in queue if slot.key == chosen]
    if any(slot.planned for slot in queue):
        wanted += [slot for slot in queue if not slot.settled] + ready[-1:]
    return (wanted or queue)[0]


def _change(expected: Outcome | None, draft: Draft, covered: bool) -> str:
    return draft.obstacle or (expected.change(outcome_of(draft, covered)) if expected else "")


def _obstacle(plan: Plan, start: Turn, draft: Draft, covered: bool) -> str:
    """Why a plan would not be played. Under cover, that is said without its figures."""
    obstacle = plan.obstacle(start)
    if obstacle and covered:
        return _change(plan, draft, covered) or "It cannot be played as it was planned."
    return obstacle


def _clicked(turn: NextTurn, target: str) -> NextTurn:
    if turn.change:  # The click may have been made before the change was seen.
        return replace(turn, refusal="Your plan has changed. Keep it or undo it first.")
    draft = turn.draft.reopened
    try:
        after = draft.after(target)
    except Refusal as refusal:
        return replace(turn, refusal=str(refusal))
    return turn if after.turn.steps == draft.turn.steps else replace(turn, draft=after)
