"""Names for what can be pointed at on the board. Ids hold no space, so a space divides them."""

from haulage.logistico.board import Board
from haulage.logistico.jobs import Job
from haulage.logistico.pieces import Colour, Vehicle


def place(place: str) -> str:
    return f"place {place}"


def good(area: str, colour: Colour) -> str:
    return f"good {area} {colour}"


def demand(area: str) -> str:
    return f"demand {area}"


def vehicle(seat: int, vehicle: Vehicle) -> str:
    return f"vehicle {seat} {vehicle}"


def job(job: Job) -> str:
    return f"job {job.vehicle} {job.colour} {job.target} {job.source or ''}".rstrip()


def good_of(job: Job, seat: int) -> str:
    """The job's good, or the vehicle that has it aboard."""
    return good(job.source, job.colour) if job.source else vehicle(seat, job.vehicle)


def shores(board: Board, place: str) -> str | None:
    """The areas that a sea space serves (L15). Any other place has no shores."""
    areas = board.reach(place)
    return None if place in areas else " ".join(areas)
