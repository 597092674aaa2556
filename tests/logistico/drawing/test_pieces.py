import re
from dataclasses import replace
from itertools import combinations, product
from xml.etree import ElementTree

import pytest

from haulage import logistico
from haulage.logistico.drawing import icons
from haulage.logistico.drawing.geometry import around
from haulage.logistico.drawing.labels import labels
from haulage.logistico.drawing.tokens import Drafting, draw_tokens
from haulage.logistico.game import load_pack
from haulage.logistico.pieces import Colour, Vehicle
from haulage.logistico.state import Due, Player, Position
from tests.logistico.drawing.boards import AUTOMATIC, inside, on_every_map, parsed, styled
from tests.logistico.positions import position

FULL_HOLDS = {  # L15
    Vehicle.BOAT: (Colour.BLACK, Colour.BLUE, Colour.RED, Colour.RED),
    Vehicle.PLANE: (Colour.GREEN, Colour.GREY, Colour.WHITE),
    Vehicle.TRUCK: (Colour.ORANGE, Colour.PURPLE),
}
# How much each shape covers, in the order to look for them: a vehicle has crates inside it.
SIZES = {
    "vehicle": (57, 39),
    "crate": (31, 31),
    "disc": (35, 35),
    "bonus-flag": (17, 34),
    "price": (39, 21),
}
ROUNDING = 0.2  # Positions are written to one decimal.


def crowded(layout, place):
    """Five players have every vehicle that can be in the place there, fully laden."""
    ashore = place in layout.pack.map.areas
    kinds = [Vehicle.PLANE, Vehicle.TRUCK] if ashore else [Vehicle.BOAT]
    player = Player("Ann", 0, dict.fromkeys(kinds, place), {k: FULL_HOLDS[k] for k in kinds}, 0)
    return Position(
        layout.pack,
        rules_revision=1,
        round=1,
        final=False,
        due=Due(0, kinds[0]),
        goods={place: (Colour.RED, Colour.WHITE)} if ashore else {},
        demands={place: Colour.BLUE} if ashore else {},
        players=(player,) * 5,
    )


def box(token):
    x, y, *scaled = map(float, re.findall(r"-?[\d.]+", token.get("transform")))
    scale = scaled[0] if scaled else 1
    width, height = next(size for style, size in SIZES.items() if styled(token, style))
    return around((x, y), width * scale, height * scale)


def crowd(layout, place):
    """The box of every piece in a crowded place, with a bonus flag and a price tag too."""
    shown = crowded(layout, place)
    kind = Vehicle.TRUCK if place in layout.pack.map.areas else Vehicle.BOAT
    start = replace(shown, due=Due(len(shown.players), kind))  # A sixth is on the way.
    drawn = draw_tokens(layout, shown, [place], Drafting(start, {place: "12"}))
    return [box(token) for token in parsed(drawn)]


def middle(box):
    return (box.left + box.right) / 2, (box.top + box.bottom) / 2


def overlap(one, other):
    across = min(one.right, other.right) - max(one.left, other.left)
    down = min(one.bottom, other.bottom) - max(one.top, other.top)
    return min(across, down) > ROUNDING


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


@on_every_map
def test_five_players_fit_in_any_one_place_with_nothing_overlapping(layout):
    printed = [label.box for label in labels(layout)]
    for place in layout.at:
        boxes = crowd(layout, place)
        # Ten vehicles, two goods, a demand and a flag, or else five boats; and the price.
        assert len(boxes) == (15 if place in layout.pack.map.areas else 6), place
        assert not any(overlap(*pair) for pair in combinations(boxes, 2)), place
        assert not any(overlap(*pair) for pair in product(boxes, printed)), place
        assert all(inside(middle(piece), layout.outlines[place]) for piece in boxes), place


@on_every_map
def test_crowds_in_neighbouring_places_keep_apart(layout):
    map, crowds = layout.pack.map, {place: crowd(layout, place) for place in layout.at}
    for one, other in map.roads + map.highways + map.lanes + map.shores:
        assert not any(overlap(*pair) for pair in product(crowds[one], crowds[other])), (one, other)


