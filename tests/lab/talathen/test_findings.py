"""A planted fault produces the finding that names it, and a sound pack none of them."""

import pytest

from haulage.lab.page import whole_page
from tests.lab.talathen.playtests import SOUND, faults, pack_with, playtest
from tests.talathen.campaigns import card, character

SHORT_GAME = {("dead-action", "invest")}  # Three rounds cannot repay an investment.


def test_a_sound_pack_has_no_fault():
    assert faults(pack_with(), 40, rounds=9) == {}


@pytest.mark.parametrize("price", [{"cost": 5, "worth": 4}, {"cost": 500}])
def test_an_overpriced_card_is_named(price):
    found = faults(pack_with(card("Gold Taps", copies=2, **price)))
    assert found.keys() - SHORT_GAME == {("never-bought", "Gold Taps")}
    assert (
        f"Gold Taps is never bought: it costs {price['cost']}" in found["never-bought", "Gold Taps"]
    )


def test_a_few_campaigns_do_not_condemn_a_card():
    campaigns, tally = playtest(pack_with(card("Gold Taps", cost=500, copies=2)), 5, rounds=3)
    [finding] = [f for f in campaigns.report(tally).findings if "Gold Taps" in f.subjects]
    assert (finding.kind, finding.verdict) == ("seldom-seen", "note")


def test_a_free_money_contract_is_named_and_a_fair_one_is_not():
    free = card("Money Tree", cost=1, kind="contract", term=3, effect={"credits": 6})
    fair = card("Day Labour", cost=3, kind="contract", term=3, effect={"credits": 2})
    found = faults(pack_with(free, fair), 30, rounds=5)
    assert [key for key in found if key[0] == "free-money"] == [("free-money", "Money Tree")]


def test_a_contract_that_pays_for_next_to_nothing_is_free_money_too():
    asking = {"kind": "contract", "asks": {"credits": 1}, "effect": {"credits": 20}}
    assert ("free-money", "Sucker") in faults(pack_with(card("Sucker", **asking)), 20)


def test_a_world_that_is_all_risk_is_named():
    worlds = [*SOUND["worlds"], {"name": "Void", "risk": "high", "boxes": {}}]
    assert faults(pack_with(worlds=worlds)).keys() - SHORT_GAME == {("dead-world", "Void")}


def test_an_action_that_cannot_pay_is_named():
    found = faults(pack_with(rules={"financing_fee": 9}), 60, rounds=9)
    assert ("dead-action", "finance") in found
    assert ("dead-action", "invest") not in found


def test_a_short_deck_is_named():
    assert ("dry-deck", "common") in faults(pack_with(local={"common": 9}), 10)


def test_credits_with_nothing_to_buy_are_found():
    assert ("idle-credits",) in faults(pack_with(start={"income": 60}), 10)


def test_runaway_growth_is_found():
    bank = card("Bank", copies=4, kind="immediate", effect={"income": 5})
    assert ("runaway-growth",) in faults(pack_with(bank), 10, rounds=6)


@pytest.mark.parametrize("policies", [("all",), ("random",)])
def test_one_campaign_without_crew_cards_or_worlds_still_has_a_report(policies):
    bare = pack_with(
        cards=[], worlds=[], start={"manufacturing": {}, "characters": [], "posts": {}}
    )
    campaigns, tally = playtest(bare, 1, *policies)
    assert campaigns.results(tally)["mean_treasury"] == [6 * round for round in range(1, 10)]
    assert "1 campaign from round 1 to 9" in whole_page(campaigns.report(tally), "")


def test_names_stay_text_in_the_report():
    crew = [character("<b>Fin</b>", None)]
    pack = pack_with(
        card("<i>Rope</i>"), start={"characters": crew, "posts": {"director": "b fin b"}}
    )
    campaigns, tally = playtest(pack, 2, rounds=2)
    page = whole_page(campaigns.report(tally), "")
    assert "&lt;i&gt;Rope" in page
    assert "&lt;b&gt;Fin" in page
