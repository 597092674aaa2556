import pytest

from haulage import bots, logistico
from tests.logistico.positions import money, position
from tests.refusals import refused

BOTS = pytest.mark.parametrize("bot", [bots.random, bots.greedy])
FAR_FROM_THE_END = dict.fromkeys(["n2", "n3", "n4", "e2", "e3", "e4", "n1"], "purple")


@BOTS
@pytest.mark.parametrize("players", [2, 5])
def test_a_bot_plays_a_whole_game_through_the_referee(bot, players):
    game = logistico.new_game(list("ABCDE"[:players]), seed=players)
    while not game.over:
        game.play(bot(game.view(game.seat)))
    assert game.view().winners


@BOTS
def test_the_same_view_and_seed_give_the_same_move(bot):
    one, other = (logistico.new_game(["Ann", "Bo"], seed=3).view(0) for _ in range(2))
    assert [str(bot(one, seed=n)) for n in range(3)] == [str(bot(other, seed=n)) for n in range(3)]


def test_random_varies_with_its_seed():
    view = logistico.new_game(["Ann", "Bo"], seed=3).view(0)
    assert len({bots.random(view, seed) for seed in range(20)}) > 5


@BOTS
def test_a_bot_moves_only_for_the_seat_that_is_due(bot):
    with refused("L10", "Ann's turn"):
        bot(position().view(1))


@BOTS
def test_a_boat_that_is_hemmed_in_is_sold(bot):
    game = position(boat="s1", money=-1, rules={"actions_in_debt": 1}, bo={"boat": "s2"})
    assert str(bot(game.view(0))) == "sell"


def test_greedy_takes_the_publishers_first_example():
    game = position(boat="s1", goods={"n1": ["white"]}, demands={"e3": "white"}, round=20)
    assert str(bots.greedy(game.view(0))) == "load white n1, move s2, move s3, unload white e3"


def test_greedy_fetches_from_its_plane_and_prefers_its_bonus_card():
    demands = {"n3": "red", "e3": "red"}
    game = position(boat="s1", cargo={"plane": ["red"]}, demands=demands, cards=["e3"], round=2)
    game.play(bots.greedy(game.view(0)))
    assert money(game) == [40 + 16 - 4, 40]


def test_greedy_rests_a_plane_with_nothing_to_do():
    game = position(goods={"n1": ["red"]}, demands=FAR_FROM_THE_END)
    assert str(bots.greedy(game.view(0))) == "rest"


def test_greedy_drops_a_good_that_would_only_cost_storage():
    game = position(cargo={"plane": ["red"]}, demands=FAR_FROM_THE_END)
    assert str(bots.greedy(game.view(0))) == "unload red"