@pytest.mark.parametrize("kind", Vehicle)
def test_every_good_aboard_can_be_seen(kind):
    drawn = parsed(icons.vehicle(kind, 0, FULL_HOLDS[kind]))
    crates = [node for node in drawn if styled(node, "crate")]
    assert tuple(styled(node, "crate")[0].get("data-good") for node in crates) == FULL_HOLDS[kind]
    assert not any(overlap(*pair) for pair in combinations(map(box, crates), 2))


def test_each_of_the_nine_goods_has_its_own_symbol_which_its_demand_shares():
    def symbols(shape):
        return [styled(parsed(shape(colour)), "symbol")[0].get("d") for colour in Colour]

    assert len(set(symbols(icons.crate))) == 9
    assert symbols(icons.disc) == symbols(icons.crate)


def test_a_good_is_square_and_a_demand_is_round():
    for colour in Colour:
        good, demand = ({n.tag for n in parsed(s(colour))} for s in (icons.crate, icons.disc))
        assert (good - demand, demand - good) == ({"rect"}, {"circle"})


def test_only_a_seats_own_view_flags_its_cards():
    game = position(cards=["n2"], bo={"cards": ["e3"]})
    flagged = [[t for t in targets(game.view(s)) if "demand" in t] for s in (0, 1, None)]
    assert flagged == [["demand n2"], ["demand e3"], []]


@on_every_map
@pytest.mark.parametrize("emptied", [{}, {"goods": {}, "demands": {}}], ids=["stocked", "bare"])
def test_a_bonus_flag_shifts_nothing_else(layout, emptied):
    areas = layout.pack.map.areas
    shown = replace(crowded(layout, areas[0]), **emptied)
    plain, flagged = (parsed(draw_tokens(layout, shown, cards)) for cards in ((), areas))
    others = [token for token in flagged if not styled(token, "bonus-flag")]
    assert len(flagged) - len(others) == len(areas)
    assert list(map(ElementTree.tostring, others)) == list(map(ElementTree.tostring, plain))


@on_every_map
def test_goods_that_a_draft_drops_move_nothing_and_cover_nothing(layout):
    def boxes(shown):
        return [box(each) for each in parsed(draw_tokens(layout, shown, [], Drafting(start, {})))]

    for area in layout.pack.map.airfields:  # They have the least room.
        truck = Player("Ann", 0, {Vehicle.TRUCK: area}, {Vehicle.TRUCK: ()}, 0)
        start = replace(crowded(layout, area), players=(truck,), due=Due(0, Vehicle.TRUCK))
        heap = (*start.goods[area], *FULL_HOLDS[Vehicle.TRUCK])
        before, after = boxes(start), boxes(replace(start, goods={area: heap}))
        assert (after[: len(before)], len(after)) == (before, len(before) + 2), area
        assert not any(overlap(*pair) for pair in combinations(after, 2)), area
        assert all(inside(middle(piece), layout.outlines[area]) for piece in after), area
        assert all(piece.right - piece.left > 15 for piece in after), area


def test_a_price_tag_names_its_place_and_says_if_stopping_is_barred():
    start, passed, end = AUTOMATIC.pack.map.areas[:3]
    prices = {passed: "2", end: "5"}
    shown = replace(crowded(AUTOMATIC, start), due=Due(0, Vehicle.TRUCK))
    drawn = parsed(draw_tokens(AUTOMATIC, shown, [], Drafting(shown, prices, {passed})))
    tags = {tag.get("data-target"): tag.findtext(".//text") for tag in styled(drawn, "trip")}
    assert tags == {f"place {passed}": "2", f"place {end}": "5"}
    assert [tag.get("data-target") for tag in styled(drawn, "barred")] == [f"place {passed}"]


def test_a_players_name_stays_text():
    svg = ElementTree.fromstring(position(name="<b>Ann & co</b>")._repr_svg_())
    assert "<b>Ann & co</b>'s plane, carrying nothing" in svg.itertext()
