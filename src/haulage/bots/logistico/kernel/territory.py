"""The valuation's inputs that look past the forecast: what will be left, and who is near it."""

from haulage.bots.logistico.kernel.compiling import compiled, inlined
from haulage.bots.logistico.kernel.inputs import note, note_money
from haulage.bots.logistico.kernel.layout import (
    BOAT,
    COLOURS,
    NEAR,
    NONE,
    TRUCK,
    VEHICLES,
    Board,
    Features,
    Position,
    Survey,
)
from haulage.bots.logistico.kernel.prizes import (
    chance,
    disc_left,
    disc_prize,
    good_left,
    good_prize,
)
from haulage.bots.logistico.kernel.rules import first_colour, goods_aboard
from haulage.bots.logistico.kernel.survey import waits

RELAY_RANGE = 2  # actions: how far a vehicle goes out for a good that another will deliver


@inlined
def _note_rivals_ground(
    board: Board, position: Position, survey: Survey, features: Features
) -> None:
    """Note how much is left near the rivals, and how much of what they could deliver next."""
    near_discs = near_goods = sought_discs = sought_goods = 0
    for area in range(board.areas):
        has_disc, has_good = position.demands[area] != NONE, position.goods[area] != 0
        near_discs += has_disc * survey.crowding[area]
        near_goods += has_good * survey.crowding[area]
        sought_discs += has_disc * survey.sought[disc_prize(area)]
        sought_goods += has_good * survey.sought[good_prize(area)]
    share = 1 / (position.seats - 1)
    note(features, near_discs * share / 32)
    note(features, near_goods * share / 32)
    note_money(features, sought_discs * share / 8)
    note_money(features, sought_goods * share / 8)


@inlined
def _note_own_ground(board: Board, position: Position, survey: Survey, features: Features) -> None:
    for vehicle in range(VEHICLES):
        stop, discs, goods = position.places[survey.seat, vehicle], 0, 0
        for area in range(board.areas if stop != NONE else 0):
            nearness = max(0, NEAR - board.gap[vehicle, stop, area])
            discs += nearness * nearness * (position.demands[area] != NONE)
            goods += nearness * nearness * (position.goods[area] != 0)
        note(features, discs / 96)
        note(features, goods / 96)
    for vehicle in (BOAT, TRUCK):
        stop, neighbours = position.places[survey.seat, vehicle], 0
        for seat in range(position.seats if stop != NONE else 0):
            there = position.places[seat, vehicle]
            if seat != survey.seat and there != NONE:
                neighbours += max(0, 3 - board.distance[vehicle, stop, there])
        note(features, neighbours / 2)


@inlined
def _note_contest(survey: Survey, features: Features) -> None:
    """Note how much the rivals want what the sketch has booked, and what becomes of the cargo."""
    forecast = survey.forecast
    crowded = sought = 0
    waiting = delivered = 0.0
    for index in range(features.cargo_bookings):
        booking = features.bookings[index]
        disc = disc_prize(booking.target)
        crowded, sought = crowded + survey.crowding[booking.target], sought + survey.sought[disc]
        waiting += booking.worth * chance(forecast.there[disc])
        delivered += booking.worth * chance(forecast.ours[disc])
    note(features, crowded / 16)
    note_money(features, sought / 4)
    note_money(features, waiting)
    note_money(features, delivered)
    crowded_discs = crowded_goods = sought_discs = sought_goods = 0
    for index in range(features.cargo_bookings, features.booking_count):
        booking = features.bookings[index]
        crowded_discs += survey.crowding[booking.target]
        crowded_goods += survey.crowding[booking.source]
        sought_discs += survey.sought[disc_prize(booking.target)]
        sought_goods += survey.sought[good_prize(booking.source)]
    note(features, crowded_discs / 32)
    note(features, crowded_goods / 32)
    note_money(features, sought_discs / 8)
    note_money(features, sought_goods / 8)


@inlined
def _note_cards_fate(position: Position, survey: Survey, features: Features) -> None:
    crowded = sought = 0
    waiting = delivered = 0.0
    for index in range(survey.hand_count):
        area = survey.hand[index]
        if position.cards[survey.seat, area] and position.demands[area] != NONE:
            disc = disc_prize(area)
            crowded, sought = crowded + survey.crowding[area], sought + survey.sought[disc]
            waiting += chance(survey.forecast.there[disc])
            delivered += chance(survey.forecast.ours[disc])
    note(features, crowded / 16)
    note_money(features, sought / 4)
    note(features, waiting / 2)
    note(features, delivered)


