from itertools import permutations
from math import dist

from haulage.logistico.checks import pack_warnings
from haulage.logistico.game import load_pack
from haulage.logistico.pieces import Vehicle
from haulage.logistico.rules import Rules

PACK = load_pack()
MAP, BOARD, DRAWN = PACK.map, PACK.board, PACK.drawing.places


def one_turn_jobs(vehicle):
    """Pairs of areas between which it can carry a good in eight actions, loading included."""
    return {
        (source, target)
        for start in BOARD.stops(vehicle)
        for end, route in BOARD.routes(vehicle, start).items()
        if route.actions <= 6
        for source in BOARD.reach(start)
        for target in BOARD.reach(end)
        if source != target
    }


def test_l1_l2_l4_it_has_the_shape_of_the_printed_board():
    assert (len(MAP.islands), len(MAP.areas), len(MAP.cards)) == (5, 36, 26)
    assert all(6 <= len(areas) <= 8 for areas in MAP.islands.values())
    assert sorted(MAP.island_of[airfield] for airfield in MAP.airfields) == sorted(MAP.islands)
    assert PACK.rules == Rules()
    assert list(pack_warnings(PACK)) == []


def test_l2_highways_alone_join_the_islands_and_roads_never_do():
    reached = {MAP.airfields[0]}
    for _ in MAP.highways:
        reached |= {end for pair in MAP.highways if reached & set(pair) for end in pair}
    assert reached >= set(MAP.airfields)
    assert all(MAP.island_of[one] == MAP.island_of[other] for one, other in MAP.roads)


def test_a_boat_can_sail_every_sea_and_a_truck_drive_everywhere():
    assert set(BOARD.routes(Vehicle.BOAT, MAP.seas[0])) == set(MAP.seas)
    assert set(BOARD.routes(Vehicle.TRUCK, MAP.areas[0])) == set(MAP.areas)


def test_each_vehicle_has_work_that_the_others_cannot_do():
    for vehicle, one, other in permutations(Vehicle):
        assert one_turn_jobs(vehicle) - one_turn_jobs(one) - one_turn_jobs(other), vehicle


def test_every_place_is_named_and_has_room_for_its_pieces():
    assert len({DRAWN[place].name for place in MAP.areas + MAP.seas}) == 36 + len(MAP.seas)
    assert min(dist(DRAWN[a].at, DRAWN[b].at) for a, b in permutations(MAP.areas, 2)) > 125


def test_the_areas_that_are_drawn_with_a_border_are_the_linked_ones():
    def shared_corners(one, other):
        return sum(any(dist(p, q) < 3 for q in DRAWN[other].outline) for p in DRAWN[one].outline)

    bordering = {
        frozenset(pair)
        for areas in MAP.islands.values()
        for pair in permutations(areas, 2)
        if shared_corners(*pair) >= 2
    }
    on_land = [p for p in MAP.roads + MAP.highways if MAP.island_of[p[0]] == MAP.island_of[p[1]]]
    assert bordering == set(map(frozenset, on_land))
