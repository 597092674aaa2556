"""What `check` finds in a map. Each test spoils The Three Sisters in one way."""

import pytest

from haulage.core.refusal import Refusal
from haulage.logistico.checks import pack_warnings
from haulage.logistico.game import built_in_map
from haulage.logistico.pack import Pack

SISTERS = built_in_map("three-sisters").written()
MAP = SISTERS["map"]


def pack(rules=None, drawing=None, **map):
    rules = SISTERS["rules"] | (rules or {})
    return Pack.read({"map": MAP | map, "rules": rules, "drawing": drawing or {}})


def warnings(**changes):
    return list(pack_warnings(pack(**changes)))


def without(key, *places):
    return [pair for pair in MAP[key] if not set(pair) & set(places)]


def test_the_map_as_it_is_has_no_warning():
    assert warnings() == []


def test_areas_that_are_linked_only_to_each_other_are_out_of_reach():
    islands = MAP["islands"] | {"ada": [*MAP["islands"]["ada"], "x", "y"]}
    assert warnings(islands=islands, roads=[*MAP["roads"], ["x", "y"]]) == [
        'No vehicle can get to the area "x".',
        'No vehicle can get to the area "y".',
    ]


def test_a_sea_in_two_parts():
    lanes = [*without("lanes", "coral-reef", "pearl-bank"), ["coral-reef", "pearl-bank"]]
    assert warnings(lanes=lanes) == [
        'No lane joins "coral-reef" and "pearl-bank" to the rest of the sea.'
    ]


@pytest.mark.parametrize(
    ("changes", "warning"),
    [
        ({"lanes": without("lanes", "west-deep")}, 'No lane leads to the sea space "west-deep"'),
        ({"roads": without("roads", "cape")}, 'A truck may start at "cape"'),
        ({"airfields": ["pinewood", "beacon"]}, 'The island "cora" has no airfield'),
        ({"islands": MAP["islands"] | {"dot": []}}, 'The island "dot" has no area'),
        ({"roads": [*MAP["roads"], ["cape", "gorse"]]}, '"cape" and "gorse" crosses the sea'),
        ({"cards": MAP["cards"][:11]}, "3 players draw 12 cards, and this map has 11"),
        ({"rules": {"last_round_discs": 12}}, "two rounds at most"),
        ({"rules": {"income": [{"delivery": 1, "bonus": 1, "shown": 9}]}}, "no delivery can"),
        ({"drawing": {"places": {"cape": {"at": [1, 1]}}}}, "and 15 more, so its points go"),
        ({"drawing": {"places": {"cape": {"name": "kiln"}}}}, '2 places are called "kiln"'),
    ],
)
def test_what_is_unwise_is_the_one_warning(changes, warning):
    (found,) = warnings(**changes)
    assert warning in found


def test_a_link_to_nowhere_is_refused_with_its_place_and_a_guess():
    with pytest.raises(Refusal) as refused:
        pack(roads=[["cape", "gorse"], ["cape", "milbrook"]], airfields=["becon"])
    assert str(refused.value).splitlines() == [
        'map.airfields: "becon" is not an area. Did you mean "beacon"?',
        'map.roads[1]: This names "milbrook" where an area belongs. Did you mean "millbrook"?',
    ]


@pytest.mark.parametrize(
    ("key", "most", "made"),
    [
        ("islands", 500, lambda n: MAP["islands"] | {"x": [f"a{i}" for i in range(n - 12)]}),
        ("islands", 500, lambda n: MAP["islands"] | {f"i{i}": [] for i in range(n - 3)}),
        ("seas", 500, lambda n: MAP["seas"] + [f"s{i}" for i in range(n - 8)]),
        ("roads", 5000, lambda n: [["cape", "pinewood"]] * n),
    ],
)
def test_a_map_may_reach_a_limit_and_not_pass_it(key, most, made):
    pack(**{key: made(most)})
    with pytest.raises(Refusal, match=rf"at most.* {most} "):
        pack(**{key: made(most + 1)})
