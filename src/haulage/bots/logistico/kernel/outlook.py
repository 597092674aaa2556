"""What the network is told of a seat's position: a few dozen numbers that suit any map.

Money is in units of a delivery's income, so that they suit any income table too. The network is
fitted to these features in this order: after any change here, fit it again.
"""

from haulage.bots.logistico.kernel.compiling import compiled, inlined
from haulage.bots.logistico.kernel.layout import (
    BONUS,
    DELIVERY,
    FAR,
    NONE,
    SHOWN,
    VEHICLES,
    Board,
    Outlook,
    Position,
    Survey,
)
from haulage.bots.logistico.kernel.rules import (
    count_of,
    first_colour,
    first_seat,
    goods_aboard,
    one_good,
    without_colour,
)
from haulage.bots.logistico.kernel.survey import NEVER, direct_worth, is_open, relay_worth, waits

VEHICLE_FEATURES = 12
LARGEST_FEATURE = 4.0  # Strange rules must not take the network far from what it was fitted on.
USUAL_TURN = 4  # actions
CLAIMED_SHARE = 0.4  # of a job's profit, when choosing between jobs, if a rival is after it


@inlined
def _note(outlook: Outlook, feature: float) -> None:
    outlook.features[outlook.count] = min(max(feature, -LARGEST_FEATURE), LARGEST_FEATURE)
    outlook.count += 1


@inlined
def _note_money(outlook: Outlook, logi: float) -> None:
    _note(outlook, logi / outlook.unit)


@inlined
def _book(outlook: Outlook, vehicle: int, source: int, target: int) -> None:
    booking = outlook.bookings[outlook.booking_count]
    booking.vehicle, booking.source, booking.target = vehicle, source, target
    outlook.booking_count += 1
    outlook.booked_disc[target] = outlook.number
    if source != NONE:
        outlook.booked_good[source] = outlook.number


@compiled
def _claim(board: Board, position: Position, survey: Survey, seat: int, vehicle: int) -> None:
    """Guess a rival vehicle's next delivery, as if its owner had no cards."""
    claim, stop = survey.claims[survey.claim_count], position.places[seat, vehicle]
    shortest, heap = FAR, position.cargo[seat, vehicle]
    while heap:
        colour = first_colour(heap)
        heap = without_colour(heap, colour)
        for disc in range(survey.wanted_count[colour]):
            target = survey.wanted[colour, disc]
            actions = board.gap[vehicle, stop, target] + board.unload
            if actions < shortest:
                shortest, claim.source, claim.colour, claim.target = actions, NONE, colour, target
    for index in range(survey.job_count[vehicle]):
        job = survey.jobs[vehicle, index]
        actions = board.distance[vehicle, stop, job.stop] + job.actions
        if actions < shortest:
            shortest = actions
            claim.source, claim.colour, claim.target = job.source, job.colour, job.target
    claim.profit = max(survey.pay[0, 0], survey.pay[1, 0]) - board.fares[1, shortest]
    if claim.profit > 0 and shortest < FAR:
        survey.claim_count += 1
        survey.claimed_disc[claim.target] = survey.number
        if claim.source != NONE:
            survey.claimed_good[claim.source] = survey.number


@compiled
def list_claims(board: Board, position: Position, survey: Survey) -> None:
    survey.claim_count = 0
    for seat in range(position.seats):
        for vehicle in range(VEHICLES):
            if seat != survey.seat and position.places[seat, vehicle] != NONE:
                _claim(board, position, survey, seat, vehicle)


