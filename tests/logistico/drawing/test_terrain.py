import re
from collections import Counter
from itertools import combinations
from math import dist, hypot

import pytest

from haulage.logistico.drawing import draw_board
from haulage.logistico.drawing.layout import lay_out
from haulage.logistico.game import load_pack
from haulage.logistico.pack import Pack
from tests.logistico.drawing.boards import (
    edges,
    on_charted_maps,
    on_every_map,
    parsed,
    place_at,
    styled,
    walk,
)
from tests.logistico.positions import record

STRIDE = 4
SHORTEST_BORDER = 12  # Places that only meet at a corner are not neighbours.


def borders(layout):
    """The pairs of places found on the two sides of an outline."""
    lengths = Counter()
    for place in layout.at:
        for (x1, y1), (x2, y2) in edges(layout.outlines[place]):
            length = hypot(x2 - x1, y2 - y1)
            if not length:
                continue
            dx, dy = 2 * (y2 - y1) / length, 2 * (x1 - x2) / length
            points = list(walk([((x1, y1), (x2, y2))], STRIDE))
            for x, y in points:
                sides = {place_at(layout, (x + dx, y + dy)), place_at(layout, (x - dx, y - dy))}
                if len(sides - {None}) == 2 and place in sides:
                    lengths[place, frozenset(sides)] += length / len(points)
    return {pair for (_, pair), length in lengths.items() if length > SHORTEST_BORDER}


def starts(svg, style):
    """Where each part of a path begins."""
    (path,) = styled(svg, style)
    return {(float(x), float(y)) for x, y in re.findall(r"M([\d.]+),([\d.]+)", path.get("d"))}


@pytest.mark.slow
@on_charted_maps
def test_l3_places_share_a_border_just_where_the_map_links_them(layout):
    map = layout.pack.map
    overland = tuple((a, b) for a, b in map.highways if map.island_of[a] == map.island_of[b])
    linked = map.roads + overland + map.lanes + map.shores
    assert borders(layout) == {frozenset(pair) for pair in linked}


@on_charted_maps
def test_each_highway_between_islands_has_one_bridge(layout):
    map = layout.pack.map
    crossings = sum(map.island_of[one] != map.island_of[other] for one, other in map.highways)
    assert len(starts(parsed(draw_board(layout)), "bridge-deck")) == crossings


@on_every_map
def test_every_airfield_is_marked_in_its_own_area(layout):
    marked = parsed(draw_board(layout)).findall(".//*[@class='airfield']/..")
    spots = (re.findall(r"[\d.]+", node.get("transform"))[:2] for node in marked)
    areas = [place_at(layout, (float(x), float(y))) for x, y in spots]
    assert sorted(areas) == sorted(layout.pack.map.airfields)


def test_roads_meet_in_a_square_and_highways_at_a_roundabout():
    map = {
        "islands": {"one": ["a", "b", "c", "cut-off"]},
        "airfields": ["a"],
        "roads": [["a", "b"]],
        "highways": [["b", "c"]],
    }
    layout = lay_out(Pack.read({"map": map}))
    svg = parsed(draw_board(layout))
    assert starts(svg, "town-square") == {layout.at["a"]}
    assert starts(svg, "roundabout") == {layout.at["b"], layout.at["c"]}


@pytest.mark.parametrize(
    "map",
    [
        record()["pack"]["map"],
        load_pack().map.written(),
        {"islands": {"one": ["a"]}, "airfields": ["a"]},
        {"islands": {"unlinked": [f"a{n}" for n in range(30)]}, "airfields": ["a0"]},
    ],
)
def test_a_map_without_drawing_data_is_laid_out_with_no_overlap(map):
    pack = Pack.read({"map": map})
    layout = lay_out(pack)
    assert set(layout.at) == {*pack.map.areas, *pack.map.seas}
    assert all(0 < x < layout.size[0] and 0 < y < layout.size[1] for x, y in layout.at.values())
    assert all(dist(*pair) > 90 for pair in combinations(layout.at.values(), 2))
    assert all(place_at(layout, point) == place for place, point in layout.at.items())


def test_the_names_in_a_pack_stay_text():
    board, island, area = '"Fish" & <i>chips</i>', "<b>Isle</b>", "<u>Port</u>"
    outline = [[0, 0], [300, 0], [300, 300], [0, 300]]
    pack = {
        "name": board,
        "map": {"islands": {"one": ["a"]}, "airfields": ["a"]},
        "drawing": {
            "islands": {"one": {"name": island, "at": [150, 40]}},
            "places": {"a": {"name": area, "at": [150, 150], "outline": outline}},
        },
    }
    svg = parsed(draw_board(lay_out(Pack.read(pack))))
    assert svg.get("aria-label") == f"The board: {board}"
    assert [name.text for name in svg.findall(".//{*}text")] == [island, area]
    assert svg.findtext(".//*[@data-target='place a']/{*}title") == area
