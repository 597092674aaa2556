"""A pack's dials in the game's words."""

import pytest

from haulage.lab.dials import dials_of, label_of, settings_words, with_settings
from haulage.lab.study import Brief
from haulage.logistico import game as logistico
from haulage.talathen import campaign as talathen
from tests.lab.talathen.playtests import pack_with
from tests.talathen import campaigns
from tests.talathen.campaigns import card

ODD = "Mk. 2, a=b *"
LOAN = {"kind": "contract", "term": 2, "asks": {"credits": 9, "cards": {"Fuel": 1}}}


@pytest.mark.parametrize("game", [logistico, talathen])
def test_every_rule_has_a_label_and_no_two_dials_share_one(game):
    pack = game.load_pack()
    labels = {dial.name: label_of(pack, dial) for dial in dials_of(pack.written())}
    unlabelled = {name for name in labels if name.startswith("rul") and not labels[name]}
    assert unlabelled <= {"rules.fewest_players", "rules.most_players"}
    words = [label.words for label in labels.values() if label]
    assert len(set(words)) == len(words)


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ("income=+1", "the starting income raised by 1"),
        ("financing_fee=+-1", "the fee for financing lowered by 1"),
        ("round_up", "the ruling “Half the gain rounds up” switched on"),
        ("worlds.Varn.open=no", "“Varn is open” switched off"),
        ("worlds.Varn.risk=high", "the risk of Varn at high"),
        (f"cards.{ODD}.cost=3", f"the cost of {ODD} at 3"),
        ("cards.*.cost=+1", "the cost of Fuel and 4 more like it raised by 1"),
        ("cards.Loan.asks.credits=8", "the credits that Loan asks at 8"),
        ("cards.Loan.asks.cards.fuel=2", "the Fuel that Loan asks at 2"),
        ("cards.Loan.signing.credits=-1", "the credits that Loan gives on signing at −1"),
        ("cards.Rope.text=Long", "cards.Rope.text=Long"),
    ],
)
def test_a_setting_is_put_in_words(setting, words):
    pack = pack_with(card(ODD), card("Loan", signing={"credits": 6}, **LOAN))
    assert settings_words(pack, [setting]) == [words]


def test_a_resource_that_is_not_made_yet_can_be_set_and_is_put_in_words():
    pack, more = pack_with(card("Ore", "basic")), "start.manufacturing.ore=+1"
    assert with_settings(pack, more, more).start.manufacturing == {"fuel": 1, "ore": 2}
    assert settings_words(pack, [more]) == ["the starting manufacturing of Ore raised by 1"]


def test_a_source_names_the_campaign_the_pack_the_settings_and_the_seed():
    campaign = campaigns.dealt(pack={"name": "Tea"})
    brief = Brief(campaign.pack, 7, record=campaign.record(), campaign="Fridays")
    assert brief.what_if("income=9").source == (
        "The campaign “Fridays” as it stood, with the pack “Tea”, and with the income at 9, "
        "on seed 7."
    )
    isles = logistico.load_pack()
    assert Brief(isles, settings=("holds.boat=5",)).source == (
        f"The pack “{isles.name}”, with the hold of a boat at 5, on seed 0."
    )
