"""The worked cases of the rules, row by row."""

import pytest

from haulage import talathen
from tests.refusals import refused
from tests.talathen.campaigns import (
    TREASURY,
    buying,
    campaign,
    counts,
    dealt,
    gm,
    on_sale,
    played,
    smuggling,
    told,
)

T4, T5 = {"plain_symbols": True}, {"round_up": True}


@pytest.mark.parametrize(
    ("income", "symbols", "price"),
    [(8, "S S T", 6), (2, "S S S T T", 1), (8, "triumph, despair", 9)],
)
def test_t11(income, symbols, price):
    view = gm(dealt(f"invest Fin = {symbols}", "pay Fin", income=income))
    assert (view.treasury, view.income) == (12 + income - price, income + 1)


@pytest.mark.parametrize(("value", "symbols", "price"), [(0, "F A A", 5), (2, "despair, F", 24)])
def test_t14(value, symbols, price):
    orders = f"improve Manu = {symbols}", "pay Manu on Ammo"
    view = gm(dealt(*orders, manufacturing={"Ammo": value}, treasury=30))
    assert (view.treasury, view.manufacturing["ammo"]) == (38 - price, value + 1)


@pytest.mark.parametrize(
    ("symbols", "rulings", "receives"),
    [
        ("triumph, S, A", {}, 5),
        ("triumph, S, A", T4, 4),
        ("triumph, F", {}, 2),
        ("triumph, F", T5, 3),
        ("triumph, S, F", {}, 3),
        ("triumph, S, F", T4, 2),
        ("F F T", {}, 0),
    ],
)
def test_t12(symbols, rulings, receives):
    game = dealt(f"finance Fin = {symbols}", rulings=rulings)
    assert gm(game).treasury == TREASURY - 1 + receives


@pytest.mark.parametrize(("rulings", "boosts"), [({}, "bb"), (T4, "b")])
def test_t13(rulings, boosts):
    orders = "support Mara = triumph, S, S, F", "next", "send Kel to Naboo", "send Juno to Varn"
    pools = [str(run.pool) for run in gm(dealt(*orders, rulings=rulings)).runs.values()]
    assert pools == [f"yygg{boosts}p", f"yygg{boosts}pp"]


def test_t15():
    game = dealt("overtime Manu = S S A")
    for resources in ("Fuel, Food, Ammo", "Fuel, Fuel"):
        with refused("T15"):
            game.play(f"produce {resources} by Manu")
    game.play("produce Fuel, Ammo by Manu")
    assert on_sale(game, "production") == {"fuel": 3, "food": 1, "ammo": 1}


@pytest.mark.parametrize(
    ("symbols", "rulings", "stage", "credits"),
    [
        ("triumph, S, S", {}, "through", 2),
        ("triumph, S", {}, "through", 2),
        ("triumph, S", T4, "through", 1),
        ("S, despair", {}, "failed", 0),
        ("triumph, F", {}, "failed", 0),
    ],
)
def test_t19(symbols, rulings, stage, credits):
    view = gm(smuggling("send Kel to Naboo", f"run Kel = {symbols}", rulings=rulings))
    assert (view.runs["kel"].stage, view.treasury) == (stage, TREASURY + credits)


def test_t20():
    game = smuggling("send Kel to Naboo with 2 Red", "run Kel = F", "despair Kel = captured")
    view = gm(played(game, "reroll Kel = captured", "reroll Kel = wounded"))
    kel = view.characters["kel"]
    assert (view.squadrons["red"].fighters, kel.captured, kel.wounded_until) == (1, False, 2)
    assert view.runs["kel"].stage == "stopped"


def test_t22():
    game = buying(*(f"buy {card} from Naboo" for card in ("rope", "rope", "charter", "grant")))
    with refused("T22", "Hawk is full"):
        game.play("buy rope from Naboo")


def test_t8():
    game = campaign("deal", diplomacy={"Kronos": {"station": True, "rebels": 3, "empire": 3}})
    assert on_sale(game, "local") == {"rope": 1}


def test_round_three_of_the_real_campaign():
    game = talathen.new_campaign(seed=3)
    played(game, *["deal", "next", "next", "next", "next", "next"] * 2)
    played(game, "adjust income to 8: as the report has it", "deal", "next")
    played(game, "send Kel to Naboo", "send Juno to Scoria with 2 Ember", "send Rook to Ilmar")
    played(game, "run Kel = S A", "run Juno = F T", "run Rook = F")
    played(game, "despair Juno = captured", "reroll Juno = captured", "reroll Juno = wounded")
    played(game, "despair Rook = snatch victory", "next")
    bought = [
        next(card for card in gm(game).markets[world].cards if card.kind == "goods")
        for world in ("naboo", "ilmar")
    ]
    played(game, f"buy {bought[0].key} from Naboo", f"buy {bought[1].key} from Ilmar")
    with refused("T22", "No smuggler got through"):
        game.play(f"buy {gm(game).markets['scoria'].cards[0].key} from Scoria")
    game.play("adjust stockpile of Safe Transports by +2: a gift from the Naboo")

    view = gm(game)
    assert (view.round, view.treasury) == (3, 3 + 6 + 6 + 8 - bought[0].cost - bought[1].cost)
    assert counts(view.stockpile)["safe-transports"] == 2
    assert sum(counts(view.stockpile).values()) == 4
    assert view.squadrons["ember-squadron"].fighters == 2
    assert view.characters["juno-pash"].wounded_until == 4
    assert "a gift from the Naboo" in told(game)
