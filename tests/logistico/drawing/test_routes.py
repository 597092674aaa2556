from itertools import pairwise

import pytest

from haulage.logistico.drawing.rooms import berth
from haulage.logistico.drawing.routes import draw_route, waypoints
from haulage.logistico.pieces import Vehicle
from tests.logistico.drawing.boards import (
    AUTOMATIC,
    on_charted_maps,
    on_every_map,
    parsed,
    place_at,
    styled,
    walk,
)


def links(map, vehicle):
    flights = tuple(pairwise(map.airfields))
    return {
        Vehicle.BOAT: map.lanes,
        Vehicle.PLANE: flights,
        Vehicle.TRUCK: map.roads + map.highways,
    }[vehicle]


@on_charted_maps
def test_a_boat_stays_on_water_and_leaves_its_lane_only_to_round_a_cape(layout):
    for lane in layout.pack.map.lanes:
        course = pairwise(waypoints(layout, Vehicle.BOAT, lane))
        passed = [place_at(layout, point) for point in walk(course, 3)]
        assert set(passed) <= set(layout.pack.map.seas), lane
        assert sum(sea in lane for sea in passed) > 0.9 * len(passed), lane


@on_every_map
@pytest.mark.parametrize("vehicle", Vehicle)
def test_a_route_runs_from_inside_its_first_place_to_inside_its_last(layout, vehicle):
    for one, other in links(layout.pack.map, vehicle):
        for start, end in (one, other), (other, one):
            line = waypoints(layout, vehicle, [start, end])
            assert (place_at(layout, line[0]), place_at(layout, line[-1])) == (start, end)
            assert all(point != onward for point, onward in pairwise(line))


@on_every_map
@pytest.mark.parametrize("vehicle", [Vehicle.BOAT, Vehicle.TRUCK])
def test_the_way_back_is_the_way_there(layout, vehicle):
    for link in links(layout.pack.map, vehicle):
        assert waypoints(layout, vehicle, link[::-1]) == waypoints(layout, vehicle, link)[::-1]


def test_a_route_is_drawn_only_if_the_vehicle_moves():
    start, end = AUTOMATIC.pack.map.roads[0]
    assert waypoints(AUTOMATIC, Vehicle.TRUCK, [start]) == [berth(AUTOMATIC, start)]
    assert len(parsed(draw_route(AUTOMATIC, Vehicle.TRUCK, [start]))) == 0
    assert styled(parsed(draw_route(AUTOMATIC, Vehicle.TRUCK, [start, end])), "route-line")
