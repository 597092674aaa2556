"""What the rivals will probably take before each of a seat's vehicles moves again.

It is a guess from what lies open: the rivals are treated as if they held no cards.
"""

from haulage.bots.logistico.kernel.compiling import compiled, inlined
from haulage.bots.logistico.kernel.layout import (
    BOAT,
    JOBS,
    NONE,
    VEHICLES,
    Board,
    Position,
    Rivals,
    Survey,
)
from haulage.bots.logistico.kernel.rules import first_colour, first_seat, without_colour

BOAT_DELIVERIES = 2.0  # in a usual turn; other vehicles make one
IDLENESS = 0.1  # the appeal of delivering nothing
SUREST = 0.9
CENTS = 100  # Stakes are whole numbers, which add up faster.


@inlined
def _add_claim(rivals: Rivals, source: int, target: int, profit: float) -> None:
    claim = rivals.claims[rivals.claim_count]
    claim.source, claim.target, claim.profit = source, target, profit
    rivals.claim_count += (profit > 0) & (rivals.claim_count < JOBS - 1)


@compiled
def _list_claims(
    board: Board, position: Position, survey: Survey, seat: int, vehicle: int, pay: float
) -> None:
    rivals, stop, heap = (
        survey.rivals,
        position.places[seat, vehicle],
        position.cargo[seat, vehicle],
    )
    rivals.claim_count = 0
    while heap:
        colour = first_colour(heap)
        heap = without_colour(heap, colour)
        for disc in range(survey.wanted_count[colour]):
            target = survey.wanted[colour, disc]
            fare = board.fares[1, board.gap[vehicle, stop, target] + board.unload]
            _add_claim(rivals, NONE, target, pay - fare)
    for index in range(survey.job_count[vehicle]):
        job = survey.jobs[vehicle, index]
        fare = board.fares[1, board.distance[vehicle, stop, job.stop] + job.actions]
        _add_claim(rivals, job.source, job.target, pay - fare)


@compiled
def _weigh_claims(rivals: Rivals, deliveries: float, pay: float) -> float:
    """A claim's chance goes by the square of its profit. Gives the discs likely to go."""
    appeal = IDLENESS * pay * pay
    for index in range(rivals.claim_count):
        appeal += rivals.claims[index].profit * rivals.claims[index].profit
    scale, taken = deliveries / appeal, 0.0
    for index in range(rivals.claim_count):
        claim = rivals.claims[index]
        chance = min(SUREST, scale * claim.profit * claim.profit)
        stake = int(CENTS * chance * claim.profit * rivals.disc_left[VEHICLES, claim.target])
        taken += chance * rivals.disc_left[VEHICLES, claim.target]
        rivals.disc_left[VEHICLES, claim.target] *= 1 - chance
        rivals.disc_stake[claim.target] += stake
        if claim.source != NONE:
            rivals.good_left[VEHICLES, claim.source] *= 1 - chance
            rivals.good_stake[claim.source] += stake
    return taken


@compiled
def survey_rivals(board: Board, position: Position, survey: Survey) -> None:
    """Go once round the order of turns. The jobs of all three vehicles must be listed."""
    rivals, seats, first = survey.rivals, position.seats, first_seat(board, position)
    for area in range(board.areas):
        rivals.disc_left[VEHICLES, area] = rivals.good_left[VEHICLES, area] = 1.0
        rivals.disc_stake[area] = rivals.good_stake[area] = 0
    rivals.deliveries[0] = rivals.deliveries[1] = 0.0
    start = (survey.moved - 1) * seats + (survey.seat - first) % seats + 1 if survey.moved else 0
    for turn in range(start, start + VEHICLES * seats):
        seat, vehicle = (first + turn) % seats, turn // seats % VEHICLES
        wait = turn // (VEHICLES * seats)
        pay = survey.pay[wait, 0]
        if seat == survey.seat:
            for area in range(board.areas):
                rivals.disc_left[vehicle, area] = rivals.disc_left[VEHICLES, area]
                rivals.good_left[vehicle, area] = rivals.good_left[VEHICLES, area]
        elif position.places[seat, vehicle] != NONE and pay > 0:
            _list_claims(board, position, survey, seat, vehicle, pay)
            usual = BOAT_DELIVERIES if vehicle == BOAT else 1.0
            rivals.deliveries[wait] += _weigh_claims(rivals, usual, pay)
    for vehicle in range(VEHICLES):
        for index in range(survey.job_count[vehicle]):
            job = survey.jobs[vehicle, index]
            job.safety = (
                rivals.disc_left[vehicle, job.target] * rivals.good_left[vehicle, job.source]
            )


@compiled
def stakes(board: Board, position: Position, rivals: Rivals) -> tuple[float, float]:
    """The Logi that the rivals expect from the discs, and from the goods, that are still there."""
    on_discs, on_goods = 0, 0
    for area in range(board.areas):
        on_discs += rivals.disc_stake[area] * (position.demands[area] != NONE)
        on_goods += rivals.good_stake[area] * (position.goods[area] != 0)
    return on_discs / CENTS, on_goods / CENTS