@compiled
def _note_table(board: Board, position: Position, survey: Survey, outlook: Outlook) -> None:
    """How far the game has got, its prices, and how the rivals stand."""
    rivals, round = position.seats - 1, min(position.this_round + 1, board.last_round)
    spare_discs = max(0, position.discs - board.last_round_discs)
    rounds_left = min(spare_discs / (1.5 * position.seats), board.last_round - round)
    _note(outlook, 1.0)
    _note(outlook, 0.0 if position.final else rounds_left / 3)
    _note(outlook, 0.0 if position.final else max(0.0, 1 - rounds_left))
    _note(outlook, position.final)
    _note(outlook, (survey.seat - first_seat(board, position)) % position.seats / rivals)
    _note(outlook, 1 / rivals)
    _note_money(outlook, board.fares[1, USUAL_TURN])
    _note_money(outlook, board.storage)
    _note_money(outlook, board.income[round, BONUS] - board.income[round, DELIVERY])
    bill = board.storage * goods_aboard(position, survey.seat)
    _note(outlook, position.money[survey.seat] < bill)
    cards, claimed = -position.card_count[survey.seat], 0.0
    for seat in range(position.seats):
        cards += position.card_count[seat]
    for index in range(survey.claim_count):
        claim = survey.claims[index]
        has_good = claim.source == NONE or count_of(position.goods[claim.source], claim.colour) > 0
        if has_good and position.demands[claim.target] != NONE:
            claimed += claim.profit
    _note(outlook, cards / (3 * rivals))
    _note_money(outlook, claimed / rivals)


@compiled
def _best_disc(
    board: Board, position: Position, survey: Survey, outlook: Outlook, vehicle: int, colour: int
) -> tuple[int, float]:
    """The free disc where a good aboard is worth most, by any vehicle, and that worth."""
    stop, chosen, best = position.places[survey.seat, vehicle], NONE, NEVER
    for disc in range(survey.wanted_count[colour]):
        target = survey.wanted[colour, disc]
        if position.demands[target] == NONE or outlook.booked_disc[target] == outlook.number:
            continue
        worth = direct_worth(board, position, survey, vehicle, stop, target)
        for partner in range(VEHICLES):
            if partner != vehicle and position.places[survey.seat, partner] != NONE:
                relayed = relay_worth(board, position, survey, vehicle, stop, partner, target)
                worth = max(worth, relayed)
        if worth > best:
            chosen, best = target, worth
    return chosen, best


@compiled
def _note_cargo(
    board: Board, position: Position, survey: Survey, outlook: Outlook, vehicle: int
) -> tuple[int, int]:
    """Book a disc for each good. Gives where the vehicle's own deliveries end, and the actions."""
    start = stop = position.places[survey.seat, vehicle]
    heap, wait = position.cargo[survey.seat, vehicle], waits(survey, vehicle)
    actions, stranded = 0, 0
    total, contested, takings = 0.0, 0.0, 0.0
    while heap:
        colour = first_colour(heap)
        heap -= one_good(colour)
        target, worth = _best_disc(board, position, survey, outlook, vehicle, colour)
        if worth <= survey.stranded:
            stranded += 1
            continue
        _book(outlook, vehicle, NONE, target)
        total += worth - survey.stranded
        contested += (worth - survey.stranded) * (survey.claimed_disc[target] == survey.number)
        further = min(actions + board.gap[vehicle, stop, target] + board.unload, FAR)
        pay = survey.pay[wait, position.cards[survey.seat, target]]
        profit = pay - board.fares[1, further] + board.fares[1, actions]
        if profit > 0 and direct_worth(board, position, survey, vehicle, start, target) >= worth:
            takings, actions, stop = takings + profit, further, board.berth[vehicle, stop, target]
    _note(outlook, position.aboard[survey.seat, vehicle])
    _note(outlook, stranded)
    _note_money(outlook, total)
    _note_money(outlook, contested)
    _note_money(outlook, takings)
    return stop, actions


