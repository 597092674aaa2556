"""The valuation's inputs for a seat's position: numbers that suit any map.

Some come from the forecast, and most from a sketch of the seat's next turns, which books a disc
for each good aboard and then the best jobs for each vehicle. Money is in units of a delivery's
income, so that the numbers suit any income table too. After any change here, fit the weights again.
"""

from haulage.bots.logistico.kernel.compiling import compiled, inlined, merged
from haulage.bots.logistico.kernel.forecast import foresee
from haulage.bots.logistico.kernel.inputs import note, note_money
from haulage.bots.logistico.kernel.layout import (
    BOAT,
    BONUS,
    DELIVERY,
    FAR,
    NONE,
    PLANE,
    SHOWN,
    TRUCK,
    USUAL_TURN,
    VEHICLES,
    Board,
    Booking,
    Features,
    Job,
    Position,
    Survey,
)
from haulage.bots.logistico.kernel.prizes import disc_left, job_left
from haulage.bots.logistico.kernel.rules import (
    count_of,
    first_colour,
    first_seat,
    goods_aboard,
    one_good,
)
from haulage.bots.logistico.kernel.survey import NEVER, direct_worth, relay_worth, waits
from haulage.bots.logistico.kernel.territory import note_territory

SKETCHED_JOBS = 2
VEHICLE_FEATURES = 5 + 2 * SKETCHED_JOBS
OUT_OF_REACH = 0.1  # a nearness


@inlined
def _book(features: Features, holder: int, deliverer: int, source: int, target: int) -> Booking:
    booking = features.bookings[features.booking_count]
    booking.holder, booking.deliverer = holder, deliverer
    booking.source, booking.target = source, target
    features.booking_count += 1
    features.booked_disc[target] = features.number
    if source != NONE:
        features.booked_good[source] = features.number
    return booking


@inlined
def _is_booked(features: Features, job: Job) -> bool:
    return features.number in (features.booked_disc[job.target], features.booked_good[job.source])


@compiled
def _note_table(board: Board, position: Position, survey: Survey, features: Features) -> None:
    """Note how far the game has got, its prices, and how the rivals stand."""
    rivals, round = position.seats - 1, min(position.this_round + 1, board.last_round)
    spare_discs = max(0, position.discs - board.last_round_discs)
    rounds_left = min(spare_discs / (1.5 * position.seats), board.last_round - round)
    note(features, 1.0)
    note(features, 0.0 if position.final else rounds_left / 3)
    note(features, 0.0 if position.final else max(0.0, 1 - rounds_left))
    note(features, not position.final and rounds_left <= 0)
    note(features, position.final)
    note(features, (survey.seat - first_seat(board, position)) % position.seats / rivals)
    note(features, 1 / rivals)
    note_money(features, board.fares[1, USUAL_TURN])
    note_money(features, board.storage)
    note_money(features, board.income[round, BONUS] - board.income[round, DELIVERY])
    note_money(
        features, board.income[round, DELIVERY] - board.income[position.this_round, DELIVERY]
    )
    note(features, min(spare_discs, 4) / 4)
    note(features, position.discs / (8 * position.seats))
    cards, goods = 0, 0
    for seat in range(position.seats):
        if seat != survey.seat:
            cards, goods = cards + position.card_count[seat], goods + goods_aboard(position, seat)
    note(features, cards / (3 * rivals))
    note(features, goods / rivals)
    note(
        features, position.money[survey.seat] < board.storage * goods_aboard(position, survey.seat)
    )


