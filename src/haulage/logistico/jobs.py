"""Jobs: taking one good to one disc. These only propose: `steps` decides what is legal."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from haulage.core.refusal import Refusal
from haulage.logistico.notation import Load, Step, Take, Unload
from haulage.logistico.options import journeys, objection, travel
from haulage.logistico.pieces import Colour, Vehicle
from haulage.logistico.steps import blocker, take_step
from haulage.logistico.turn import Turn


class Job(NamedTuple):
    """A good, and the disc that it is to go to."""

    vehicle: Vehicle  # which has the good aboard, or is to load it
    colour: Colour
    source: str | None  # None if the good is aboard
    target: str


def carried_out(turn: Turn, jobs: Iterable[Job]) -> Turn | None:
    """The cheapest whole, legal turn that goes on to do these jobs in order, if there is one."""
    end = cheapest_way([turn], jobs)
    return None if end is None or objection(end) else end


def cheapest_way(ways: Sequence[Turn], jobs: Iterable[Job]) -> Turn | None:
    """The turn of fewest actions that goes on to do these jobs, and stops where it may (L19).

    It goes on from any of the `ways`, which differ only in their travel. It may make no profit.
    """
    for job in jobs:
        ways = _delivering(_fetching(ways, job), job)
    ends = (next(filter(_may_stop, journeys(way)), None) for way in ways)
    return min(filter(None, ends), key=lambda end: end.actions, default=None)


def open_jobs(turn: Turn) -> Iterator[Job]:
    """Each good on the board or in the player's vehicles, with each disc that wants it."""
    heaps = [(turn.vehicle, area, goods) for area, goods in turn.goods.items()]
    holds = [(vehicle, None, goods) for vehicle, goods in turn.cargo.items()]
    for vehicle, source, goods in (*holds, *heaps):
        for target, colour in turn.demands.items():
            if colour in goods:
                yield Job(vehicle, colour, source, target)


def jobs_in_reach(ways: Sequence[Turn]) -> dict[Job, Turn]:
    """The cheapest legal turn for each job that has one, the most profitable first."""
    ends = {job: cheapest_way(ways, [job]) for job in open_jobs(ways[0])}
    legal = [(job, end) for job, end in ends.items() if end and not objection(end)]
    return dict(sorted(legal, key=lambda each: (-each[1].profit, each[1].actions)))


def _fetching(ways: Sequence[Turn], job: Job) -> Sequence[Turn]:
    if not ways:
        return []
    turn = ways[0]
    if job.source:
        return list(_stepping(ways, job.source, Load(job.colour, _named(turn, job.source))))
    if job.vehicle is turn.vehicle:
        return ways
    place = turn.player.places.get(job.vehicle)
    return list(_stepping(ways, place, Take(job.colour, job.vehicle))) if place else []


def _delivering(ways: Sequence[Turn], job: Job) -> Sequence[Turn]:
    if not ways or ways[0].demands.get(job.target) != job.colour:
        return []
    return list(_stepping(ways, job.target, Unload(job.colour, _named(ways[0], job.target))))


def _stepping(ways: Sequence[Turn], place: str, step: Step) -> Iterator[Turn]:
    """The cheapest way to take a step at each stop that serves a place.

    An area may have several sea spaces, and a further one may lie on the way to the next step.
    """
    board, vehicle = ways[0].board, ways[0].vehicle
    for stop in board.stops(vehicle):
        if board.together(stop, place) and (way := _nearest(ways, stop)):
            with suppress(Refusal):
                yield take_step(way if way.place == stop else travel(way, stop), step)


def _nearest(ways: Sequence[Turn], stop: str) -> Turn | None:
    """The way that would get to a stop with the fewest actions in all."""
    routes = ((way, way.board.routes(way.vehicle, way.place).get(stop)) for way in ways)
    arrivals = [(way.actions + route.actions, way) for way, route in routes if route]
    return min(arrivals, key=lambda arrival: arrival[0])[1] if arrivals else None


def _may_stop(turn: Turn) -> bool:
    return turn.vehicle is Vehicle.PLANE or not blocker(turn, turn.place)


def _named(turn: Turn, area: str) -> str | None:
    """Only a boat's steps name their area."""
    return area if turn.vehicle is Vehicle.BOAT else None
