"""What every vehicle will probably do in its next turn, played out in 64 worlds at once.

A set of worlds is one integer, with a bit for each. Every prize has the set in which it is still
there. In the order of turns, each vehicle makes in each world the best tour on its list that is
still possible, except that a rival passes some over. So a forecast allows for second choices and
for knock-on effects, and all of a turn's endings are compared on the same luck.
"""

from haulage.bots.logistico.kernel.beams import scrambled
from haulage.bots.logistico.kernel.compiling import compiled, count_bits, inlined, merged
from haulage.bots.logistico.kernel.layout import (
    ACTIONS,
    DELIVERED,
    EVERY_WORLD,
    HELD,
    NEAR,
    NONE,
    ON_CARDS,
    PRIZES,
    VEHICLES,
    WERE_HELD,
    WORLDS,
    Board,
    Forecast,
    Position,
    Style,
    Survey,
    Takings,
    TourList,
)
from haulage.bots.logistico.kernel.prizes import chance, disc_prize, good_prize
from haulage.bots.logistico.kernel.rules import first_seat
from haulage.bots.logistico.kernel.survey import list_jobs
from haulage.bots.logistico.kernel.tours import write_tour_list


@inlined
def _note_interest(board: Board, survey: Survey) -> None:
    """Note what the rival's vehicle that was listed last is near to, and could deliver."""
    listing = survey.listing
    for area in range(board.areas if listing.start != NONE else 0):
        survey.crowding[area] += max(0, NEAR - board.gap[listing.vehicle, listing.start, area])
    for index in range(listing.count):
        leg = listing.legs[index]
        survey.sought[leg.good] += leg.profit
        survey.sought[leg.disc] += leg.profit


@merged
def survey_table(board: Board, position: Position, style: Style, survey: Survey) -> None:
    """List all jobs, put every vehicle's next turn in order, and write the rivals' tour lists."""
    for vehicle in range(VEHICLES):
        list_jobs(board, position, style, survey, vehicle)
    for area in range(board.areas):
        survey.crowding[area] = survey.sought[disc_prize(area)] = survey.sought[
            good_prize(area)
        ] = 0
    seats, first = position.seats, first_seat(board, position)
    start = (survey.moved - 1) * seats + (survey.seat - first) % seats + 1 if survey.moved else 0
    for index in range(VEHICLES * seats):
        turn, tour_list = start + index, survey.forecast.tour_lists[index]
        tour_list.seat, tour_list.vehicle = (first + turn) % seats, turn // seats % VEHICLES
        tour_list.wait, tour_list.key = turn // (VEHICLES * seats), 0
        if tour_list.seat != survey.seat:
            write_tour_list(board, position, survey, tour_list)
            _note_interest(board, survey)


@merged
def _renew_tour_list(board: Board, position: Position, survey: Survey, tour_list: TourList) -> None:
    """List an own vehicle's tours, unless the last ending left it the same choice."""
    key = position.card_count[tour_list.seat]
    for holder in range(VEHICLES):
        heap = position.cargo[tour_list.seat, holder]
        key = scrambled(
            scrambled(key + heap) + position.places[tour_list.seat, holder] * (heap != 0)
        )
    if key != tour_list.key or tour_list.vehicle == position.vehicle:
        tour_list.key = key
        write_tour_list(board, position, survey, tour_list)


@inlined
def _set_out(board: Board, position: Position, forecast: Forecast) -> None:
    for area in range(board.areas):
        forecast.there[disc_prize(area)] = EVERY_WORLD * (position.demands[area] != NONE)
        forecast.there[good_prize(area)] = EVERY_WORLD * (position.goods[area] != 0)
    for prize in range(2 * board.areas):
        forecast.ours[prize] = 0
    for prize in range(HELD, PRIZES):
        forecast.there[prize] = EVERY_WORLD


@inlined
def _mean(counts: int, first_bit: int) -> float:
    return (counts >> first_bit & 0xFFFF) / WORLDS


@inlined
def _take_turn(forecast: Forecast, tour_list: TourList, takings: Takings) -> None:
    idle, there = EVERY_WORLD, forecast.there
    profit = counts = 0
    for index in range(tour_list.count):
        tour = tour_list.tours[index]
        worlds = idle & tour.willing & there[tour.good] & there[tour.disc]
        worlds &= there[tour.other_good] & there[tour.other_disc]
        idle &= ~worlds
        tour.worlds, count = worlds, count_bits(worlds)
        profit += count * tour.profit
        counts += count * tour.counts
    for index in range(tour_list.count):
        tour = tour_list.tours[index]
        there[tour.good] &= ~tour.worlds
        there[tour.disc] &= ~tour.worlds
        there[tour.other_good] &= ~tour.worlds
        there[tour.other_disc] &= ~tour.worlds
    takings.profit, takings.idle = profit / WORLDS, chance(idle)
    takings.actions, takings.deliveries = _mean(counts, ACTIONS), _mean(counts, DELIVERED)
    takings.held, takings.cards = _mean(counts, WERE_HELD), _mean(counts, ON_CARDS)


@compiled
def foresee(board: Board, position: Position, survey: Survey) -> None:
    """Play the forecast, and leave each tour list's takings in it."""
    forecast = survey.forecast
    _set_out(board, position, forecast)
    for index in range(VEHICLES * position.seats):
        tour_list = forecast.tour_lists[index]
        own, vehicle = tour_list.seat == survey.seat, tour_list.vehicle
        if own:
            _renew_tour_list(board, position, survey, tour_list)
            for prize in range(2 * board.areas):
                forecast.left[vehicle, prize] = forecast.there[prize] | forecast.ours[prize]
        _take_turn(forecast, tour_list, tour_list.takings)
        if own:
            for prize in range(2 * board.areas):
                forecast.ours[prize] = forecast.left[vehicle, prize] & ~forecast.there[prize]