@inlined
def _note_last_round(board: Board, position: Position, survey: Survey, features: Features) -> None:
    """Note the rough chance that the next round is the last, times what would then be cut short."""
    spare = position.discs - board.last_round_discs + 0.0
    own = rivals = 0.0
    for index in range(VEHICLES * position.seats):
        tour_list = survey.forecast.tour_lists[index]
        profit, is_own = tour_list.takings.profit * tour_list.wait, tour_list.seat == survey.seat
        spare -= tour_list.takings.deliveries * (1 - tour_list.wait)
        own, rivals = own + profit * is_own, rivals + profit * (not is_own)
    ends = 0.0 if position.final else min(max(0.6 - spare / 3, 0.0), 1.0)
    note(features, ends)
    note_money(features, ends * own)
    note_money(features, ends * rivals / (position.seats - 1))
    note(features, ends * position.card_count[survey.seat] / 2)
    note(features, ends * goods_aboard(position, survey.seat) / 2)


@inlined
def _note_later_jobs(board: Board, position: Position, survey: Survey, features: Features) -> None:
    """Note the jobs that will be left for each vehicle's turn after next, from half as far."""
    there = survey.forecast.there
    for vehicle in range(VEHICLES):
        stop, wait = position.places[survey.seat, vehicle], waits(survey, vehicle) + 1
        squares = 0.0
        for index in range(survey.job_count[vehicle] if stop != NONE else 0):
            job = survey.jobs[vehicle, index]
            actions = (board.distance[vehicle, stop, job.stop] >> 1) + job.actions
            profit = max(0.0, survey.pay[wait, job.card] - board.fares[1, actions])
            left = chance(there[disc_prize(job.target)] & there[good_prize(job.source)])
            squares += profit * profit * left
        note_money(features, squares**0.5)


@inlined
def _price_colours(
    board: Board, position: Position, survey: Survey, features: Features, vehicle: int
) -> None:
    """What a vehicle would make of a good of each colour, if it were handed one."""
    stop, wait = position.places[survey.seat, vehicle], waits(survey, vehicle)
    squares = 0.0
    for colour in range(COLOURS):
        best = 0.0
        for disc in range(survey.wanted_count[colour] if stop != NONE else 0):
            target = survey.wanted[colour, disc]
            fare = board.fares[1, board.gap[vehicle, stop, target] + board.unload]
            profit = survey.pay[wait, position.cards[survey.seat, target]] - fare
            is_free = features.booked_disc[target] != features.number
            best = max(best, profit * disc_left(survey.forecast, vehicle, target) * is_free)
        features.if_handed[colour] = best
        squares += best * best
    note_money(features, squares**0.5 / 2)


@inlined
def _note_relays(board: Board, position: Position, survey: Survey, features: Features) -> None:
    """Note the best good that each other vehicle could bring to the one that moved last."""
    last = (survey.moved - 1) % VEHICLES
    _price_colours(board, position, survey, features, last)
    meeting = position.places[survey.seat, last]
    for turn in range(1, VEHICLES):
        carrier = (last + turn) % VEHICLES
        start, best = position.places[survey.seat, carrier], 0.0
        in_range = start != NONE and meeting != NONE and board.gap[carrier, start, meeting] < NEAR
        for rank in range(board.stop_count[carrier] if in_range else 0):
            stop = board.nearest[carrier, start, rank]
            if board.distance[carrier, start, stop] > RELAY_RANGE:
                break
            way = board.distance[carrier, start, stop] + board.gap[carrier, stop, meeting]
            fare = board.fares[1, way + board.load]
            for side in range(board.reach_count[stop]):
                area = board.reach[stop, side]
                if position.goods[area]:
                    profit = features.if_handed[first_colour(position.goods[area])] - fare
                    best = max(best, profit * good_left(survey.forecast, carrier, area))
        note_money(features, best)


@compiled
def note_territory(board: Board, position: Position, survey: Survey, features: Features) -> None:
    _note_rivals_ground(board, position, survey, features)
    _note_own_ground(board, position, survey, features)
    _note_contest(survey, features)
    _note_cards_fate(position, survey, features)
    _note_last_round(board, position, survey, features)
    _note_later_jobs(board, position, survey, features)
    _note_relays(board, position, survey, features)
