"""Keeping the best nodes and endings of a search, and each position only once."""

from haulage.bots.logistico.kernel.compiling import compiled, inlined
from haulage.bots.logistico.kernel.layout import (
    BEAM_ROOM,
    COLOURS,
    DELIVER,
    DELIVER_ON_CARD,
    GIVE,
    GO,
    LOAD,
    NONE,
    PLACES,
    SHOW,
    TAKE,
    Node,
    Search,
    Style,
)

HOLDS, DISCS, CARDS, STOPS = (PLACES * block for block in range(1, 5))  # ranges of hashed things


@inlined
def scrambled(number: int) -> int:
    number = (number + 1) * 0x2545F4914F6CDD1D
    return (number ^ (number >> 29)) * 0x5851F42D4C957F2D


@inlined
def key_change(vehicle: int, node: Node) -> int:
    """How an errand changes a node's key: a sum of hashes, in which order does not show."""
    if node.kind == GO:
        return 0
    if node.kind == SHOW:
        return scrambled((CARDS + node.subject) * COLOURS)
    outside = node.subject
    if node.kind in (GIVE, TAKE):
        outside += HOLDS
    elif node.kind in (DELIVER, DELIVER_ON_CARD):
        outside += DISCS
    change = scrambled(outside * COLOURS + node.colour)
    change -= scrambled((HOLDS + vehicle) * COLOURS + node.colour)
    return -change if node.kind in (LOAD, TAKE) else change


@inlined
def least_promise(search: Search, actions: int) -> float:
    return max(search.best - search.slack, search.floors[actions])


@compiled
def keep_trial(style: Style, search: Search) -> None:
    """Put the trial node in its beam, unless it is there already or the beam has better."""
    trial = search.trial
    first = trial.actions * BEAM_ROOM
    waiting, end = first + search.expanded[trial.actions], first + search.node_count[trial.actions]
    slot, worst = NONE, trial.promise
    for index in range(first, end):
        other = search.nodes[index]
        if other.key == trial.key and other.stop == trial.stop:
            return
        if index >= waiting and other.promise < worst:
            slot, worst = index, other.promise
    if end - waiting < style.beam and end - first < BEAM_ROOM:
        slot = end
        search.node_count[trial.actions] += 1
    if slot == NONE:
        return
    search.nodes[slot] = trial
    if end - waiting == style.beam:
        floor = trial.promise
        for index in range(waiting, end):
            floor = min(floor, search.nodes[index].promise)
        search.floors[trial.actions] = floor


@compiled
def shortlist(
    style: Style, search: Search, node: int, stop: int, profit: int, worth: float
) -> None:
    """Keep an ending, in place of a worse way to the same position, or of the worst."""
    count = search.ending_count
    slot = count if count < search.ending_room else search.worst_ending
    key = search.nodes[node].key + scrambled((STOPS + stop) * COLOURS)
    kind = key if stop == NONE else search.nodes[node].key
    same, alike, worst_alike = NONE, 0, NONE
    for index in range(count):
        other = search.endings[index]
        if other.key == key:
            same = index
        if other.kind == kind:
            if alike == 0 or other.worth < search.endings[worst_alike].worth:
                worst_alike = index
            alike += 1
    if same != NONE and same < search.first_ending:
        return
    if same != NONE:
        slot = same
    elif alike >= style.alike and search.first_ending == 0:
        slot = worst_alike
    ending = search.endings[slot]
    if slot < count and ending.worth >= worth:
        return
    ending.node, ending.stop, ending.profit, ending.kind = node, stop, profit, kind
    ending.key, ending.worth, ending.surprise = key, worth, search.surprise
    search.ending_count, search.best = max(count, slot + 1), max(search.best, worth)
    worst = search.first_ending
    for index in range(worst, search.ending_count):
        if search.endings[index].worth < search.endings[worst].worth:
            worst = index
    search.worst_ending = worst
