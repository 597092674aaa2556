"""A beam search over errands, which leaves a shortlist of the turn's best endings.

Each count of actions has a beam of its own, so that a long turn's costly start is never compared
with a short turn's end. The search changes the position as it goes, and puts it back.
"""

from haulage.bots.logistico.kernel.beams import keep_trial, key_change, least_promise, shortlist
from haulage.bots.logistico.kernel.compiling import compiled, inlined, merged
from haulage.bots.logistico.kernel.forecast import foresee, survey_table
from haulage.bots.logistico.kernel.layout import (
    BEAM_ROOM,
    BONUS,
    DELIVER,
    DELIVER_ON_CARD,
    DELIVERY,
    DROP,
    GIVE,
    GO,
    LOAD,
    NONE,
    PLANE,
    SHOW,
    SHOWN,
    TAKE,
    USUAL_TURN,
    VEHICLES,
    Board,
    Ending,
    Node,
    Position,
    Search,
    Style,
    Survey,
)
from haulage.bots.logistico.kernel.prizes import disc_left, good_left
from haulage.bots.logistico.kernel.rules import (
    DO,
    UNDO,
    count_of,
    first_colour,
    goods_aboard,
    may_end,
    run_errand,
    run_errands,
    without_colour,
)
from haulage.bots.logistico.kernel.survey import (
    NEVER,
    begin_survey,
    best_job_profit,
    cargo_worth,
    list_jobs,
    offer_for,
    worth_at_once,
)

LONGEST_STROLL = 4  # actions
ERRAND_PENALTY = 0.02  # Of two equal turns, the shorter is easier to follow.


@inlined
def _idle_worth(board: Board, position: Position, search: Search) -> float:
    """The worth of the cargo in the seat's other vehicles."""
    total = 0.0
    for vehicle in range(VEHICLES):
        if vehicle != position.vehicle and position.cargo[position.seat, vehicle]:
            stop = position.places[position.seat, vehicle]
            total += cargo_worth(board, position, search.survey, vehicle, stop, 0, 0)
    return total


@inlined
def _edge(position: Position, style: Style, survey: Survey, errand: Node) -> float:
    """What an errand keeps from the rivals, less the card that it shows."""
    share, vehicle, area = 0.0, position.vehicle, errand.subject
    if errand.kind == LOAD:
        share = style.hoarding * (1 - good_left(survey.forecast, vehicle, area))
    elif errand.kind == DROP:
        share = -style.hoarding
    elif errand.kind in (DELIVER, DELIVER_ON_CARD):
        share = style.denial * (1 - disc_left(survey.forecast, vehicle, area))
    elif errand.kind == SHOW and not position.final:
        share = -style.card_worth
    return share * survey.pay[0, 0]


@compiled
def _try_ending(
    board: Board, position: Position, style: Style, search: Search, node: int, stop: int, spent: int
) -> None:
    """Try ending the turn at a stop, or with a sale if the stop is `NONE`."""
    profit = search.nodes[node].income - board.costs[spent]
    worth = search.idle + search.nodes[node].edge - ERRAND_PENALTY * search.nodes[node].errands
    floor = search.best - search.slack
    if search.ending_count == search.ending_room:
        floor = max(floor, search.endings[search.worst_ending].worth)
    if stop == NONE:
        profit += board.sale
        worth -= 0.0 if position.final else style.vehicle_worth
    else:
        worth += cargo_worth(board, position, search.survey, position.vehicle, stop, 0, 0)
        at_most = style.next_job * max(search.survey.pay[1, 0], search.survey.pay[1, 1])
        if not position.final and profit + worth + at_most > floor:
            worth += style.next_job * best_job_profit(board, position, search.survey, stop)
    if profit + worth > floor:
        shortlist(style, search, node, stop, profit, profit + worth)


@compiled
def _try_errand(
    board: Board,
    position: Position,
    style: Style,
    search: Search,
    kind: int,
    subject: int,
    colour: int,
    actions: int,
) -> None:
    """Try an errand as the trial node, which has its parent and stop already."""
    trial = search.trial
    parent = search.nodes[trial.parent]
    trial.kind, trial.subject, trial.colour, trial.actions = kind, subject, colour, actions
    trial.errands, trial.income = parent.errands + 1, parent.income
    trial.delivered = parent.delivered or kind in (DELIVER, DELIVER_ON_CARD)
    if kind in (DELIVER, DELIVER_ON_CARD, SHOW):
        column = SHOWN if kind == SHOW else DELIVERY if kind == DELIVER else BONUS
        trial.income += board.income[position.this_round, column]
    trial.edge = parent.edge + _edge(position, style, search.survey, trial)
    run_errand(position, trial, DO)
    cargo = cargo_worth(
        board, position, search.survey, position.vehicle, trial.stop, actions, search.most_actions
    )
    cargo += search.idle if kind == LOAD else _idle_worth(board, position, search)
    run_errand(position, trial, UNDO)
    trial.promise = trial.income - board.costs[actions] + cargo + trial.edge
    idle_step = actions == parent.actions and trial.promise <= parent.promise
    if trial.promise >= least_promise(search, actions) and (style.thorough or not idle_step):
        trial.key = parent.key + key_change(position.vehicle, trial)
        keep_trial(style, search)


