import pytest

from haulage import logistico
from haulage.core.record import FaultyRecord
from haulage.logistico.game import from_record
from tests.logistico.positions import position, record


def changed(path, value):
    data = holder = record()
    *parents, last = path
    for key in parents:
        holder = holder[key]
    holder[last] = value
    return data


ANN = ("setup", "players", 0)
MAP = ("pack", "map")


@pytest.mark.parametrize(
    ("path", "value", "saying"),
    [
        (["format"], 2, "Update Haulage"),
        (["rules_revision"], 2, "Update Haulage"),
        (["game"], "talathen", "not of logistico"),
        (["moves"], "rest", "moves: This should be a list"),
        (["setup", "round"], 21, "ends with round 20"),
        (["setup", "round"], 0, "setup.round"),
        (["setup", "players"], [], "2 to 5 players, not 0"),
        (["setup", "goods"], {"s1": ["red"]}, '"s1" is not an area'),
        (["setup", "demands"], {"n1": "pink"}, "setup.demands.n1"),
        ([*ANN, "boat"], "n1", 'players[0].boat: "n1" is not a sea space'),
        ([*ANN, "plane"], "n2", "not an airfield"),
        ([*ANN, "plane"], None, "players[0].plane"),
        ([*ANN, "money"], 2.5, "a whole number, not 2.5"),
        ([*ANN, "name"], "\x1b[2J", "control character"),
        ([*ANN, "cards"], ["zz"], '"zz" is not an area'),
        ([*ANN, "cargo"], {"plane": ["red"] * 4}, "holds 3 goods, not 4"),
        ([*ANN, "cargo"], {"boat": ["red"]}, "is sold"),
        (["pack", "rules"], {"storrage": 1}, 'Did you mean "storage"'),
        ([*MAP, "roads"], [["n1", "s1"]], 'roads[0]: This names "s1" where an area'),
        ([*MAP, "seas"], ["s1", "s2", "s3", "N1"], 'Two places have the id "n1"'),
        ([*MAP, "seas"], ["deep sea"], "a space or a comma"),
        ([*MAP, "seas"], [f"s{n}" for n in range(501)], "at most 500"),
        ([*MAP, "cards"], [["n1", "s1"], ["n1", "s2"]], "rule L4"),
    ],
)
def test_a_faulty_set_up_names_its_place_and_no_move(path, value, saying):
    with pytest.raises(FaultyRecord) as caught:
        from_record(changed(path, value))
    assert saying in str(caught.value)
    assert caught.value.move is None


def test_a_move_that_is_not_text_is_named_by_its_index():
    with pytest.raises(FaultyRecord) as caught:
        position(moves=["rest", 7])
    assert caught.value.move == 1


def test_a_written_record_spells_out_the_rules():
    rules = position().record()["pack"]["rules"]
    assert rules["costs"] == [0, 1, 2, 4, 6, 9, 12, 16, 20]
    assert len(rules["income"]) == 20
    assert rules["income"][2] == {"delivery": 12, "bonus": 18, "shown": 6}


def test_a_view_holds_only_its_own_cards():
    one, other = (position(cards=["n2"], bo={"cards": [card]}) for card in ("e1", "e3"))
    assert one.view(0) == other.view(0)
    assert one.view() == other.view()
    assert (one.view(0).cards, one.view(1).cards, one.view().cards) == (("n2",), ("e1",), ())


def test_spoiling_a_view_leaves_the_game_alone():
    game = logistico.new_game(["Ann", "Bo"], seed=1)
    view = game.view(0)
    for part in (view.goods, view.demands, view.players[0].places, view.players[0].cargo):
        part.clear()
    assert game.view(0) == logistico.new_game(["Ann", "Bo"], seed=1).view(0)


def test_changing_one_hold_leaves_the_packs_other_holds():
    pack = position(rules={"holds": {"plane": 9}}).view().pack
    holds = pack.with_rules({"holds": {"boat": 7}}).rules.holds
    assert (holds.boat, holds.plane, holds.truck) == (7, 9, 2)