@compiled
def _note_forecast(board: Board, position: Position, survey: Survey, features: Features) -> None:
    """Note what each own vehicle and the rivals will make, and how near that brings the end."""
    rivals = position.seats - 1
    now = later = boats_now = boats_later = discs_now = discs_later = spoilt = held = 0.0
    own_now = own_later = 0.0
    for index in range(VEHICLES * position.seats):
        tour_list = survey.forecast.tour_lists[index]
        takings = tour_list.takings
        if tour_list.seat == survey.seat:
            note_money(features, takings.profit)
            note_money(features, tour_list.tours[0].profit if tour_list.count else 0)
            note(features, takings.actions / USUAL_TURN)
            note(features, takings.deliveries)
            note(features, takings.held)
            note(features, takings.cards)
            note(features, takings.idle)
            note(features, tour_list.count / 8)
            own_now += takings.deliveries * (1 - tour_list.wait)
            own_later += takings.deliveries * tour_list.wait
            continue
        spoilt += takings.cards
        held += takings.held
        if tour_list.wait:
            later += takings.profit
            boats_later += takings.profit * (tour_list.vehicle == BOAT)
            discs_later += takings.deliveries
        else:
            now += takings.profit
            boats_now += takings.profit * (tour_list.vehicle == BOAT)
            discs_now += takings.deliveries
    note_money(features, now / rivals)
    note_money(features, later / rivals)
    note_money(features, (boats_now + boats_later) / rivals)
    note(features, discs_now / rivals)
    note(features, discs_later / rivals)
    note(features, spoilt)
    note(features, held / rivals)
    spare = position.discs - board.last_round_discs - discs_now
    note(features, min(max(spare / 2, -1.0), 1.0))
    note(features, min(max(spare - own_now - 0.5, -1.0), 1.0))
    note(features, min(max((spare - own_now - own_later - discs_later) / 4, -1.0), 2.0))


@compiled
def _book_good(
    board: Board, position: Position, survey: Survey, features: Features, holder: int, colour: int
) -> None:
    """The free disc and the vehicle that make the most of a good aboard, if any does."""
    stop, chosen, deliverer = position.places[survey.seat, holder], NONE, holder
    best, fallback, safety = 0.0, 0.0, 0.0
    for disc in range(survey.wanted_count[colour]):
        target = survey.wanted[colour, disc]
        if position.demands[target] == NONE or features.booked_disc[target] == features.number:
            continue
        before = best
        for vehicle in range(VEHICLES):
            if vehicle == holder:
                worth = direct_worth(board, position, survey, holder, stop, target)
            elif position.places[survey.seat, vehicle] != NONE:
                worth = relay_worth(board, position, survey, holder, stop, vehicle, target)
            else:
                continue
            left = disc_left(survey.forecast, vehicle, target)
            worth = (worth - survey.stranded) * left
            if worth > best:
                best, chosen, deliverer, safety = worth, target, vehicle, left
            elif chosen != target:
                fallback = max(fallback, worth)
        if chosen == target:
            fallback = max(fallback, before)
    if chosen != NONE:
        booking = _book(features, holder, deliverer, NONE, chosen)
        booking.worth, booking.fallback = best, (1 - safety) * fallback


@compiled
def _note_cargo(position: Position, survey: Survey, features: Features, vehicle: int) -> None:
    aboard, booked = position.aboard[survey.seat, vehicle], 0
    own, relayed, fallback = 0.0, 0.0, 0.0
    for index in range(features.cargo_bookings):
        booking = features.bookings[index]
        if booking.holder == vehicle:
            booked, fallback = booked + 1, fallback + booking.fallback
            own += booking.worth * (booking.deliverer == vehicle)
            relayed += booking.worth * (booking.deliverer != vehicle)
    note(features, aboard / 2)
    note(features, aboard - booked)
    note_money(features, own)
    note_money(features, relayed)
    note_money(features, fallback)


