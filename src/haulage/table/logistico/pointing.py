"""What pointing at a piece shows: the profit of a good's jobs, or the reach of a rival."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from haulage.core.words import counted, signed
from haulage.logistico.drawing import icons, targets
from haulage.logistico.foresight import next_turn_of, position_after
from haulage.logistico.jobs import Job, cheapest_way, jobs_in_reach, open_jobs
from haulage.logistico.options import objection
from haulage.logistico.state import Due, Position
from haulage.logistico.turn import Turn
from haulage.table.caches import Memo
from haulage.table.logistico.draft import Draft
from haulage.table.logistico.job_list import shows_reach
from haulage.table.logistico.shown import Shown


class Marks(NamedTuple):
    """What a page lays over its board."""

    figures: Mapping[str, str] = {}  # markup, by the target of the disc that it goes on
    reached: Sequence[str] = ()  # the targets that stand out from the rest
    caption: str = ""


def marks_for(memo: Memo, shown: Shown, target: str) -> Marks:
    position = _as_rivals_find_it(shown) if shows_reach(shown.game) else None
    return marks_at(memo, shown.draft.reopened if shown.draft else None, position, target)


def marks_at(memo: Memo, draft: Draft | None, position: Position | None, target: str) -> Marks:
    """The marks for a target. Without the `position` that rivals find, their reach is not shown."""
    if position and (rival := _rivals(position, draft).get(target)):
        start = next_turn_of(position, rival)
        return memo(rival_reach, start) if start else Marks()
    if draft is None:
        return Marks()
    turn = draft.turn
    jobs = (job for job in open_jobs(turn) if targets.good_of(job, turn.seat) == target)
    return Marks({targets.demand(job.target): _own_figure(draft, job) for job in jobs})


def rival_reach(start: Turn) -> Marks:
    """The goods and discs of a turn's legal jobs, with the best profit on each disc."""
    jobs = jobs_in_reach([start])
    worst_first = reversed(jobs.items())
    figures = {targets.demand(job.target): _figure(end.profit) for job, end in worst_first}
    goods = (targets.good_of(job, start.seat) for job in jobs)
    reached = dict.fromkeys([targets.vehicle(start.seat, start.vehicle), *goods, *figures])
    return Marks(figures, tuple(reached) if jobs else (), _caption(start, jobs))


def _rivals(position: Position, draft: Draft | None) -> dict[str, Due]:
    """Each vehicle by its target, but for those of the seat that is drafting."""
    own = draft.turn.seat if draft else None
    return {
        targets.vehicle(seat, vehicle): Due(seat, vehicle)
        for seat, player in enumerate(position.players)
        for vehicle in player.places
        if seat != own
    }


def _as_rivals_find_it(shown: Shown) -> Position:
    """The position after a draft that is due. One that is planned ahead comes after theirs."""
    next = shown.next
    return position_after(next.draft.turn) if next and next.due else shown.public


def _own_figure(draft: Draft, job: Job) -> str:
    end = cheapest_way(draft.ways, [job])
    if end is None:
        return str(icons.figure("not now", "beyond"))
    return _figure(end.profit - draft.last_stop.profit, refused=objection(end) is not None)


def _figure(profit: int, refused: bool = False) -> str:
    look = "refused" if refused else "gain" if profit > 0 else "loss"
    return str(icons.figure(signed(profit), look))


def _caption(start: Turn, jobs: Mapping[Job, Turn]) -> str:
    name = start.board.name
    subject = f"Next turn, bonus cards aside, {start.player.name}'s {start.vehicle} has"
    if not jobs:
        return f"{subject} no job in reach."
    job, end = next(iter(jobs.items()))
    source = name(job.source) if job.source else f"the {job.vehicle}"
    best = f"{job.colour} from {source} to {name(job.target)}, for {signed(end.profit)}"
    return f"{subject} {counted(len(jobs), 'job')} in reach. The best is {best}."
