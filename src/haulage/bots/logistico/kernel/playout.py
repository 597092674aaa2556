"""Playing a turn out, to see what comes of it."""

from haulage.bots.logistico.kernel.compiling import entry, merged
from haulage.bots.logistico.kernel.layout import (
    DELIVER,
    DELIVER_ON_CARD,
    DELIVERIES,
    LOAD,
    NONE,
    Board,
    Guess,
    Playout,
    Position,
    Style,
    Weights,
)
from haulage.bots.logistico.kernel.play import choose, survey_seat
from haulage.bots.logistico.kernel.rules import pass_turn, run_ending
from haulage.bots.logistico.kernel.valuation import prospects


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
    playout.position = after
    position, search = playout.position, playout.search
    for seat in range(position.seats):
        for area in range(board.areas):
            position.cards[seat, area] |= guess.cards[seat, area]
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