@compiled
def _note_tour(
    board: Board, position: Position, survey: Survey, features: Features, vehicle: int
) -> tuple[int, int]:
    """Make the deliveries booked for a vehicle, nearest first. Gives the last stop and actions."""
    stop, spent, takings = position.places[survey.seat, vehicle], 0, 0.0
    while True:
        chosen, nearest = NONE, FAR
        for index in range(features.cargo_bookings):
            booking = features.bookings[index]
            gap = board.gap[vehicle, stop, booking.target]
            if booking.deliverer == vehicle and gap < nearest:
                chosen, nearest = index, gap
        if chosen == NONE:
            break
        target, features.bookings[chosen].deliverer = features.bookings[chosen].target, NONE
        further = min(spent + nearest + board.unload, FAR)
        pay = survey.pay[waits(survey, vehicle), position.cards[survey.seat, target]]
        profit = pay - board.fares[1, further] + board.fares[1, spent]
        if profit > 0:
            takings += profit * disc_left(survey.forecast, vehicle, target)
            stop, spent = board.berth[vehicle, stop, target], further
    note_money(features, takings)
    note(features, spent / USUAL_TURN)
    return stop, spent


@compiled
def _best_job(
    board: Board, survey: Survey, features: Features, vehicle: int, stop: int
) -> tuple[int, float]:
    """The free job with the best likely profit from a stop, and that profit."""
    wait, chosen, best = waits(survey, vehicle), NONE, 0.0
    for index in range(survey.job_count[vehicle]):
        job = survey.jobs[vehicle, index]
        actions = board.distance[vehicle, stop, job.stop] + job.actions
        profit = survey.pay[wait, job.card] - board.fares[1, actions]
        profit *= job_left(survey.forecast, vehicle, job)
        if profit > best and not _is_booked(features, job):
            chosen, best = index, profit
    return chosen, best


@compiled
def _note_jobs(
    board: Board,
    position: Position,
    survey: Survey,
    features: Features,
    vehicle: int,
    stop: int,
    spent: int,
) -> None:
    """Book jobs one after another. Each is noted as a turn of its own, and as part of one turn."""
    exhausted = False
    for _ in range(SKETCHED_JOBS):
        chosen, profit, same_turn = NONE, 0.0, 0.0
        if not exhausted:
            chosen, profit = _best_job(board, survey, features, vehicle, stop)
        exhausted = chosen == NONE
        if not exhausted:
            job = survey.jobs[vehicle, chosen]
            _book(features, vehicle, vehicle, job.source, job.target)
            further = min(spent + board.distance[vehicle, stop, job.stop] + job.actions, FAR)
            fare = board.fares[1, further] - board.fares[1, spent]
            same_turn = max(0.0, survey.pay[waits(survey, vehicle), job.card] - fare)
            same_turn *= job_left(survey.forecast, vehicle, job)
            stop, spent = board.berth[vehicle, job.stop, job.target], further
        note_money(features, profit)
        note_money(features, same_turn)


@compiled
def _note_vehicle(
    board: Board, position: Position, survey: Survey, features: Features, vehicle: int
) -> None:
    """Note a vehicle's deliveries and next jobs, and how near it is to the other two."""
    place = position.places[survey.seat, vehicle]
    if place == NONE:
        for _ in range(VEHICLE_FEATURES):
            note(features, 0.0)
        return
    note(features, 1.0)
    stop, spent = _note_tour(board, position, survey, features, vehicle)
    _note_jobs(board, position, survey, features, vehicle, stop, spent)
    for turn in range(1, VEHICLES):
        there = position.places[survey.seat, (vehicle + turn) % VEHICLES]
        note(features, 0.0 if there == NONE else 2 / (2 + board.gap[vehicle, place, there]))


@inlined
def _nearness(board: Board, position: Position, seat: int, vehicle: int, place: int) -> float:
    """A vehicle's nearness to a place: from 1 if it touches it, down to 0 if it is sold."""
    stop = position.places[seat, vehicle]
    return 0.0 if stop == NONE else 2 / (2 + board.gap[vehicle, stop, place])


