"""Our optional house rules: what they change, and that they do what they are for."""

import pytest

from haulage.lab.search.trials import NO_CHANGE, Trial
from haulage.lab.study import Brief
from haulage.lab.talathen.goals.goals import GOALS
from haulage.lab.talathen.study import study
from haulage.talathen.campaign import load_pack
from haulage.talathen.house_rules import NAME, NUMBERS, differences, with_house_rules
from haulage.talathen.rules import Rules
from tests.cli.running import answer
from tests.lab.talathen.playtests import pack_with


def test_they_change_their_own_numbers_and_leave_the_rest_of_a_deck_alone():
    own = pack_with(rules={"triumph": 7, "investment_price": 3})
    written = own.written()
    assert with_house_rules(own).written() == written | {"rules": written["rules"] | NUMBERS}
    assert "The multiplier in the price of investment is 0 instead of 3." in differences(own)
    assert differences(with_house_rules(own)) == []


def test_a_command_can_name_the_built_in_pack_with_them(tmp_path):
    answer("export", NAME, tmp_path / "house.json")
    house = load_pack(tmp_path / "house.json")
    assert (house.rules, house.cards) == (Rules(**NUMBERS), load_pack().cards)
    assert "Haulage's own house rules" in house.about
    assert load_pack().rules == Rules()


def late_rises(pack):
    """The shares of campaigns in which an investment, and an improvement, is paid for late."""
    campaigns = study(Brief(pack))
    trial = Trial(NO_CHANGE, GOALS["building"].conditions(campaigns))
    for number in range(15):
        trial.add(campaigns.play(number).row)
    return [figure.estimate.value for _, figure in trial.figures[:2]]


@pytest.mark.slow
def test_late_rises_are_paid_for_under_them_and_hardly_ever_under_the_authors_rules():
    authors, ours = late_rises(load_pack()), late_rises(with_house_rules(load_pack()))
    assert sum(authors) < 0.3 < 0.5 < sum(ours)
    assert all(ours)
