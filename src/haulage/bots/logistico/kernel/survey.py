"""Rough prices for what a seat could do after this turn: its cargo's worth, and its next job."""

from haulage.bots.logistico.kernel.compiling import compiled, inlined
from haulage.bots.logistico.kernel.layout import (
    BONUS,
    COLOURS,
    DELIVERY,
    FAR,
    JOBS,
    NONE,
    VEHICLES,
    WAITS,
    Board,
    Job,
    Offer,
    Position,
    Style,
    Survey,
)
from haulage.bots.logistico.kernel.prizes import job_left
from haulage.bots.logistico.kernel.rules import count_of, first_colour, without_colour

NEVER = -1e12  # the worth of what cannot be done
STORAGE_BILLS = 1.5  # that a good with no buyer runs up before it is dropped


@inlined
def waits(survey: Survey, vehicle: int) -> int:
    """How many rounds end before the vehicle moves again."""
    return 1 if vehicle < survey.moved else 0


@compiled
def _note_pay(board: Board, position: Position, survey: Survey) -> None:
    last_round = board.last_round
    if position.final:
        last_round = position.this_round
    elif survey.plans and position.discs <= board.last_round_discs:
        last_round = position.this_round + 1
    for wait in range(WAITS):
        round = position.this_round + wait
        survey.pay[wait, 0] = board.income[round, DELIVERY] if round <= last_round else NEVER
        survey.pay[wait, 1] = board.income[round, BONUS] if round <= last_round else NEVER
    survey.stranded = -board.storage * (1.0 if position.final else STORAGE_BILLS)


@compiled
def begin_survey(
    board: Board, position: Position, style: Style, survey: Survey, seat: int, moved: int
) -> None:
    survey.number += 1
    survey.seat, survey.moved, survey.hand_count = seat, moved, 0
    survey.plans, survey.certainty, survey.caution = style.plans, style.certainty, style.caution
    _note_pay(board, position, survey)
    for colour in range(COLOURS):
        survey.wanted_count[colour] = 0
    for area in range(board.areas):
        colour = position.demands[area]
        if colour != NONE:
            survey.wanted[colour, survey.wanted_count[colour]] = area
            survey.wanted_count[colour] += 1
        if position.cards[seat, area]:
            survey.hand[survey.hand_count] = area
            survey.hand_count += 1


@compiled
def list_jobs(board: Board, position: Position, style: Style, survey: Survey, vehicle: int) -> None:
    wait = 0 if position.final else waits(survey, vehicle)
    least, handling = style.least_job * survey.pay[wait, 0], board.load + board.unload
    count = 0
    for index in range(board.stop_count[vehicle]):
        stop = board.stops[vehicle, index]
        for side in range(board.reach_count[stop]):
            source = board.reach[stop, side]
            heap = position.goods[source]
            while heap:
                colour = first_colour(heap)
                heap = without_colour(heap, colour)
                for disc in range(survey.wanted_count[colour]):
                    job, target = survey.jobs[vehicle, count], survey.wanted[colour, disc]
                    job.stop, job.source, job.colour, job.target = stop, source, colour, target
                    job.actions = board.gap[vehicle, stop, target] + handling
                    job.card = position.cards[survey.seat, target]
                    profit = survey.pay[wait, job.card] - board.fares[survey.plans, job.actions]
                    # Written first and counted after, since a branch here is hard to predict.
                    count += (profit > least) & (count < JOBS - 1)
    survey.job_count[vehicle] = count


@inlined
def is_open(position: Position, job: Job) -> bool:
    has_good = count_of(position.goods[job.source], job.colour) > 0
    return has_good & (position.demands[job.target] != NONE)


@inlined
def _job_profit(board: Board, survey: Survey, vehicle: int, stop: int, job: Job) -> float:
    actions = board.distance[vehicle, stop, job.stop] + job.actions
    risk = survey.caution * (1 - job_left(survey.forecast, vehicle, job))
    return (survey.pay[1, job.card] - board.fares[survey.plans, actions]) * (1 - risk)


@compiled
def best_job_profit(board: Board, position: Position, survey: Survey, stop: int) -> float:
    """What the vehicle that is due could make next round, if it ended this turn at a stop."""
    vehicle = position.vehicle
    if survey.best_job_survey[stop] == survey.number:
        job = survey.jobs[vehicle, survey.best_job[stop]]
        if is_open(position, job):
            return _job_profit(board, survey, vehicle, stop, job)
    best, best_of_all = 0.0, 0.0
    for index in range(survey.job_count[vehicle]):
        job = survey.jobs[vehicle, index]
        profit = _job_profit(board, survey, vehicle, stop, job)
        if profit > best:
            if profit > best_of_all:
                best_of_all = profit
                survey.best_job_survey[stop], survey.best_job[stop] = survey.number, index
            if is_open(position, job):
                best = profit
    return best


