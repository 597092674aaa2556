"""Maps that bring little drawing data, or awkward data."""

import re
from base64 import b64encode
from math import dist

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from haulage.core.refusal import Refusal
from haulage.logistico.drawing import draw_board
from haulage.logistico.drawing.layout import lay_out
from haulage.logistico.drawing.links import link
from haulage.logistico.drawing.misfits import misfits
from haulage.logistico.drawing.routes import waypoints
from haulage.logistico.game import built_in_map, dealt
from haulage.logistico.pack import Pack
from haulage.logistico.pieces import Vehicle
from tests.logistico.drawing.boards import AUTOMATIC, on_charted_maps, parsed, place_at, styled

SISTERS = built_in_map("three-sisters")
JPEG = b"\xff\xd8\xff\xe0 the rest of a photo"


def data(kind, content):
    return f"data:image/{kind};base64,{b64encode(content).decode()}"


def pointed(scale=1, **drawing):
    """The Three Sisters without its outlines."""
    places = {p: {"at": [scale * n for n in c.at]} for p, c in SISTERS.drawing.places.items()}
    return Pack.read(SISTERS.written() | {"drawing": {"places": places} | drawing})


@st.composite
def packs(draw):
    areas = [f"a{n}" for n in range(draw(st.integers(1, 9)))]
    seas = [f"s{n}" for n in range(draw(st.integers(0, 5)))]
    islands = {}
    for area in areas:
        islands.setdefault(draw(st.sampled_from("xyz")), []).append(area)

    def pairs(ones, others):
        every = [(one, other) for one in ones for other in others if one != other]
        return draw(st.lists(st.sampled_from(every), max_size=12)) if every else []

    map = {"islands": islands, "airfields": areas[:1], "seas": seas}
    map |= {"roads": pairs(areas, areas), "highways": pairs(areas, areas)}
    map |= {"lanes": pairs(seas, seas), "shores": pairs(seas, areas)}
    coordinate = st.integers(0, 3) | st.integers(0, 900) | st.floats(-100_000, 100_000)
    at = st.fixed_dictionaries({"at": st.tuples(coordinate, coordinate)})
    places = draw(st.just({}) | st.fixed_dictionaries(dict.fromkeys(areas + seas, at)))
    return Pack.read({"map": map, "drawing": {"places": places}})


@pytest.mark.slow
@settings(max_examples=25, deadline=None, derandomize=True)
@given(packs())
def test_every_place_of_any_map_has_ground_of_its_own(pack):
    layout = lay_out(pack)
    svg = parsed(draw_board(layout))
    assert len(styled(svg, "area") + styled(svg, "sea")) == len(pack.map.areas + pack.map.seas)
    assert all(place_at(layout, point) == place for place, point in layout.at.items())
    for lane in pack.map.lanes[:2]:
        assert place_at(layout, waypoints(layout, Vehicle.BOAT, lane)[-1]) == lane[1]


@pytest.mark.parametrize("scale", [0.001, 1, 50])
def test_points_at_any_scale_keep_their_bearings_and_get_room(scale):
    at = lay_out(pointed(scale)).at
    assert 140 <= dist(at["pinewood"], at["dunmore"]) <= 200
    assert at["pinewood"][0] < at["beacon"][0]
    assert at["pinewood"][1] < at["vineyard"][1]


def test_outlines_at_a_tiny_scale_are_enlarged():
    places = {
        place: {
            "at": [n / 100 for n in c.at],
            "outline": [(x / 100, y / 100) for x, y in c.outline],
        }
        for place, c in SISTERS.drawing.places.items()
    }
    at = lay_out(Pack.read(SISTERS.written() | {"drawing": {"places": places}})).at
    assert 110 <= dist(at["pinewood"], at["dunmore"]) <= 200


def test_links_alone_give_back_nearly_every_border_of_the_built_in_map():
    map = AUTOMATIC.pack.map
    assert sum(len(wrong) for wrong in misfits(AUTOMATIC)) < len(map.lanes + map.shores) / 20


@on_charted_maps
def test_a_board_whose_borders_are_its_links_has_no_rocks_or_dots(layout):
    assert misfits(layout) == ([], {})


def test_rocks_close_a_border_that_is_no_lane_and_dots_show_a_lane_with_no_border():
    pack = SISTERS.written()
    pack["map"]["lanes"].remove(["coral-reef", "pearl-bank"])
    pack["map"]["lanes"].append(["west-deep", "east-deep"])
    layout = lay_out(Pack.read(pack))
    svg = parsed(draw_board(layout))
    rocks = re.findall(r"M(\d+) (\d+)", styled(svg, "reef")[0].get("d"))
    beside = {place_at(layout, (int(x) + side, int(y))) for x, y in rocks for side in (-6, 6)}
    assert beside - {None} == {"coral-reef", "pearl-bank"}
    dots = re.findall(r"([\d.]+),([\d.]+)", styled(svg, "passage")[0].get("d"))
    ends = {tuple(map(float, dots[end])) for end in (0, -1)}
    assert ends == {layout.at["west-deep"], layout.at["east-deep"]}


def test_a_long_road_bends_round_the_place_that_it_passes():
    map = {"islands": {"one": ["a", "b", "c"]}, "airfields": ["a"], "highways": [["a", "c"]]}
    places = {area: {"at": [150 * number, 0]} for number, area in enumerate("abc")}
    layout = lay_out(Pack.read({"map": map, "drawing": {"places": places}}))
    assert min(dist(point, layout.at["b"]) for point in link(layout, "a", "c")) > 40


def test_a_page_links_to_a_photo_and_a_picture_that_stands_alone_holds_it():
    pack = pointed(size=SISTERS.drawing.size, photo=data("jpeg", JPEG))
    linked = parsed(draw_board(lay_out(pack), photo_url="/photo")).find("{*}image")
    assert linked.get("href") == "/photo"
    alone = parsed(dealt(pack, ["Ann", "Bo"], 1)._repr_svg_())
    assert alone.find("{*}image").get("href") == pack.drawing.photo


@pytest.mark.parametrize(
    ("drawing", "reason"),
    [
        ({"photo": data("svg+xml", b"<svg/>")}, "JPEG, PNG or WebP"),
        ({"photo": "board.jpg"}, "JPEG, PNG or WebP"),
        ({"photo": data("png", b"<svg/>")}, "claims to be image/png"),
        ({"photo": data("jpeg", JPEG) + "é"}, "damaged"),
        ({"photo": data("jpeg", JPEG + bytes(1_500_000))}, "at most 2 MB"),
        ({"photo": data("jpeg", JPEG)}, 'needs a "size"'),
        ({"photo": data("jpeg", JPEG), "size": [1000, 840]}, '"east-deep" lies off the photo'),
    ],
    ids=["svg", "link", "disguised", "damaged", "large", "sizeless", "cropped"],
)
def test_a_photo_is_a_raster_image_inside_the_pack(drawing, reason):
    with pytest.raises(Refusal, match=reason):
        pointed(**drawing)
