import pytest

from tests.refusals import refused
from tests.talathen.campaigns import (
    TREASURY,
    buying,
    counts,
    gm,
    next_round,
    on_sale,
    played,
    smuggling,
)


def test_t22_cards_at_home_cost_what_they_say_and_need_no_hold():
    game = buying("buy rope from Naboo", "buy rope from Naboo", "buy rope from local")
    played(game, "buy fuel from production", "buy fuel from production for 1")
    assert (gm(game).treasury, counts(gm(game).stockpile)) == (TREASURY - 5, {"rope": 3, "fuel": 2})
    assert on_sale(game, "production") == {"food": 1}


@pytest.mark.parametrize(
    ("orders", "rule"),
    [
        (["buy rope from Varn"], "T22"),
        (["buy codes from Naboo"], "T22"),
        (["buy rope from local for 0"], "T22"),
        (["buy rope from local", "buy rope from local"], "T22"),
        (["adjust treasury to 0: robbed", "buy grant from Naboo"], "T22"),
        (["donate 1 from Ann"], "T23"),
        (["donate 2 from Bo"], "T23"),
        (["buy rope from local as Bo"], "T26"),
        (["close", "buy rope from local"], "T26"),
        (["close", "buy rope from Naboo as Bo"], "T26"),
        (["close", "buy rope from local as Bo", "buy fuel from production as Bo"], "T22"),
    ],
)
def test_the_last_order_is_refused(orders, rule):
    game = buying(*orders[:-1])
    with refused(rule):
        game.play(orders[-1])


@pytest.mark.parametrize(("switched", "credits"), [(False, 1), (True, 2)])
def test_t23_a_credit_for_each_rich_player_or_character(switched, credits):
    players = gm(buying(rulings={"credit_per_character": switched})).players
    assert (players["ann"].credits, players["bo"].credits) == (0, credits)


def test_t23_the_captured_receive_nothing():
    orders = [f"adjust captured of {name} to yes: taken" for name in ("Fin", "Manu")]
    assert gm(smuggling(*orders, "next")).players["bo"].credits == 0


def test_t23_saved_credits_can_be_given_later():
    game = played(next_round(buying()), "deal", "next", "next", "donate 2 from Bo")
    bo = gm(game).players["bo"]
    assert (gm(game).treasury, bo.credits, bo.clout) == (TREASURY + 8 + 2, 0, 2)


@pytest.mark.parametrize(("switched", "face_down"), [(False, [0, 0, 1]), (True, [0, 1, 1])])
def test_t24_visited_worlds_are_revealed(switched, face_down):
    orders = "send Kel to Naboo", "send Juno to Varn", "run Kel = S", "run Juno = F"
    game = smuggling(*orders, "despair Juno = escaped", rulings={"hide_failed_runs": switched})
    assert game.view().markets["naboo"].face_down == 4
    markets = played(game, "next").view().markets
    assert [markets[key].face_down for key in ("naboo", "varn", "scoria")] == face_down


def test_t25_an_immediate_card_acts_at_once_and_is_back_for_the_next_deal():
    game = buying("buy grant from Naboo")
    assert (gm(game).treasury, gm(game).stockpile) == (TREASURY - 1 + 3, ())
    played(next_round(game), "deal")
    assert "grant" in on_sale(game, "naboo") | on_sale(game, "scoria")


def test_t25_a_contract_acts_for_its_term_from_the_next_round():
    game, seen = buying("buy charter from Naboo"), []
    for _ in range(3):
        before = gm(next_round(game)).treasury
        game.play("deal")
        dealt = "charter" in on_sale(game, "naboo") | on_sale(game, "scoria")
        seen.append((gm(game).treasury - before, dealt))
    assert seen == [(8 + 2, False), (8 + 2, False), (8, True)]


def test_t26_a_rich_player_buys_with_their_own_credit_for_no_clout():
    view = gm(buying("close", "buy fuel from production as Bo"))
    bo = view.players["bo"]
    assert (view.treasury, bo.credits, bo.clout, counts(bo.cards)) == (TREASURY, 0, 0, {"fuel": 1})
