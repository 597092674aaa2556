"""The best few tours, of one leg or two, that a vehicle could make in its next turn.

This is far quicker than a search, and nearly as good, since few turns make three deliveries.
Rivals are treated as if they held no cards.
"""

from haulage.bots.logistico.kernel.beams import scrambled
from haulage.bots.logistico.kernel.compiling import compiled, inlined
from haulage.bots.logistico.kernel.layout import (
    ACTIONS,
    DELIVERED,
    EVERY_WORLD,
    FAR,
    HELD,
    LEGS,
    NONE,
    ON_CARDS,
    SHOWN,
    TOURS,
    VEHICLES,
    WERE_HELD,
    Board,
    Leg,
    Listing,
    Position,
    Survey,
    TourList,
)
from haulage.bots.logistico.kernel.prizes import disc_prize, good_prize, held_prize
from haulage.bots.logistico.kernel.rules import first_colour, one_good
from haulage.bots.logistico.kernel.survey import is_open

ANCHORS, PARTNERS = 2, 7  # A pair is one of the best few legs, and one of the best several.
LONGEST_WAY = 5  # actions spent on moving, for a good that is not yet loaded
KEEN = 0.35  # of a delivery's income: a rival more often passes over a tour that makes less
BYTE = 255


@inlined
def _rank(listing: Listing, profit: int, actions: int, first: int, second: int) -> None:
    """Sort a tour into the ranking, packed into one number so that this takes no branch."""
    packed = profit << 24 | (FAR - actions) << 16 | first << 8 | second
    ranking = listing.ranking
    for index in range(TOURS - 1, 0, -1):
        ranking[index] = max(ranking[index], min(ranking[index - 1], packed))
    ranking[0] = max(ranking[0], packed)


@compiled
def _add_leg(
    board: Board, listing: Listing, good: int, stop: int, target: int, handling: int, pay: int
) -> None:
    """Add a leg that makes a profit. Of two for one good and one disc, the shorter stays."""
    approach = board.distance[listing.vehicle, listing.start, stop]
    carry = board.gap[listing.vehicle, stop, target]
    actions = approach + carry + handling
    if actions > board.most_actions or pay <= board.costs[actions]:
        return
    slot = listing.last_leg[target]
    leg = listing.legs[slot]
    if slot >= listing.count or leg.target != target or leg.good != good:
        slot = listing.last_leg[target] = min(listing.count, LEGS - 1)
        leg, listing.count = listing.legs[slot], slot + 1
    elif leg.actions <= actions:
        return
    leg.good, leg.disc = good, disc_prize(target) if handling else good
    leg.stop, leg.target, leg.end = stop, target, board.berth[listing.vehicle, stop, target]
    leg.approach, leg.carry, leg.handling, leg.actions = approach, carry, handling, actions
    leg.pay, leg.profit = pay, pay - board.costs[actions]


@inlined
def _list_cargo(board: Board, position: Position, survey: Survey, seat: int, wait: int) -> None:
    """List legs for the goods aboard, and for those in the seat's other vehicles."""
    listing = survey.listing
    for holder in range(VEHICLES):
        heap, stop = position.cargo[seat, holder], listing.start
        if heap and holder != listing.vehicle:
            there = position.places[seat, holder]
            heap *= board.gap[listing.vehicle, stop, there] < FAR
            stop = board.berth[listing.vehicle, stop, there]
        number = 0
        while heap:
            colour, good = first_colour(heap), held_prize(seat, holder, number)
            heap, number = heap - one_good(colour), number + 1
            for disc in range(survey.wanted_count[colour]):
                target = survey.wanted[colour, disc]
                card = position.cards[seat, target] if seat == survey.seat else 0
                pay = int(survey.pay[wait, card]) + board.storage
                _add_leg(board, listing, good, stop, target, board.unload, pay)


@inlined
def _list_jobs(board: Board, position: Position, survey: Survey, seat: int, wait: int) -> None:
    listing, own = survey.listing, seat == survey.seat
    vehicle, handling = listing.vehicle, board.load + board.unload
    # Any other list serves all of a turn's endings, so it keeps the jobs that this one has taken.
    mover = own and vehicle == position.vehicle
    most = min(board.most_actions, handling + LONGEST_WAY)
    count = 0
    for index in range(survey.job_count[vehicle]):
        job = survey.jobs[vehicle, index]
        listing.near[count] = index
        count += board.distance[vehicle, listing.start, job.stop] + job.actions <= most
    for index in range(count):
        job = survey.jobs[vehicle, listing.near[index]]
        if not mover or is_open(position, job):
            pay = int(survey.pay[wait, job.card * own])
            _add_leg(board, listing, good_prize(job.source), job.stop, job.target, handling, pay)


