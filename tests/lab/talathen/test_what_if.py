"""Settings on a running campaign, which are made by the GM's own orders."""

import pytest

from haulage.core.refusal import Refusal
from haulage.lab.dials import dials_of, label_of, with_settings
from haulage.lab.study import Brief
from haulage.lab.talathen.what_if import campaign_of, can_take, orders_for, present_pack
from tests.talathen import campaigns
from tests.talathen.campaigns import bought, extra, gm, with_cards


def with_what_if(campaign, *settings):
    return campaign_of(Brief(campaign.pack, record=campaign.record(), settings=settings))


def another_value(dial, label):
    if isinstance(dial.value, bool):
        return "no" if dial.value else "yes"
    others = [option for option in label.options if option != dial.value]
    return others[0] if others else "9" if dial.value is None else "+1"


@pytest.mark.parametrize("make", [campaigns.campaign, campaigns.buying])
def test_each_dial_that_a_campaign_can_take_is_turned_alone_and_the_rest_are_refused(make):
    campaign = make(pack={"start": campaigns.SETUP})
    pack, taken = present_pack(campaign), set()
    for dial in dials_of(pack.written()):
        if not (label := label_of(pack, dial)) or dial.route[-1] in ("mental", "smuggling"):
            continue
        setting, trial = f"{dial.name}={another_value(dial, label)}", campaign.snapshot()
        if can_take(campaign, dial.route):
            campaigns.played(trial, *orders_for(campaign, [setting]))
            assert present_pack(trial).written() == with_settings(pack, setting).written()
        else:
            with pytest.raises(Refusal, match=r"past its start|Switching a ruling"):
                campaigns.played(trial, *orders_for(campaign, [setting]))
        taken |= {dial.name} if trial.moves != campaign.moves else set()
    assert {"start.income", "cards.Rope.cost", "local.common", "rulings.actions_each"} <= taken
    assert ("rulings.round_up" in taken) == (make is campaigns.campaign)


def test_the_books_are_read_as_they_stand_and_the_campaign_is_left_alone():
    campaign = campaigns.dealt()
    moves = campaign.moves
    tried = with_what_if(campaign, "treasury=+5", "start.manufacturing.ammo=2")
    assert (gm(tried).treasury, tried.bent("manufacturing", "ammo").base) == (25, 2)
    assert (gm(campaign).treasury, campaign.moves) == (campaigns.TREASURY, moves)


def test_an_assets_change_still_counts_on_top_of_a_setting():
    campaign = campaigns.buying(pack=with_cards(extra("Mine", "asset", "income by +2")))
    bought(campaign, "Mine")
    assert present_pack(campaign).start.income == 8
    assert gm(with_what_if(campaign, "income=+1")).income == 11


def test_what_is_so_already_takes_no_order_and_nothing_is_renamed():
    campaign = campaigns.dealt()
    assert orders_for(campaign, ["income=8", "cards.Rope.cost=1"]) == []
    with pytest.raises(Refusal, match="Rename Rope at the table"):
        orders_for(campaign, ["cards.Rope.name=Cord"])
