from collections import Counter

import pytest

from haulage import logistico
from haulage.core.chance import Chance
from haulage.logistico.deal import deal
from haulage.logistico.game import load_pack
from haulage.logistico.pack import Pack
from tests.logistico.positions import record
from tests.refusals import refused

NAMES = ["Ann", "Bo", "Cleo", "Dev", "Edda"]


@pytest.mark.parametrize("seed", range(10))
def test_l6_every_area_has_a_good_and_a_disc_that_differ(seed):
    view = logistico.new_game(NAMES[:2], seed).view()
    goods = {area: good for area, (good,) in view.goods.items()}
    assert sorted(Counter(goods.values()).values()) == [4] * 9
    assert Counter(view.demands.values()) == Counter(goods.values())
    assert all(view.demands[area] != good for area, good in goods.items())


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_l5_l7_l9_everyone_starts_from_their_own_cards(players):
    pack = load_pack()
    sea_of, island_of = dict(pack.map.cards), pack.map.island_of
    chance = Chance.seeded(players)
    deck = iter(chance.of("cards").shuffled(sea_of))
    setup = deal(pack, NAMES[:players], chance)
    for player in setup.players:
        assert (player.money, player.boat, player.truck) == (40, sea_of[next(deck)], next(deck))
        if players < 5:
            assert island_of[player.plane] == island_of[next(deck)]
    for player in setup.players:
        assert player.cards == (next(deck), next(deck), next(deck))


def test_l7_five_planes_get_an_airfield_each():
    view = logistico.new_game(NAMES, seed=1).view()
    assert {player.places["plane"] for player in view.players} == set(view.pack.map.airfields)


def test_l9_the_variant_deals_one_bonus_card():
    assert len(logistico.new_game(NAMES, 1, rules={"bonus_cards": 1}).view(4).cards) == 1


def test_l11_the_variant_moves_the_start_on_each_round():
    game = logistico.new_game(NAMES[:3], 1, rules={"rotating_start": True})
    starters = {}
    while game.round < 5:
        starters.setdefault(game.round, game.seat)
        game.play("rest" if game.view().due.vehicle == "plane" else "sell")
    assert starters == {1: 0, 2: 1, 3: 2, 4: 0}


@pytest.mark.parametrize("seed", range(10))
def test_l6_another_map_spreads_its_colours_evenly(seed):
    rules = {"colours": 3, "bonus_cards": 0, "planes_dealt_from": 2}
    setup = deal(Pack.read(record(rules=rules)["pack"]), NAMES[:2], Chance.seeded(seed))
    assert sorted(Counter(setup.demands.values()).values()) == [2, 3, 3]
    assert all(setup.goods[area] != (demand,) for area, demand in setup.demands.items())


@pytest.mark.parametrize("players", [1, 6])
def test_l5_is_for_two_to_five(players):
    with refused("L5"):
        logistico.new_game(["Ann"] * players)


def test_a_map_with_too_few_cards_cannot_be_dealt():
    with refused("L7", "2 players draw 12 cards, and this map has 5"):
        deal(Pack.read(record()["pack"]), NAMES[:2], Chance.seeded(1))