@merged
def _try_loads(
    board: Board, position: Position, style: Style, search: Search, actions: int
) -> None:
    """Try each load. Most fail, so each is first priced without being made."""
    survey, vehicle = search.survey, position.vehicle
    stop, most = search.trial.stop, search.most_actions
    parent = search.nodes[search.trial.parent]
    without = parent.income - board.costs[actions] + search.idle + parent.edge
    if position.cargo[position.seat, vehicle]:
        without += cargo_worth(board, position, survey, vehicle, stop, actions, most)
    needed = least_promise(search, actions) - without
    for side in range(board.reach_count[stop]):
        area = board.reach[stop, side]
        heap = position.goods[area]
        while heap:
            colour = first_colour(heap)
            heap = without_colour(heap, colour)
            offer = offer_for(board, position, survey, vehicle, stop, colour)
            at_once = worth_at_once(board, position, survey, offer, stop, actions, most)
            if max(offer.worth, at_once) >= needed:
                _try_errand(board, position, style, search, LOAD, area, colour, actions)


@merged
def _try_each_good(
    board: Board,
    position: Position,
    style: Style,
    search: Search,
    kind: int,
    subject: int,
    heap: int,
    actions: int,
) -> None:
    while heap:
        colour = first_colour(heap)
        heap = without_colour(heap, colour)
        _try_errand(board, position, style, search, kind, subject, colour, actions)


@merged
def _try_unloads(
    board: Board, position: Position, style: Style, search: Search, spent: int
) -> None:
    """Try each unload. A good with no disc here is dropped only if that takes no detour."""
    seat, vehicle, stop = position.seat, position.vehicle, search.trial.stop
    cargo, actions = position.cargo[seat, vehicle], spent + board.unload
    at_sea = board.reach_count[position.places[seat, vehicle]] == 0
    for side in range(board.reach_count[stop]):
        area, unwanted = board.reach[stop, side], cargo
        demand = position.demands[area]
        if demand != NONE and count_of(cargo, demand):
            unwanted = without_colour(cargo, demand)
            kind = DELIVER_ON_CARD if position.cards[seat, area] else DELIVER
            _try_errand(board, position, style, search, kind, area, demand, actions)
        if style.thorough or (side == 0 and (spent == 0 or at_sea)):
            _try_each_good(board, position, style, search, DROP, area, unwanted, actions)


@merged
def _try_errands(
    board: Board, position: Position, style: Style, search: Search, spent: int
) -> None:
    """Try whatever can be done at the trial node's stop."""
    seat, vehicle, survey = position.seat, position.vehicle, search.survey
    for index in range(survey.hand_count):
        area = survey.hand[index]
        in_reach = board.gap[vehicle, search.trial.stop, area] == 0
        if in_reach and position.demands[area] == NONE and position.cards[seat, area]:
            _try_errand(board, position, style, search, SHOW, area, 0, spent)
    has_room = position.aboard[seat, vehicle] < board.holds[vehicle]
    if has_room and spent + board.load <= search.most_actions:
        _try_loads(board, position, style, search, spent + board.load)
    if position.cargo[seat, vehicle] and spent + board.unload <= search.most_actions:
        _try_unloads(board, position, style, search, spent)


@merged
def _try_transfers(
    board: Board, position: Position, style: Style, search: Search, spent: int
) -> None:
    seat, vehicle = position.seat, position.vehicle
    for other in range(VEHICLES):
        there = position.places[seat, other]
        if other == vehicle or there == NONE or board.gap[vehicle, search.trial.stop, there]:
            continue
        if position.aboard[seat, other] < board.holds[other]:
            ours = position.cargo[seat, vehicle]
            _try_each_good(board, position, style, search, GIVE, other, ours, spent)
        if position.aboard[seat, vehicle] < board.holds[vehicle]:
            theirs = position.cargo[seat, other]
            _try_each_good(board, position, style, search, TAKE, other, theirs, spent)