@inlined
def _list_shows(board: Board, position: Position, survey: Survey, wait: int) -> None:
    pay = board.income[position.this_round + wait, SHOWN]
    for index in range(survey.hand_count):
        area, card = survey.hand[index], held_prize(survey.seat, VEHICLES, index)
        if position.cards[survey.seat, area] and position.demands[area] == NONE:
            _add_leg(board, survey.listing, card, survey.listing.start, area, 0, pay)


@inlined
def _way(board: Board, vehicle: int, first: Leg, second: Leg) -> int:
    """The fewest actions spent on moving for two legs, with their goods loaded in this order."""
    in_turn = first.carry + board.distance[vehicle, first.end, second.stop] + second.carry
    nested = second.carry + board.gap[vehicle, second.end, first.target]
    between = board.berth[vehicle, second.stop, first.target]
    crossed = board.gap[vehicle, second.stop, first.target]
    crossed += board.gap[vehicle, between, second.target]
    together = board.distance[vehicle, first.stop, second.stop] + min(nested, crossed)
    return first.approach + min(in_turn, together)


@inlined
def _rank_tours(board: Board, listing: Listing) -> None:
    for index in range(TOURS):
        listing.ranking[index] = 0
    for index in range(listing.count):
        _rank(listing, listing.legs[index].profit, listing.legs[index].actions, index, index)
    partners = min(listing.count, PARTNERS)
    for index in range(partners):
        listing.near[index] = listing.ranking[index] & BYTE
    for anchor in range(min(partners, ANCHORS)):
        for partner in range(anchor + 1, partners):
            first, second = listing.near[anchor], listing.near[partner]
            one, other = listing.legs[first], listing.legs[second]
            way = min(
                _way(board, listing.vehicle, one, other), _way(board, listing.vehicle, other, one)
            )
            actions = way + one.handling + other.handling
            if actions <= board.most_actions and one.good != other.good and one.disc != other.disc:
                profit = one.pay + other.pay - board.costs[actions]
                if profit > one.profit:
                    _rank(listing, profit, actions, first, second)


@inlined
def _willing_worlds(name: int, keen: bool) -> int:
    """The worlds in which a rival would make a tour if they could: five in eight, or three."""
    one = scrambled(name)
    other = scrambled(one)
    return one | other & scrambled(other) if keen else one & (other | scrambled(other))


@inlined
def _counts(position: Position, survey: Survey, leg: Leg) -> int:
    on_card = position.cards[survey.seat, leg.target] != 0
    return (leg.disc < HELD) << DELIVERED | (leg.good >= HELD) << WERE_HELD | on_card << ON_CARDS


@compiled
def write_tour_list(board: Board, position: Position, survey: Survey, tour_list: TourList) -> None:
    seat, vehicle, wait = tour_list.seat, tour_list.vehicle, tour_list.wait
    listing, pay = survey.listing, survey.pay[wait, 0]
    listing.vehicle, listing.start = vehicle, position.places[seat, vehicle]
    listing.count = tour_list.count = 0
    if listing.start == NONE or pay < 0:
        return
    _list_cargo(board, position, survey, seat, wait)
    _list_jobs(board, position, survey, seat, wait)
    if seat == survey.seat:
        _list_shows(board, position, survey, wait)
    _rank_tours(board, listing)
    while tour_list.count < TOURS and listing.ranking[tour_list.count]:
        packed = listing.ranking[tour_list.count]
        first, second = listing.legs[packed >> 8 & BYTE], listing.legs[packed & BYTE]
        tour, paired = tour_list.tours[tour_list.count], first.good != second.good
        tour.good, tour.disc = first.good, first.disc
        tour.other_good, tour.other_disc = second.good, second.disc
        tour.profit, tour.counts = packed >> 24, FAR - (packed >> 16 & BYTE) << ACTIONS
        tour.counts += _counts(position, survey, first) + paired * _counts(position, survey, second)
        name = (seat << 20) + first.good + (second.disc << 10)
        tour.willing = (
            EVERY_WORLD if seat == survey.seat else _willing_worlds(name, tour.profit > KEEN * pay)
        )
        tour_list.count += 1
