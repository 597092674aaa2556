"""What the lab measures agrees with the exact odds, and with the campaign's own record."""

import pytest

from haulage import Refusal
from haulage.lab.dials import with_settings
from haulage.lab.study import Brief
from haulage.lab.sweep import Sweep
from haulage.lab.talathen.study import study
from haulage.lab.tally import Tally
from haulage.talathen.books import Moved
from haulage.talathen.campaign import from_record, load_pack
from haulage.talathen.state import STAFF
from tests.lab.talathen.playtests import pack_with, playtest
from tests.talathen.campaigns import card

OFFICE = {"cards": [], "local": {}, "worlds": [], "rulings": {"actions_each": 9}}


def test_financing_nets_what_the_dice_say():
    pack = pack_with(start={"manufacturing": {}}, **OFFICE)
    _, tally = playtest(pack, 60, "spender")
    net = tally.mean(("yield by skill", "finance", "ygg"))
    assert net.low < 0.745 < net.high < net.low + 0.12


def test_raising_income_from_8_to_9_is_priced_as_the_dice_say():
    """In a last round the investor asks the price nine times, and never pays it."""
    pack = pack_with(start={"manufacturing": {}, "income": 8}, **OFFICE)
    _, tally = playtest(pack, 500, "investor", rounds=1)
    price = tally.mean(("investment", "ygg", 9))
    assert price.low < 6.06 < price.high < price.low + 0.25


def test_the_objective_is_the_worth_that_reaches_the_chief_of_staff():
    """Each round, 7 credits buy Fuel, worth 5, and a Rope at its cost of 2; credits count for 0."""
    cards = [card("Fuel", "basic", worth=5), card("Rope", cost=2)]
    pack = pack_with(cards=cards, worlds=[], start={"income": 7, "posts": {}})
    for early, worth in (1, 3 * 7), (4, (4 + 2 + 1) * 7):
        _, tally = playtest(pack, 1, "spender", rounds=3, early=early)
        assert tally.total("worth") == pytest.approx(worth)


def test_a_campaigns_measures_are_those_of_its_record():
    pack = load_pack()
    row, record = study(Brief(pack, seed=3)).play(0)
    campaign = from_record(record())
    moves = [
        event for entry in campaign.log() for event in entry.events if isinstance(event, Moved)
    ]
    handed = [item for move in moves if move.target == STAFF for item in move.items.items()]
    verbs = [move.split()[0] for move in campaign.moves]
    assert campaign.round == 10
    assert row["worth"] == sum(pack.card[key].worth * count for key, count in handed)
    assert (row["runs"], row["fighters lost"]) == (verbs.count("run"), verbs.count("reroll"))
    assert row["captures"] == sum(each.captured for each in campaign.view().characters.values())
    assert row["final income"] == campaign.view().income


def test_the_policies_use_free_rerolls_and_those_lose_no_fighter():
    row, record = study(Brief(with_settings(load_pack(), "free_rerolls=9"), seed=3)).play(0)
    assert any(move.startswith("reroll") for move in from_record(record()).moves)
    assert row["fighters lost"] == 0


def test_a_campaign_does_not_depend_on_those_before_it():
    seasoned, _ = playtest(load_pack(), 2, rounds=4)
    assert seasoned.play(2).row == study(Brief(load_pack(), rounds=4)).play(2).row


def test_a_sweep_finds_one_more_credit_of_income():
    packs = load_pack(), with_settings(load_pack(), "start.income=+1")
    before, after = (study(Brief(pack, bots=("spender",))) for pack in packs)
    sweep = Sweep("", before, {"one more": after})
    worth, income, *_ = sweep.comparisons(Tally(sweep.play(number).row for number in range(30)))
    assert worth.detected
    assert 9 < worth.difference.estimate.value < 9 * 3  # Nine credits buy a worth of 2 or 3 each.
    assert income.difference.estimate.value == 1


@pytest.mark.parametrize(
    ("brief", "words"),
    [
        ({"bots": ("advisor",)}, 'Did you mean "adviser"'),
        ({"bots": ("spender", "spender")}, "named twice"),
        ({"early": 0.5}, "from 1 to 100"),
        ({"early": float("nan")}, "from 1 to 100"),
        ({"rounds": 2}, "is in round 4"),
    ],
)
def test_a_brief_that_cannot_be_played_is_refused(brief, words):
    with pytest.raises(Refusal, match=words):
        study(Brief(pack_with(start={"round": 4}), **brief))
