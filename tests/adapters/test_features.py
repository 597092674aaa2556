"""The map is that of `tests/logistico/cases`, and the figures follow from the rules."""

from haulage.adapters.features import Features, Summary, features_of, summary_of
from haulage.logistico.notation import parse_move
from haulage.logistico.steps import take_steps
from haulage.logistico.view import own_turn
from tests.logistico.positions import position

FAR = 8  # a whole turn's actions (L14)


def features(game, move):
    return features_of(take_steps(own_turn(game.view(0)), parse_move(move).steps))


def test_a_delivery_on_a_card_with_a_second_good_kept_aboard():
    game = position(
        boat="s1",
        goods={"n1": ["red", "blue"], "n2": ["green"]},
        demands={"n3": "red", "e3": "blue", "e1": "green"},
        cards=["n3", "e3", "n1"],
    )
    assert features(game, "load red n1, load blue n1, move s2, unload red n3") == Features(
        profit=14 - 6,
        actions=4,
        deliveries=1,
        cards_used=1,
        sale=False,
        goods_aboard=1,
        goods_for_cards=1,
        cargo_distance=1,  # to s3
        job_distance=1 + 2,  # back to s1 for the green, and on to s3
        card_distance=1,  # to s1, since n1 has no disc
    )


def test_a_sale_leaves_the_cargo_of_the_other_vehicles_and_no_way_to_anything():
    game = position(
        boat="s1",
        truck="n1",
        cargo={"boat": ["red"], "plane": ["red"], "truck": ["red"]},
        goods={"n2": ["red"]},
        demands={"n3": "red"},
        cards=["n2"],
    )
    assert features(game, "sell") == Features(
        profit=3,
        actions=0,
        deliveries=0,
        cards_used=0,
        sale=True,
        goods_aboard=2,
        goods_for_cards=0,
        cargo_distance=FAR + 1 + 2,  # n3 has no airfield; the truck takes a highway and a road
        job_distance=FAR,
        card_distance=FAR,
    )


def test_a_summary_is_the_viewers_own():
    game = position(round=3, money=25, demands={"n3": "red"})
    assert summary_of(game.view(1)) == Summary(3, False, 12, 1, 40, 15, False, True, False)
