from itertools import combinations
from xml.etree import ElementTree

import pytest

from haulage import logistico
from haulage.logistico.drawing.layout import TILE, lay_out
from haulage.logistico.game import load_pack
from haulage.logistico.pack import Pack
from tests.logistico.positions import position, record


def targets(drawn):
    svg = ElementTree.fromstring(drawn._repr_svg_())
    return [node.get("data-target") for node in svg.iter() if node.get("data-target")]


def test_a_position_draws_every_place_and_piece():
    kinds = [target.split()[0] for target in targets(logistico.new_game(["Ann", "Bo"], 1))]
    counts = {kind: kinds.count(kind) for kind in kinds}
    assert counts == {
        "place": 36 + len(load_pack().map.seas),
        "good": 36,
        "demand": 36,
        "vehicle": 6,
    }


def test_only_a_seats_own_view_flags_its_cards():
    game = position(cards=["n2"], bo={"cards": ["e3"]})
    flagged = [[t for t in targets(game.view(s)) if "demand" in t] for s in (0, 1, None)]
    assert flagged == [["demand n2"], ["demand e3"], []]


def test_a_name_stays_text():
    svg = ElementTree.fromstring(position(name="<b>Ann & co</b>")._repr_svg_())
    assert "<b>Ann & co</b>'s plane, carrying nothing" in svg.itertext()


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
    for (x1, y1), (x2, y2) in combinations(layout.at.values(), 2):
        assert abs(x1 - x2) > TILE[0] or abs(y1 - y2) > TILE[1]