@compiled
def _expand(board: Board, position: Position, style: Style, search: Search, index: int) -> None:
    node, vehicle = search.nodes[index], position.vehicle
    search.idle = _idle_worth(board, position, search)
    has_goods = goods_aboard(position, position.seat) > 0
    if node.actions == 0 and vehicle != PLANE:
        _try_ending(board, position, style, search, index, NONE, 0)
    for rank in range(board.stop_count[vehicle]):
        stop = board.nearest[vehicle, node.stop, rank]
        way = board.distance[vehicle, node.stop, stop]
        spent = node.actions + way
        if spent > search.most_actions:
            break
        if (way <= style.stroll or index == 0) and may_end(board, position, node, stop, spent):
            _try_ending(board, position, style, search, index, stop, spent)
        if node.errands < style.errands and (way <= style.stride or index == 0):
            search.trial.parent, search.trial.stop = index, stop
            _try_errands(board, position, style, search, spent)
            if has_goods:
                _try_transfers(board, position, style, search, spent)
            if style.thorough and way and node.actions == 0:  # to come back, and so stay put
                _try_errand(board, position, style, search, GO, 0, 0, spent)


@merged
def _begin(board: Board, position: Position, style: Style, search: Search) -> None:
    seat, vehicle = position.seat, position.vehicle
    begin_survey(board, position, style, search.survey, seat, vehicle + 1)
    if style.plans:
        survey_table(board, position, style, search.survey)
        foresee(board, position, search.survey)
    else:
        list_jobs(board, position, style, search.survey, vehicle)
    in_debt = position.money[seat] < 0  # L23
    most = board.actions_in_debt if in_debt else board.most_actions
    search.most_actions = min(most, USUAL_TURN) if style.modest else most
    search.slack = style.slack * max(1, board.income[position.this_round, DELIVERY])
    search.best, search.surprise, search.ending_count = NEVER, 0.0, 0
    search.first_ending, search.ending_room = 0, style.shortlist
    for actions in range(search.most_actions + 1):
        search.node_count[actions] = search.expanded[actions] = 0
        search.floors[actions] = NEVER
    root, search.node_count[0] = search.nodes[0], 1
    root.parent, root.stop = NONE, position.places[seat, vehicle]
    root.promise = _idle_worth(board, position, search) + cargo_worth(
        board, position, search.survey, vehicle, root.stop, 0, search.most_actions
    )


@merged
def list_endings(board: Board, position: Position, style: Style, search: Search) -> None:
    """List the best endings. There is always one: a plane may rest, the others be sold (L20)."""
    _begin(board, position, style, search)
    for actions in range(search.most_actions + 1):
        while search.expanded[actions] < search.node_count[actions]:
            index = actions * BEAM_ROOM + search.expanded[actions]
            search.expanded[actions] += 1
            search.floors[actions] = NEVER  # The beam has room again.
            if search.nodes[index].promise + search.slack >= search.best:
                run_errands(position, search, index, DO)
                _expand(board, position, style, search, index)
                run_errands(position, search, index, UNDO)


@inlined
def _best_judged(search: Search, below: float) -> int:
    """The best judged ending that is no sale and is worth less than so much, if there is one."""
    chosen, worth = NONE, NEVER
    for index in range(search.first_ending):
        ending = search.endings[index]
        if worth < ending.worth < below and ending.stop != NONE:
            chosen, worth = index, ending.worth
    return chosen


@merged
def _try_other_stops(
    board: Board, position: Position, style: Style, search: Search, ending: Ending
) -> None:
    """The rough prices err alike for all of a node's endings, so these get the same surprise."""
    node, vehicle = search.nodes[ending.node], position.vehicle
    run_errands(position, search, ending.node, DO)
    search.surprise = ending.surprise
    search.idle = _idle_worth(board, position, search) + ending.surprise
    for rank in range(board.stop_count[vehicle]):
        stop = board.nearest[vehicle, node.stop, rank]
        way = board.distance[vehicle, node.stop, stop]
        if node.actions + way > search.most_actions or way > LONGEST_STROLL:
            break
        if stop != ending.stop and may_end(board, position, node, stop, node.actions + way):
            _try_ending(board, position, style, search, ending.node, stop, node.actions + way)
    run_errands(position, search, ending.node, UNDO)


@merged
def list_other_stops(board: Board, position: Position, style: Style, search: Search) -> None:
    """Add endings with other last stops, for the best of those that have been judged."""
    search.first_ending = search.ending_count
    search.ending_room = search.ending_count + style.revisits
    search.slack = style.revisit_slack * max(1, board.income[position.this_round, DELIVERY])
    search.best, worth = NEVER, -NEVER
    for _ in range(style.revisited):
        chosen = _best_judged(search, worth)
        if chosen == NONE or search.endings[chosen].worth < search.best - search.slack:
            return
        worth = search.endings[chosen].worth
        search.best = max(search.best, worth)
        _try_other_stops(board, position, style, search, search.endings[chosen])