@inlined
def _least_gap(board: Board, position: Position, survey: Survey, area: int) -> int:
    """The least gap to a place among the vehicles that will move again."""
    gap = FAR
    for vehicle in range(VEHICLES):
        stop = position.places[survey.seat, vehicle]
        if stop != NONE and survey.pay[waits(survey, vehicle), 0] > NEVER:
            gap = min(gap, board.gap[vehicle, stop, area])
    return gap


@compiled
def _note_waiting_cards(
    board: Board, position: Position, survey: Survey, features: Features
) -> None:
    """Note the cards whose areas still have a disc."""
    seat, round = survey.seat, position.this_round
    cargo = position.cargo[seat, BOAT] | position.cargo[seat, PLANE] | position.cargo[seat, TRUCK]
    count = booked = carried = inland = 0
    safe = at_risk = near = by_boat = by_plane = by_truck = 0.0
    for index in range(survey.hand_count):
        area = survey.hand[index]
        if position.cards[seat, area] and position.demands[area] != NONE:
            gap = _least_gap(board, position, survey, area)
            left = disc_left(survey.forecast, (survey.moved - 1) % VEHICLES, area)
            afloat = _nearness(board, position, seat, BOAT, area)
            count += 1
            booked += features.booked_disc[area] == features.number
            carried += count_of(cargo, position.demands[area]) > 0
            inland += afloat < OUT_OF_REACH
            safe += left
            at_risk += (1 - left) / (1 + gap)
            near += 2 / (2 + gap)
            by_boat += afloat
            by_plane += _nearness(board, position, seat, PLANE, area)
            by_truck += _nearness(board, position, seat, TRUCK, area)
    note_money(features, safe * (board.income[round, BONUS] - board.income[round, DELIVERY]))
    note(features, count / 2)
    note(features, booked)
    note(features, carried)
    note(features, inland)
    note(features, safe / 2)
    note(features, at_risk)
    note(features, near)
    note(features, by_boat)
    note(features, by_plane)
    note(features, by_truck)


@compiled
def _note_spoilt_cards(
    board: Board, position: Position, survey: Survey, features: Features
) -> None:
    """Note the cards that can only be shown."""
    seat, pay = survey.seat, board.income[position.this_round, SHOWN]
    count = coastal = 0
    showing = near = by_boat = by_truck = 0.0
    for index in range(survey.hand_count):
        area = survey.hand[index]
        if position.cards[seat, area] and position.demands[area] == NONE:
            gap = _least_gap(board, position, survey, area)
            afloat = _nearness(board, position, seat, BOAT, area)
            count += 1
            coastal += afloat > OUT_OF_REACH
            showing += max(0.0, pay - board.fares[1, gap])
            near += 1 / (1 + gap)
            by_boat += afloat
            by_truck += _nearness(board, position, seat, TRUCK, area)
    note_money(features, showing)
    note(features, count)
    note(features, coastal)
    note(features, near)
    note(features, by_boat)
    note(features, by_truck)


@merged
def describe(board: Board, position: Position, survey: Survey, features: Features) -> None:
    features.count = features.booking_count = 0
    features.number += 1
    features.unit = max(1, board.income[min(position.this_round + 1, board.last_round), DELIVERY])
    features.per_logi = 1 / features.unit
    foresee(board, position, survey)
    _note_table(board, position, survey, features)
    _note_forecast(board, position, survey, features)
    for vehicle in range(VEHICLES):
        heap = position.cargo[survey.seat, vehicle]
        while heap:
            colour = first_colour(heap)
            heap -= one_good(colour)
            _book_good(board, position, survey, features, vehicle, colour)
    features.cargo_bookings = features.booking_count
    for vehicle in range(VEHICLES):
        _note_cargo(position, survey, features, vehicle)
    for turn in range(VEHICLES):  # Whichever moves first has the first pick of the jobs.
        _note_vehicle(board, position, survey, features, (survey.moved + turn) % VEHICLES)
    _note_waiting_cards(board, position, survey, features)
    _note_spoilt_cards(board, position, survey, features)
    note_territory(board, position, survey, features)
