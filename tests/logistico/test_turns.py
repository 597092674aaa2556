import pytest

from haulage.logistico.game import from_record
from tests.logistico.positions import money, position, record
from tests.refusals import refused

TO_THE_TRUCKS = ["rest", "rest"]


def test_a_refusal_does_the_sum_and_names_its_rule():
    game = position(boat="s1", goods={"n1": ["red"], "n2": ["grey"]}, demands={"e1": "red"})
    sum = "Delivering earns 8 but 5 actions cost 9: a delivery must make a profit. (rule L17)"
    with refused("L17", sum):
        game.play("load red n1, load grey n2, move s2, move s3, unload red e1")


def test_l17_a_shown_card_counts_towards_the_profit():
    game = position(
        boat="s1", goods={"n1": ["red"], "n2": ["grey"]}, demands={"e1": "red"}, cards=["n3"]
    )
    game.play("load red n1, load grey n2, move s2, show n3, move s3, unload red e1")
    assert money(game) == [40 + 8 + 4 - 9, 40]


def test_l20_a_card_may_be_shown_before_a_sale_on_a_rivals_space():
    game = position(boat="s1", cards=["n2"], bo={"boat": "s1"})
    game.play("show n2, sell")
    assert money(game) == [40 + 4 + 3, 40]


def test_l8_rivals_who_start_together_must_still_part():
    game = position(boat="s1", goods={"n1": ["red"]}, bo={"boat": "s1"})
    with refused("L19", "Bo's boat"):
        game.play("load red n1")


def test_l23_no_money_is_not_debt():
    game = position(money=0)
    game.play("move e1, move n1, move e1, move n1")
    assert money(game) == [-6, 40]


def test_l18_a_boat_reaches_a_plane_only_on_its_shore():
    game = position(boat="s2", cargo={"boat": ["red"]})
    with refused("L18"):
        game.play("give red plane, move s1")
    game.play("move s1, give red plane")
    assert game.view().players[0].cargo == {"boat": (), "plane": ("red",)}


def test_case_and_spaces_do_not_matter():
    game = position(boat="s1", goods={"n1": ["red"]})
    game.play("  LOAD  Red N1 ,Move\tS2 ")
    assert game.moves == ("load red n1, move s2",)


@pytest.mark.parametrize(
    ("move", "saying"),
    [
        ("", "must take an action"),
        ("move s2,", "Step 2 is empty"),
        ("sail s2", "A step starts with"),
        ("move", '"move PLACE"'),
        ("move s2 quickly", '"move PLACE"'),
        ("move s9", 'no place "s9"'),
        ("load pink n1", '"pink" is not a colour'),
        ("load red", "A boat names the area"),
        ("give red train", '"train" is not a vehicle'),
        ("give red boat", "one of your other vehicles"),
        ("give red truck", "sold your truck"),
        ("sell, move s2", "Nothing may follow"),
        pytest.param("give red plane, take red plane, " * 50 + "sell", "at most 100", id="101"),
    ],
)
def test_a_slip_is_explained(move, saying):
    with refused(saying=saying):
        position(boat="s1", cargo={"boat": ["red"]}).play(move)


def test_a_turn_may_have_a_hundred_steps():
    game = position(boat="s1", cargo={"boat": ["red"]})
    game.play("give red plane, take red plane, " * 49 + "give red plane, sell")
    assert money(game) == [43, 40]


@pytest.mark.parametrize("move", ["", "rest, rest", "move e1, rest", "rest, move e1"])
def test_rest_is_a_whole_turn(move):
    with refused("L20"):
        position().play(move)


def test_a_pair_that_is_road_and_highway_is_a_highway():
    data = record(truck="n1", moves=[*TO_THE_TRUCKS, "move n2"])
    data["pack"]["map"]["roads"].append(["n2", "n1"])
    assert money(from_record(data)) == [39, 40]


def test_the_numbers_come_from_the_pack():
    rules = {
        "costs": [0, 3, 5, 6, 7],
        "actions": {"road": 3},
        "storage": 10,
        "sale": 7,
        "income": [{"delivery": 50, "bonus": 0, "shown": 0}],
    }
    game = position(
        rules=rules, boat="s1", truck="n2", cargo={"truck": ["red", "red"]}, demands={"n3": "red"}
    )
    for move in ["sell", *TO_THE_TRUCKS, "move n3, unload red"]:
        game.play(move)
    assert (money(game), game.over) == ([40 + 7 + 50 - 7 - 10, 40], True)


@pytest.mark.parametrize(
    ("rules", "move", "rule"),
    [
        ({"holds": {"plane": 1}}, "load red, load red", "L15"),
        ({"costs": [0, 1]}, "load red, load red", "L14"),
        ({"actions_in_debt": 1}, "load red, load red", "L23"),
    ],
)
def test_the_limits_come_from_the_pack(rules, move, rule):
    with refused(rule):
        position(rules=rules, money=-1, goods={"n1": ["red", "red"]}).play(move)
