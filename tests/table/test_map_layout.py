"""Where the trade map puts its worlds."""

from itertools import combinations, pairwise
from random import Random

import pytest

from haulage.table.talathen.map_layout import narrow_layout, placed_layout, wide_layout
from haulage.talathen.rules import Risk

HAIR = 1e-6


def worlds(count, seed=0):
    rng = Random(seed)
    return tuple((f"w{n}", rng.choice(list(Risk))) for n in range(count))


def assert_apart_and_inside(layout, count):
    boxes = [
        (x - room.left, y - room.above, x + room.right, y + room.below)
        for (x, y), room in layout.spots.values()
    ]
    assert len(boxes) == count
    for left, top, right, bottom in boxes:
        assert min(left, top, layout.width - right, layout.height - bottom) > -HAIR
    for one, other in combinations(boxes, 2):
        gaps = (one[0] - other[2], other[0] - one[2], one[1] - other[3], other[1] - one[3])
        assert max(gaps) > -HAIR


@pytest.mark.parametrize("layout", [wide_layout, narrow_layout])
def test_our_own_layouts_keep_any_number_of_worlds_apart(layout):
    for count in (*range(33), 60, 200):
        assert_apart_and_inside(layout(worlds(count, seed=count)), count)


def test_nine_worlds_of_any_risks_get_type_of_24_px_in_a_box_of_1300():
    widths = {wide_layout(worlds(n, seed)).width for n in range(1, 10) for seed in range(30)}
    assert 1300 / max(widths) >= 24


@pytest.mark.parametrize("count", [14, 30, 45, 200])
def test_many_worlds_fill_at_least_a_third_of_the_map(count):
    layout = wide_layout(worlds(count))
    taken = sum(room.width * room.height for _, room in layout.spots.values())
    assert taken > layout.width * layout.height / 3


def test_the_risk_rises_with_the_distance_from_home():
    some = worlds(14)
    orbits = [orbit.risk for orbit in wide_layout(some).orbits if orbit.risk]
    spots = narrow_layout(some).spots
    downwards = [risk for _, risk in sorted(some, key=lambda world: spots[world[0]].at.y)]
    for risks in (orbits, downwards):
        assert (risks[0], risks[-1]) == (Risk.LOW, Risk.HIGH)
        assert all([*Risk].index(a) <= [*Risk].index(b) for a, b in pairwise(risks))


@pytest.mark.parametrize("count", [2, 9, 30, 200])
@pytest.mark.parametrize("place", [(0.5, 0.5), (1, 0)])
def test_worlds_that_are_placed_on_one_point_stand_apart(count, place):
    places = tuple((key, place) for key, _ in worlds(count))
    assert_apart_and_inside(placed_layout(worlds(count), places), count)


def test_a_world_with_room_stands_at_its_place_even_near_the_right_edge():
    layout = placed_layout(worlds(9), (("w4", (0.95, 0.5)),))
    assert layout.spots["w4"].at == (0.95 * layout.width, 0.5 * layout.height)
    assert_apart_and_inside(layout, 9)
