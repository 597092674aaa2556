"""Playing a turn out, to see what comes of it."""

from haulage.bots.logistico.kernel.compiling import compiled, entry, merged
from haulage.bots.logistico.kernel.layout import (
    DELIVER,
    DELIVER_ON_CARD,
    DELIVERIES,
    LOAD,
    NONE,
    Board,
    Guess,
    Lineup,
    Playout,
    Position,
    Style,
    Weights,
)
from haulage.bots.logistico.kernel.play import choose, survey_seat
from haulage.bots.logistico.kernel.rules import lead_of, pass_turn, run_ending
from haulage.bots.logistico.kernel.valuation import prospects


@merged
def _begin(board: Board, after: Position, guess: Guess, playout: Playout) -> None:
    playout.position = after
    for seat in range(after.seats):
        for area in range(board.areas):
            playout.position.cards[seat, area] |= guess.cards[seat, area]


@merged
def _note_deliveries(playout: Playout, ending: int) -> None:
    nodes = playout.search.nodes
    node = nodes[playout.search.endings[ending].node]
    while node.parent != NONE and playout.delivery_count < DELIVERIES:
        if node.kind in (DELIVER, DELIVER_ON_CARD):
            load = node
            while load.parent != NONE and (load.kind != LOAD or load.colour != node.colour):
                load = nodes[load.parent]
            delivery = playout.deliveries[playout.delivery_count]
            delivery.seat, delivery.vehicle = playout.position.seat, playout.position.vehicle
            delivery.colour, delivery.target = node.colour, node.subject
            delivery.source = NONE if load.parent == NONE else load.subject
            playout.delivery_count += 1
        node = nodes[node.parent]


@merged
def _note_standings(board: Board, style: Style, weights: Weights, playout: Playout) -> None:
    position, seats = playout.position, playout.position.seats
    for seat in range(seats):
        playout.standings[seat] = position.money[seat]
        if not position.over:
            survey_seat(board, position, style, playout.search, seat)
            # That is over the average rival. To compare seats, it must be over the average seat.
            lead = prospects(board, position, weights, playout.search)
            playout.standings[seat] += lead * (seats - 1) / seats


@entry
def play_out(
    board: Board, after: Position, guess: Guess, weights: Weights, playout: Playout
) -> None:
    """Play on from a turn that has yet to be passed on, to the end of the next round."""
    _begin(board, after, guess, playout)
    position, search = playout.position, playout.search
    playout.delivery_count = playout.storage = 0
    has_moved_again = False
    while True:
        money, round = position.money[after.seat], position.this_round
        pass_turn(board, position)
        if round == after.this_round:
            playout.storage += money - position.money[after.seat]
        if position.over or position.this_round > after.this_round + 1:
            break
        has_moved_again |= position.seat == after.seat and position.vehicle == after.vehicle
        best = choose(board, position, guess.lineup.styles[position.seat], weights, search)
        if position.seat != after.seat and not has_moved_again:
            _note_deliveries(playout, best)
        run_ending(position, search, search.endings[best])
    _note_standings(board, guess.lineup.styles[after.seat], weights, playout)


@compiled
def final_lead(
    board: Board, lineup: Lineup, weights: Weights, playout: Playout, seat: int, turns: int
) -> float:
    """The lead that a seat will end with, by its own estimates in some more turns of the playout.

    Their mean is steadier than the last alone. The first third say too little, and are left out.
    In the last round, the playout goes on to the end.
    """
    position, search = playout.position, playout.search
    total, turn, skipped = 0.0, 0, turns // 3
    while not position.over and turn < turns:
        best = choose(board, position, lineup.styles[position.seat], weights, search)
        if position.seat == seat and not position.final:
            total += (turn >= skipped) * (lead_of(position, seat) + search.endings[best].worth)
            turn += 1
        run_ending(position, search, search.endings[best])
        pass_turn(board, position)
    total += (turns - max(turn, skipped)) * lead_of(position, seat)
    return total / (turns - skipped)


@entry
def verdict(
    board: Board, after: Position, guess: Guess, weights: Weights, playout: Playout, turns: int
) -> float:
    """The `final_lead` after a turn that has yet to be passed on."""
    _begin(board, after, guess, playout)
    pass_turn(board, playout.position)
    return final_lead(board, guess.lineup, weights, playout, after.seat, turns)
