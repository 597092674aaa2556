"""The fitted valuation: by how many Logi a seat will yet outearn its average rival."""

import numpy as np

from haulage.bots.logistico.kernel.compiling import entry, merged
from haulage.bots.logistico.kernel.layout import (
    FEATURE_SCALE,
    FEATURES,
    NEURONS,
    VEHICLES,
    WEIGHT_SCALE,
    Board,
    Ending,
    Network,
    Position,
    Search,
)
from haulage.bots.logistico.kernel.outlook import describe
from haulage.bots.logistico.kernel.rules import UNDO, run_ending, run_errands


@entry
def prospects(board: Board, position: Position, network: Network, search: Search) -> float:
    """For the seat that was last surveyed. Its features stay in the search."""
    outlook, moved = search.outlook, search.survey.moved
    describe(board, position, search.survey, outlook)
    direct = 0
    for index in range(FEATURES):
        direct += outlook.features[index] * network.direct[moved, index]
    hidden = 0
    for neuron in range(NEURONS):
        # 32 bits, and a count that is not a constant, make the compiler use vector instructions.
        signal = np.int32(0)
        for index in range(outlook.count):
            term = outlook.features[index] * network.hidden[moved, neuron, index]
            signal = np.int32(signal + term)
        hidden += max(signal, 0) * network.output[moved, neuron]
    return (direct + hidden / WEIGHT_SCALE) / (WEIGHT_SCALE * FEATURE_SCALE) * outlook.unit


@merged
def judge(
    board: Board, position: Position, network: Network, search: Search, ending: Ending
) -> float:
    """An ending's profit, and the prospects that it leaves."""
    seat, vehicle = position.seat, position.vehicle
    if position.final and vehicle == VEHICLES - 1:
        return ending.worth  # Only the storage is left, which the rough prices count exactly.
    stop = position.places[seat, vehicle]
    cargo, aboard = position.cargo[seat, vehicle], position.aboard[seat, vehicle]
    run_ending(position, search, ending)
    worth = ending.profit + prospects(board, position, network, search)
    run_errands(position, search, ending.node, UNDO)
    position.money[seat] -= ending.profit
    position.places[seat, vehicle] = stop
    position.cargo[seat, vehicle], position.aboard[seat, vehicle] = cargo, aboard
    return worth
