"""The kernel's copy of the rules. The tests hold it to the referee."""

from numba.cpython.unsafe.numbers import trailing_zeros

from haulage.bots.logistico.kernel.compiling import compiled, inlined
from haulage.bots.logistico.kernel.layout import (
    DELIVER,
    DELIVER_ON_CARD,
    DROP,
    GIVE,
    HEAP_BITS,
    LOAD,
    MOST_OF_A_COLOUR,
    NONE,
    PLANE,
    SHOW,
    TAKE,
    VEHICLES,
    Board,
    Ending,
    Node,
    Position,
    Search,
)

DO, UNDO = 1, -1


@inlined
def one_good(colour: int) -> int:
    return 1 << (HEAP_BITS * colour)


@inlined
def count_of(heap: int, colour: int) -> int:
    return (heap >> (HEAP_BITS * colour)) & MOST_OF_A_COLOUR


@inlined
def first_colour(heap: int) -> int:
    return trailing_zeros(heap) // HEAP_BITS


@inlined
def without_colour(heap: int, colour: int) -> int:
    return heap & ~(MOST_OF_A_COLOUR << (HEAP_BITS * colour))


@inlined
def run_errand(position: Position, node: Node, way: int) -> None:
    """Move the goods, discs and cards of one errand, or move them back (L15 to L22)."""
    seat, kind, subject = position.seat, node.kind, node.subject
    good = way * one_good(node.colour)
    gained = 1 if kind in (LOAD, TAKE) else -1
    if kind in (LOAD, DROP):
        position.goods[subject] -= gained * good
    elif kind in (GIVE, TAKE):
        position.cargo[seat, subject] -= gained * good
        position.aboard[seat, subject] -= gained * way
    elif kind in (DELIVER, DELIVER_ON_CARD):
        position.demands[subject] = NONE if way == DO else node.colour
        position.discs -= way
    else:
        gained = 0
    if kind in (SHOW, DELIVER_ON_CARD):
        position.cards[seat, subject] -= way
        position.card_count[seat] -= way
    position.cargo[seat, position.vehicle] += gained * good
    position.aboard[seat, position.vehicle] += gained * way


@compiled
def run_errands(position: Position, search: Search, node: int, way: int) -> None:
    """Run all the errands that lead to a node. They add up in any order, so the last goes first."""
    while search.nodes[node].parent != NONE:
        run_errand(position, search.nodes[node], way)
        node = search.nodes[node].parent


@compiled
def run_ending(position: Position, search: Search, ending: Ending) -> None:
    """Play an ending, short of passing the turn on. A sold vehicle's goods go with it (L20)."""
    seat, vehicle = position.seat, position.vehicle
    run_errands(position, search, ending.node, DO)
    position.money[seat] += ending.profit
    position.places[seat, vehicle] = ending.stop
    if ending.stop == NONE:
        position.cargo[seat, vehicle] = position.aboard[seat, vehicle] = 0


@inlined
def may_end(board: Board, position: Position, node: Node, stop: int, actions: int) -> bool:
    """Whether a turn may end so (L17, L19, L20)."""
    if node.delivered and node.income <= board.costs[actions]:
        return False
    if position.vehicle == PLANE:
        return True
    for seat in range(position.seats):
        if position.places[seat, position.vehicle] == stop and seat != position.seat:
            return False
    return actions > 0


@inlined
def first_seat(board: Board, position: Position) -> int:
    """The seat that starts the round (L11)."""
    return (position.this_round - 1) % position.seats if board.rotating_start else 0


@inlined
def goods_aboard(position: Position, seat: int) -> int:
    total = 0
    for vehicle in range(VEHICLES):
        total += position.aboard[seat, vehicle]
    return total


@inlined
def lead_of(position: Position, seat: int) -> float:
    """In money, over the average rival."""
    total = 0
    for other in range(position.seats):
        total += position.money[other]
    return (position.money[seat] * position.seats - total) / (position.seats - 1)


@compiled
def _close_round(board: Board, position: Position) -> None:
    """Charge storage, and open the next round or end the game (L12, L24 to L26)."""
    for seat in range(position.seats):
        position.money[seat] -= board.storage * goods_aboard(position, seat)
    position.over = position.final
    if not position.over:
        position.this_round += 1
        position.final = (
            position.discs <= board.last_round_discs or position.this_round == board.last_round
        )
    position.seat, position.vehicle = first_seat(board, position), 0


@compiled
def pass_turn(board: Board, position: Position) -> None:
    """Hand the turn to the next vehicle that is not sold (L10)."""
    while True:
        position.seat = (position.seat + 1) % position.seats
        if position.seat == first_seat(board, position):
            position.vehicle += 1
        if position.vehicle == VEHICLES:
            _close_round(board, position)
        if position.over or position.places[position.seat, position.vehicle] != NONE:
            return