@compiled
def _note_job(
    board: Board,
    position: Position,
    survey: Survey,
    outlook: Outlook,
    vehicle: int,
    stop: int,
    spent: int,
) -> tuple[int, int]:
    """Book the best free job from a stop. Gives where it ends, and the actions by then."""
    wait, chosen, best = waits(survey, vehicle), NONE, 0.0
    for index in range(survey.job_count[vehicle]):
        job = survey.jobs[vehicle, index]
        actions = board.distance[vehicle, stop, job.stop] + job.actions
        profit = survey.pay[wait, job.card] - board.fares[1, actions]
        if profit <= best or not is_open(position, job):
            continue
        if outlook.number in (outlook.booked_disc[job.target], outlook.booked_good[job.source]):
            continue
        if survey.number in (survey.claimed_disc[job.target], survey.claimed_good[job.source]):
            profit *= CLAIMED_SHARE
        if profit > best:
            chosen, best = index, profit
    same_turn = 0.0
    if chosen != NONE:
        job = survey.jobs[vehicle, chosen]
        _book(outlook, vehicle, job.source, job.target)
        further = min(spent + board.distance[vehicle, stop, job.stop] + job.actions, FAR)
        same_turn = survey.pay[wait, job.card] - board.fares[1, further] + board.fares[1, spent]
        stop, spent = board.berth[vehicle, job.stop, job.target], further
    _note_money(outlook, best)
    _note_money(outlook, max(same_turn, 0.0))
    return stop, spent


@inlined
def _closeness(board: Board, position: Position, seat: int, vehicle: int, other: int) -> float:
    there = position.places[seat, other]
    if there == NONE:
        return 0.0
    return 1 / (1 + board.gap[vehicle, position.places[seat, vehicle], there])


@compiled
def _note_vehicle(
    board: Board, position: Position, survey: Survey, outlook: Outlook, vehicle: int
) -> None:
    """Sketch its future: deliver the cargo, then do the best job, and then the next."""
    if position.places[survey.seat, vehicle] == NONE:
        for _ in range(VEHICLE_FEATURES):
            _note(outlook, 0.0)
        return
    _note(outlook, 1.0)
    stop, spent = _note_cargo(board, position, survey, outlook, vehicle)
    for turn in range(1, VEHICLES):
        stop, spent = _note_job(board, position, survey, outlook, vehicle, stop, spent)
        other = (vehicle + turn) % VEHICLES
        _note(outlook, _closeness(board, position, survey.seat, vehicle, other))


@compiled
def _note_cards(board: Board, position: Position, survey: Survey, outlook: Outlook) -> None:
    seat = survey.seat
    waiting, booked, contested, spent = 0, 0, 0, 0
    near_disc, near_gone, showing = 0.0, 0.0, 0.0
    for index in range(survey.hand_count):
        area = survey.hand[index]
        if not position.cards[seat, area]:
            continue
        gap = FAR
        for vehicle in range(VEHICLES):
            stop = position.places[seat, vehicle]
            if stop != NONE and survey.pay[waits(survey, vehicle), 0] > NEVER:
                gap = min(gap, board.gap[vehicle, stop, area])
        if position.demands[area] == NONE:
            spent += 1
            near_gone += 1 / (1 + gap)
            showing += max(0.0, board.income[position.this_round, SHOWN] - board.fares[1, gap])
        else:
            waiting += 1
            near_disc += 2 / (2 + gap)
            booked += outlook.booked_disc[area] == outlook.number
            contested += survey.claimed_disc[area] == survey.number
    _note(outlook, waiting / 2)
    _note(outlook, booked)
    _note(outlook, contested)
    _note(outlook, near_disc)
    _note(outlook, spent)
    _note(outlook, near_gone)
    _note_money(outlook, showing)


@compiled
def describe(board: Board, position: Position, survey: Survey, outlook: Outlook) -> None:
    outlook.count = outlook.booking_count = 0
    outlook.number += 1
    outlook.unit = max(1, board.income[min(position.this_round + 1, board.last_round), DELIVERY])
    _note_table(board, position, survey, outlook)
    _note(outlook, not position.final and position.discs <= board.last_round_discs)
    for turn in range(VEHICLES):  # Whichever moves first has the first pick of the jobs.
        _note_vehicle(board, position, survey, outlook, (survey.moved + turn) % VEHICLES)
    _note_cards(board, position, survey, outlook)
