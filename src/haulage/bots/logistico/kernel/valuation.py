"""The fitted valuation: by how many Logi a seat will yet outearn its average rival."""

import numpy as np

from haulage.bots.logistico.kernel.compiling import entry, inlined, merged
from haulage.bots.logistico.kernel.features import describe
from haulage.bots.logistico.kernel.layout import (
    FEATURE_SCALE,
    FEATURES,
    NEURONS,
    VEHICLES,
    WEIGHT_SCALE,
    Board,
    Ending,
    Features,
    Position,
    Search,
    Weights,
)
from haulage.bots.logistico.kernel.rules import UNDO, run_ending, run_errands


@inlined
def _four_neurons(features: Features, weights: Weights, moved: int, first: int) -> int:
    """What four neurons add to the output. Together, they read each feature only once."""
    values, hidden, output = features.values, weights.hidden[moved], weights.output[moved]
    # 32 bits, and a count that is not a constant, make the compiler use vector instructions.
    a = b = c = d = np.int32(0)
    for index in range(features.count):
        a = np.int32(a + values[index] * hidden[first, index])
        b = np.int32(b + values[index] * hidden[first + 1, index])
        c = np.int32(c + values[index] * hidden[first + 2, index])
        d = np.int32(d + values[index] * hidden[first + 3, index])
    total: int = max(a, 0) * output[first] + max(b, 0) * output[first + 1]
    return total + max(c, 0) * output[first + 2] + max(d, 0) * output[first + 3]


@entry
def prospects(board: Board, position: Position, weights: Weights, search: Search) -> float:
    """The lead still to come for the seat last surveyed. Its features stay in the search."""
    features, moved = search.features, search.survey.moved
    describe(board, position, search.survey, features)
    direct = 0
    for index in range(FEATURES):
        direct += features.values[index] * weights.direct[moved, index]
    hidden = 0
    for neuron in range(0, NEURONS, 4):
        hidden += _four_neurons(features, weights, moved, neuron)
    return (direct + hidden / WEIGHT_SCALE) / (WEIGHT_SCALE * FEATURE_SCALE) * features.unit


@merged
def judge(
    board: Board, position: Position, weights: Weights, search: Search, ending: Ending
) -> float:
    """An ending's profit, and the prospects that it leaves."""
    seat, vehicle = position.seat, position.vehicle
    if position.final and vehicle == VEHICLES - 1:
        return ending.worth  # Only the storage is left, which the rough prices count exactly.
    stop = position.places[seat, vehicle]
    cargo, aboard = position.cargo[seat, vehicle], position.aboard[seat, vehicle]
    run_ending(position, search, ending)
    worth = ending.profit + prospects(board, position, weights, search)
    run_errands(position, search, ending.node, UNDO)
    position.money[seat] -= ending.profit
    position.places[seat, vehicle] = stop
    position.cargo[seat, vehicle], position.aboard[seat, vehicle] = cargo, aboard
    return worth