@inlined
def _takings(board: Board, survey: Survey, wait: int, card: int, fare: float) -> float:
    return survey.certainty * (survey.pay[wait, card] - fare) - board.storage * wait


@inlined
def direct_worth(
    board: Board, position: Position, survey: Survey, vehicle: int, stop: int, target: int
) -> float:
    """What a good is worth if its vehicle takes it to a disc."""
    fare = board.fares[survey.plans, board.gap[vehicle, stop, target] + board.unload]
    card = position.cards[survey.seat, target]
    return _takings(board, survey, waits(survey, vehicle), card, fare)


@inlined
def relay_worth(
    board: Board,
    position: Position,
    survey: Survey,
    vehicle: int,
    stop: int,
    partner: int,
    target: int,
) -> float:
    """What a good is worth if a partner delivers it, whichever of the two goes to the other."""
    there, card = position.places[survey.seat, partner], position.cards[survey.seat, target]
    onward = board.fares[1, board.gap[partner, there, target] + board.unload]
    fare = board.fares[1, board.gap[vehicle, stop, there]] + onward
    brought = _takings(board, survey, waits(survey, vehicle) + (partner < vehicle), card, fare)
    meeting = board.berth[partner, there, stop]
    actions = board.gap[partner, there, stop] + board.gap[partner, meeting, target] + board.unload
    fetched = _takings(board, survey, waits(survey, partner), card, board.fares[1, actions])
    return max(brought, fetched)


@compiled
def _make_offer(
    board: Board,
    position: Position,
    survey: Survey,
    vehicle: int,
    stop: int,
    colour: int,
    offer: Offer,
) -> None:
    offer.survey, offer.worth = survey.number, survey.stranded
    offer.target = offer.handiest = NONE
    handiest = NEVER
    for disc in range(survey.wanted_count[colour]):
        target = survey.wanted[colour, disc]
        if position.demands[target] == NONE:
            offer.survey = NONE  # The disc is gone only in this line of play.
            continue
        gap = board.gap[vehicle, stop, target]
        now = survey.pay[0, position.cards[survey.seat, target]]
        now -= board.fares[1, gap + board.load + board.unload]
        if now > handiest and gap < FAR:
            handiest, offer.handiest = now, target
        worth = direct_worth(board, position, survey, vehicle, stop, target)
        for partner in range(VEHICLES * survey.plans):
            # The vehicle that is due is no partner, since where it will end is still open.
            standing = partner != vehicle and partner != position.vehicle
            if standing and position.places[survey.seat, partner] != NONE:
                relayed = relay_worth(board, position, survey, vehicle, stop, partner, target)
                worth = max(worth, relayed)
        if worth > offer.worth:
            offer.worth, offer.target = worth, target


@inlined
def offer_for(
    board: Board, position: Position, survey: Survey, vehicle: int, stop: int, colour: int
) -> Offer:
    offer = survey.offers[vehicle, stop, colour]
    if (
        offer.survey != survey.number
        or (offer.target != NONE and position.demands[offer.target] == NONE)
        or (offer.handiest != NONE and position.demands[offer.handiest] == NONE)
    ):
        _make_offer(board, position, survey, vehicle, stop, colour, offer)
    return offer


@compiled
def _spare_worth(
    board: Board, position: Position, survey: Survey, vehicle: int, stop: int, colour: int
) -> float:
    """The worth of a second good of one colour, which must go to another disc."""
    taken, worth = survey.offers[vehicle, stop, colour].target, survey.stranded
    for disc in range(survey.wanted_count[colour]):
        target = survey.wanted[colour, disc]
        if target != taken and position.demands[target] != NONE:
            worth = max(worth, direct_worth(board, position, survey, vehicle, stop, target))
    return worth


@inlined
def worth_at_once(
    board: Board, position: Position, survey: Survey, offer: Offer, stop: int, spent: int, most: int
) -> float:
    """What a good would add if it were delivered in this very turn, after `spent` actions."""
    if offer.handiest == NONE:
        return NEVER
    actions = spent + board.gap[position.vehicle, stop, offer.handiest] + board.unload
    if actions > most:
        return NEVER
    pay = survey.pay[0, position.cards[survey.seat, offer.handiest]]
    return pay - board.costs[actions] + board.costs[spent]


@compiled
def cargo_worth(
    board: Board, position: Position, survey: Survey, vehicle: int, stop: int, spent: int, most: int
) -> float:
    """The worth of a vehicle's cargo at a stop, with `spent` of its `most` actions taken."""
    total, heap = 0.0, position.cargo[survey.seat, vehicle]
    while heap:
        colour = first_colour(heap)
        offer = offer_for(board, position, survey, vehicle, stop, colour)
        total += max(offer.worth, worth_at_once(board, position, survey, offer, stop, spent, most))
        spares = count_of(heap, colour) - 1
        if spares:
            total += spares * _spare_worth(board, position, survey, vehicle, stop, colour)
        heap = without_colour(heap, colour)
    return total
