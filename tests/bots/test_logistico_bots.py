import json
from pathlib import Path
from random import Random

import pytest

from haulage import bots, catalog, logistico
from haulage.bots.logistico import levels
from haulage.lab.tournament import Tournament
from haulage.logistico.game import dealt, from_record, load_pack
from tests.bots.variety import odd_pack
from tests.logistico.positions import money, position
from tests.refusals import refused

BOTS = pytest.mark.parametrize("bot", catalog.BOTS.values())
QUICK_BOTS = pytest.mark.parametrize("bot", [bots.random, bots.gentle, bots.greedy, bots.planner])
PLANNERS = pytest.mark.parametrize("bot", [bots.planner, bots.scout, bots.expert])
FAR_FROM_THE_END = dict.fromkeys(["n2", "n3", "n4", "e2", "e3", "e4", "n1"], "purple")


@QUICK_BOTS
@pytest.mark.parametrize("players", [2, 5])
def test_a_bot_plays_a_whole_game_through_the_referee(bot, players):
    game = logistico.new_game(list("ABCDE"[:players]), seed=players)
    while not game.over:
        game.play(bot(game.view(game.seat)))
    assert game.view().winners


@BOTS
def test_the_same_view_and_seed_give_the_same_move(bot):
    one, other = (logistico.new_game(["Ann", "Bo"], seed=3).view(0) for _ in range(2))
    assert [bot(one, seed) for seed in (-1, 2**100)] == [bot(other, seed) for seed in (-1, 2**100)]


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


def test_greedy_is_frozen_as_the_baseline():
    frozen = json.loads((Path(__file__).parents[1] / "frozen" / "greedy.json").read_bytes())
    game = from_record(frozen | {"moves": []})
    while not game.over:
        game.play(bots.greedy(game.view(game.seat)))
    assert list(game.moves) == frozen["moves"]


def test_gentle_does_one_job_where_greedy_does_two():
    goods, demands = {"n1": ["red", "blue"]}, {"n2": "red", "n3": "blue"}
    view = position(boat="s1", goods=goods, demands=demands, round=20).view(0)
    assert [len(bots.preview(view, bot(view)).demands) for bot in (bots.gentle, bots.greedy)] == [
        1,
        0,
    ]


@PLANNERS
def test_a_good_is_relayed_to_the_only_vehicle_that_can_deliver_it(bot):
    game = position(boat="s3", truck="n3", goods={"e3": ["red"]}, demands={"n4": "red"}, round=20)
    while not game.over:
        game.play(bot(game.view(game.seat)))
    assert money(game) == [40 - 2 - 4 + 46, 40]


@PLANNERS
@pytest.mark.parametrize("contested", ["n1", "n2"])
def test_of_two_equal_discs_the_one_that_a_rival_could_reach_is_taken(bot, contested):
    game = position(
        rules={"costs": [0, 1]},
        round=20,
        boat="s1",
        plane="e1",
        cargo={"boat": ["red"]},
        demands={"n1": "red", "n2": "red"},
        bo={"plane": "e1", "truck": contested, "cargo": {"truck": ["red"]}},
    )
    assert str(bot(game.view(0))) == f"unload red {contested}"


@PLANNERS
def test_an_idle_truck_is_sold_in_the_last_round(bot):
    game = position(truck="n2", round=20, moves=["rest", "rest"])
    assert str(bot(game.view(0))) == "sell"


@pytest.mark.parametrize("bot", [bots.scout, bots.expert])
def test_playouts_serve_for_whole_games_under_odd_rules(monkeypatch, bot):
    monkeypatch.setattr(levels, "EXPERT", levels.EXPERT._replace(choices=4, playouts=2))
    for seed in range(3):
        game = dealt(odd_pack(Random(seed)), ["Ann", "Bo"], seed)
        while not game.over:
            game.play(bot(game.view(game.seat)))
        assert game.view().winners


@pytest.mark.parametrize(
    "pair", [("random", "gentle"), ("gentle", "greedy"), ("greedy", "planner")]
)
def test_each_level_beats_the_one_before(pair):
    tournament = Tournament(load_pack(), pair, seed=1)
    games = 4 if "random" in pair else 200
    assert tournament.results(map(tournament.play, range(games)))["win_share"][1] > 0.6


@pytest.mark.slow
def test_scout_leads_planners():
    tournament = Tournament(load_pack(), ("scout", "planner", "planner", "planner"), seed=1)
    own, *rivals = tournament.results(map(tournament.play, range(16)))["mean_money"]
    assert own > sum(rivals) / len(rivals) + 1


def test_every_level_is_described():
    assert list(catalog.BOT_DESCRIPTIONS) == list(catalog.BOTS)


def test_the_catalog_runs_no_file_for_a_name_from_a_page():
    with refused(saying="There is no bot"):
        catalog.bot("examples/my_bot.py:play")
