"""A change of pack."""

import json

from haulage.talathen.campaign import from_record
from tests.refusals import refused
from tests.talathen.campaigns import (
    CARDS,
    PACK,
    buying,
    campaign,
    card,
    counts,
    dealt,
    gm,
    next_round,
    played,
    told,
)


def repack(*cards, without=(), **changes):
    names = {*without, *(new["name"] for new in cards)}
    kept = [old for old in CARDS if old["name"] not in names]
    return f"repack = {json.dumps(PACK | {'cards': [*kept, *cards]} | changes)}"


def test_the_past_stays_and_the_next_round_has_the_new_prices():
    game = next_round(buying("buy fuel from production"))
    past = game.log()
    played(game, repack(card("Fuel", "basic", 3)), "deal", "next", "next")
    game.play("buy fuel from production")
    assert (gm(game).treasury, counts(gm(game).stockpile)) == (20 - 1 + 8 - 3, {"fuel": 2})
    again = from_record(game.record())
    assert (gm(again), again.log()[: len(past)]) == (gm(game), past)


def test_a_running_contract_keeps_its_terms():
    game = next_round(buying("buy charter from naboo"))
    richer = card("Charter", "rebel", kind="contract", term=9, effect={"credits": 50})
    played(game, repack(richer), "deal")
    [contract] = gm(game).contracts
    assert (contract.card.name, contract.last_round) == ("Charter (old)", 3)
    assert gm(game).treasury == 20 - 1 + 8 + 2


def test_a_dropped_resource_stays_in_the_stockpile_and_is_made_no_more():
    game = next_round(buying("buy fuel from production"))
    view = gm(played(game, repack(card("Ore", "basic"), without=["Fuel"])))
    assert counts(view.stockpile) == {"fuel": 1}
    assert view.manufacturing == {"food": 1, "ammo": 0, "ore": 0}


def test_the_differences_are_listed_for_the_gm_and_the_rulings_stay():
    order = repack(
        card("Rope", cost=2, copies=6), card("Nets"), without=["Codes"], rules={"success": 3}
    )
    game = campaign(rulings={"round_up": True})
    assert [event.text for event in game.play(order) if event.secret] == [
        "The card Rope: cost from 1 to 2.",
        "The card Nets is new.",
        "The card Codes is gone.",
        "The rules: success from 2 to 3.",
    ]
    assert game.rulings.round_up
    assert "Nets" not in told(game)


def test_a_pack_changes_only_between_rounds():
    with refused(saying="Replenish"):
        dealt(repack())


def test_a_pack_that_would_break_a_card_in_play_is_refused():
    crate = card("Crate", effect={"cards": {"Rope": 1}})
    game = campaign(pack={"cards": [*CARDS, crate]}, stockpile={"Crate": 1})
    with refused(saying='this pack lacks. Crate: There is no card of goods "rope"'):
        game.play(repack(without=["Rope"]))


def test_a_new_order_of_the_worlds_and_a_card_that_stays_in_play_are_told_as_such():
    order = repack(without=["Fuel", "Codes"], worlds=PACK["worlds"][::-1])
    assert [event.text for event in campaign(stockpile={"Fuel": 1}).play(order)][1:] == [
        "The card Fuel is not in the pack, but stays in play.",
        "The card Codes is gone.",
        "The trade worlds are in another order.",
    ]
