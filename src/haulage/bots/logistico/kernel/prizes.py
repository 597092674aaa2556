"""What vehicles compete for, numbered, and the forecast's chance that the rivals leave it."""

from haulage.bots.logistico.kernel.compiling import count_bits, inlined
from haulage.bots.logistico.kernel.layout import HELD, HELD_ROOM, VEHICLES, WORLDS, Forecast, Job


@inlined
def disc_prize(area: int) -> int:
    return 2 * area


@inlined
def good_prize(area: int) -> int:
    return 2 * area + 1


@inlined
def held_prize(seat: int, holder: int, number: int) -> int:
    """A good in a vehicle, or with `VEHICLES` for the holder a card in the hand."""
    return HELD + (seat * (VEHICLES + 1) + holder) * HELD_ROOM + number % HELD_ROOM


@inlined
def chance(worlds: int) -> float:
    return count_bits(worlds) / WORLDS


@inlined
def disc_left(forecast: Forecast, vehicle: int, area: int) -> float:
    """The chance that a disc is left until an own vehicle next moves."""
    return chance(forecast.left[vehicle, disc_prize(area)])


@inlined
def good_left(forecast: Forecast, vehicle: int, area: int) -> float:
    return chance(forecast.left[vehicle, good_prize(area)])


@inlined
def job_left(forecast: Forecast, vehicle: int, job: Job) -> float:
    worlds = forecast.left[vehicle, disc_prize(job.target)]
    return chance(worlds & forecast.left[vehicle, good_prize(job.source)])
