import pytest

from tests.refusals import refused
from tests.talathen.campaigns import (
    DEAL,
    PACK,
    campaign,
    counts,
    dealt,
    gm,
    next_round,
    on_sale,
    told,
)


def test_a_round_goes_through_the_six_phases():
    game, phases = campaign(), []
    while game.round == 1:
        phases.append(game.phase)
        game.play("next")
    assert phases == ["replenish", "commanders", "smugglers", "purchases", "staff", "end"]


def test_t6_income_and_production_arrive():
    game = dealt()
    assert gm(game).treasury == 12 + 8
    assert on_sale(game, "production") == {"fuel": 2, "food": 1}


@pytest.mark.parametrize("seed", range(5))
def test_t7_a_world_gets_a_card_for_each_box_and_shows_one_of_them(seed):
    game = campaign("deal", seed=seed)
    naboo = game.view().markets["naboo"]
    assert (sum(counts(naboo.cards).values()), naboo.face_down) == (1, 4)
    assert on_sale(game, "naboo")["rope"] == 3


def test_t7_any_deck_may_lie_on_top():
    tops = {campaign("deal", seed=n).view().markets["varn"].cards[0].deck for n in range(20)}
    assert tops == {"common", "illicit"}


@pytest.mark.parametrize(
    ("station", "rebels", "cards"), [(True, 4, 2), (False, 4, 1), (True, 2, 1)]
)
def test_t8_a_station_and_more_influence_add_to_the_local_supply(station, rebels, cards):
    game = campaign(
        "deal", diplomacy={"Kronos": {"station": station, "rebels": rebels, "empire": 3}}
    )
    assert on_sale(game, "local") == {"rope": cards}


def test_t9_a_short_deck_serves_the_local_supply_first_and_says_so():
    game = campaign("deal", stockpile={"Rope": 3})
    assert [on_sale(game, key).get("rope") for key in ("local", "naboo", "varn")] == [1, 2, None]
    assert "The common deck has run out: Naboo gets 2 of 3." in told(game)


def test_t9_a_pack_with_nothing_to_deal_still_plays():
    game = campaign("deal", pack={"cards": PACK["cards"][:3]})
    assert (game.moves, game.phase) == (("deal = -",), "commanders")


@pytest.mark.parametrize(
    ("old", "new", "saying"),
    [
        ("local: rope", "local: rope, rope", "the local supply 1 common card, not 2"),
        ("local: rope; ", "", "the local supply 1 common card, not 0"),
        ("codes", "grant", "2 × Grant, and the decks hold 1"),
        ("local: rope", "local: rope, fuel", "Fuel"),
        ("varn:", "naboo:", "each world once"),
    ],
)
def test_t7_a_deal_by_hand_must_be_one_that_could_have_happened(old, new, saying):
    with refused("T7", saying):
        campaign(DEAL.replace(old, new))


def test_there_is_one_deal_in_a_round():
    with refused(saying='belongs to the phase "Replenish"'):
        dealt("deal")


def test_t30_the_end_phase_clears_the_board():
    game = dealt("support Mara = S", "next", "send Kel to Naboo with 1 Red", "run Kel = S")
    view = gm(next_round(game))
    assert all(not market.cards and not market.face_down for market in view.markets.values())
    assert (view.support.dice, view.runs, view.on_escort) == ((), {}, ())
    game.play(DEAL)  # Every card is back in its deck.
