"""Jobs: taking one good to one disc. These only propose: `steps` decides what is legal."""

from collections.abc import Iterable
from typing import NamedTuple

from haulage.core.refusal import Refusal
from haulage.logistico.notation import Load, Take, Unload
from haulage.logistico.options import approach, journeys, objection
from haulage.logistico.pieces import Colour, Vehicle
from haulage.logistico.steps import take_step
from haulage.logistico.turn import Turn


class Job(NamedTuple):
    """A good, and the disc that it is to go to."""

    vehicle: Vehicle  # which has the good aboard, or is to load it
    colour: Colour
    source: str | None  # None if the good is aboard
    target: str


def carried_out(turn: Turn, jobs: Iterable[Job]) -> Turn | None:
    """A whole, legal turn that goes on to do these jobs in order, if one is found."""
    try:
        for job in jobs:
            turn = approach(_fetch(turn, job), job.target)
            turn = take_step(turn, Unload(job.colour, job.target))
    except Refusal:
        return None
    return next((end for end in journeys(turn) if not objection(end)), None)


def _fetch(turn: Turn, job: Job) -> Turn:
    if job.source:
        return take_step(approach(turn, job.source), Load(job.colour, job.source))
    if job.vehicle is turn.vehicle:
        return turn
    beside = approach(turn, turn.player.places[job.vehicle])
    return take_step(beside, Take(job.colour, job.vehicle))
