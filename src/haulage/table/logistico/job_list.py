"""The list of the jobs in reach, each of which adds to the draft at a tap."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from haulage.core.refusal import Refusal
from haulage.logistico.drawing import icons, targets
from haulage.logistico.jobs import jobs_in_reach
from haulage.logistico.options import objection
from haulage.logistico.pieces import Colour
from haulage.logistico.turn import Turn
from haulage.table.logistico.draft import Draft
from haulage.table.logistico.shown import Shown
from haulage.table.play.logistico.view import GameView
from haulage.table.refusals import Forbidden
from haulage.table.web.rendering import render

MOST_LOADS = 4


class Row(NamedTuple):
    """A click that leaves a legal turn, and what it adds to the draft's actions and profit.

    As on a price tag, the figures count from before the draft's last travel, which it replaces.
    """

    target: str
    colour: Colour | None
    source: str  # in words
    areas: tuple[str, ...]  # where it earns, or could later
    pieces: tuple[str, ...]  # their targets, and the good's
    actions: int
    profit: int


def shows_reach(game: GameView) -> bool:
    """Whether the list and the rivals' reach are shown. A lesson takes only its own move."""
    return game.hints_allowed and game.lesson is None


def offers_jobs(shown: Shown) -> bool:
    return shows_reach(shown.game) and shown.next is not None and not shown.next.change


def draw_jobs(shown: Shown) -> str:
    if not shown.game.hints_allowed:
        raise Forbidden("The host has switched hints off.")
    if not (shown.next and offers_jobs(shown)):
        return ""
    draft = shown.next.draft.reopened
    return render(
        "logistico/jobs.html",
        jobs=list(job_rows(draft)),
        cards=list(card_rows(draft)),
        loads=[] if draft.turn.start.final else load_rows(draft),
        turn=draft.last_stop,
        key=shown.next.key,
        covered=shown.covered,
        icons=icons,
    )


def job_rows(draft: Draft) -> Iterator[Row]:
    for job, end in jobs_in_reach(draft.ways).items():
        source = end.board.name(job.source) if job.source else f"your {job.vehicle}"
        pieces = targets.good_of(job, end.seat), targets.demand(job.target)
        yield Row(targets.job(job), job.colour, source, (job.target,), pieces, *_added(draft, end))


def card_rows(draft: Draft) -> Iterator[Row]:
    """The bonus cards that can be shown (L22)."""
    turn = draft.turn
    for area in turn.cards:
        target = targets.demand(area)
        if area not in turn.demands and (end := _legal_end(draft, target)):
            yield Row(target, None, "", (area,), (target,), *_added(draft, end))


def load_rows(draft: Draft) -> list[Row]:
    """The nearest goods that are wanted. Many a turn has no job, but can prepare one."""
    return sorted(_loads(draft), key=lambda row: row.actions)[:MOST_LOADS]


def _loads(draft: Draft) -> Iterator[Row]:
    heaps = draft.turn.goods.items()
    goods = [(area, good) for area, heap in heaps for good in dict.fromkeys(heap)]
    for area, good in goods:
        target = targets.good(area, good)
        buyers = tuple(buyer for buyer, colour in draft.turn.demands.items() if colour == good)
        if buyers and (end := _legal_end(draft, target)):
            pieces = target, *map(targets.demand, buyers)
            yield Row(target, good, end.board.name(area), buyers, pieces, *_added(draft, end))


def _legal_end(draft: Draft, target: str) -> Turn | None:
    with suppress(Refusal):
        if not objection(end := draft.reaching(target)):
            return end
    return None


def _added(draft: Draft, end: Turn) -> tuple[int, int]:
    before = draft.last_stop
    return end.actions - before.actions, end.profit - before.profit
