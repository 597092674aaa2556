"""What each goal asks of a campaign, and the numbers that may move."""

import pytest

from haulage.core.refusal import Refusal
from haulage.lab.search.trials import NO_CHANGE, Trial
from haulage.lab.study import Brief
from haulage.lab.talathen.goals.goals import GOALS
from haulage.lab.talathen.goals.movable import movable
from haulage.lab.talathen.goals.question import Search
from haulage.lab.talathen.study import study
from haulage.lab.talathen.what_if import campaign_of, present_pack
from haulage.lab.tally import Ratio
from haulage.talathen.campaign import load_pack
from haulage.talathen.state import Action
from tests.lab.talathen.playtests import pack_with
from tests.talathen.campaigns import campaign, dealt, next_round, played, smuggling

BUILT_IN = load_pack()
CAPTURE = "send Kel to Naboo", "run Kel = F", "despair Kel = captured"
TWO_CAPTURES = "send Juno to Varn", *CAPTURE, "run Juno = F", "despair Juno = captured"


def running(game, **more):
    return Brief(game.pack, record=game.record(), **more)


def starting_in(round, **more):
    return Brief(BUILT_IN, settings=(f"start.round={round}",), **more)


def meets(goal, brief, *rows):
    trial = Trial(NO_CHANGE, GOALS[goal].conditions(study(brief)))
    for row in rows:
        trial.add(row)
    return not trial.miss


def row(invested=(), improved=(), growth=0.1, rise=0, idle=0):
    paid = {Action.INVEST: invested, Action.IMPROVE: improved}
    rose = {("rose", action, n): n in paid[action] for action in paid for n in range(1, 19)}
    return rose | {"growth": growth, "rise": rise, "idle rounds": Ratio(idle, 9)}


def test_investing_pays_if_half_the_campaigns_pay_for_a_rise_in_that_very_round():
    brief, paid, unpaid = Brief(BUILT_IN), row([6]), row([5, 7], improved=[6])
    assert meets("investing", brief, paid, unpaid)
    assert not meets("investing", brief, paid, unpaid, unpaid)


@pytest.mark.parametrize(
    ("brief", "first"),
    [(Brief(BUILT_IN), 6), (Brief(BUILT_IN, rounds=12), 8), (starting_in(7), 7)],
)
def test_late_is_from_two_thirds_of_the_way_or_from_now(brief, first):
    assert meets("building", brief, row([first], [first + 1]))
    assert not meets("building", brief, row([first - 1], [first]))
    assert not meets("building", brief, row([first], [first - 1]))


def test_building_late_is_no_good_with_runaway_growth_or_idle_credits():
    assert not meets("building", Brief(BUILT_IN), row([6], [6], growth=0.3))
    assert not meets("building", Brief(BUILT_IN), row([6], [6], idle=6))


def test_a_small_economy_may_grow_quickly_and_the_last_rounds_may_have_credits_to_spare():
    small = Brief(BUILT_IN, settings=("start.income=0",))
    assert meets("building", small, row([6], [6], growth=0.2, rise=16))
    assert not meets("building", small, row([6], [6], growth=0.3, rise=40))
    assert meets("building", starting_in(7), row([7], [7], idle=4))


@pytest.mark.parametrize(("met", "right"), [(6, False), (8, True), (10, False)])
def test_four_in_five_requests_is_neither_more_nor_fewer(met, right):
    assert meets("requests", Brief(BUILT_IN), {"requests met": Ratio(met, 10)}) == right


def test_a_capture_so_far_counts_once_whether_or_not_its_phase_is_over():
    during, after = smuggling(*CAPTURE), next_round(smuggling(*CAPTURE))
    assert study(running(during, rounds=1)).play(0).row["captures"] >= 1
    assert meets("captures", running(during), {"captures": 1})
    assert meets("captures", running(after), {"captures": 0})
    assert not meets("captures", running(after), {"captures": 1})


@pytest.mark.parametrize(
    ("goal", "brief", "reason"),
    [
        ("investing", Brief(BUILT_IN, rounds=6), "ends with round 6"),
        ("investing", starting_in(7), "past the officers' actions of round 6"),
        ("investing", running(smuggling(round=6)), "past the officers' actions of round 6"),
        ("investing", Brief(BUILT_IN, bots=("investor",)), "Only adviser weighs"),
        ("investing", Brief(pack_with(start={"posts": {}})), "no Head of Finances or Director"),
        ("building", starting_in(9), "ends with round 9"),
        ("building", Brief(pack_with()), "no Head of Manufacturing or Director"),
        ("building", running(campaign()), "No basic resource is worth more than it costs"),
        ("captures", Brief(pack_with()), "No face of this pack's despair die captures"),
        ("captures", Brief(pack_with(worlds=[])), "no trade world"),
        ("captures", running(smuggling("next"), rounds=1), "last runs have been flown"),
        ("captures", running(next_round(smuggling(*TWO_CAPTURES))), "2 captures already"),
        ("captures", Brief(BUILT_IN, bots=("all",)), "one policy"),
        ("requests", running(dealt(), rounds=1), "No round is left"),
        ("capture", Brief(BUILT_IN), 'no goal "capture". Did you mean "captures"'),
    ],
)
def test_a_goal_that_makes_no_sense_is_refused_with_the_reason(goal, brief, reason):
    with pytest.raises(Refusal, match=reason):
        Search(brief, 100, goal)


def test_a_campaign_whose_officers_have_yet_to_act_in_round_6_can_still_invest_in_it():
    assert meets("investing", running(dealt(round=6)), row([6]))


def test_the_usual_numbers_of_each_goal_are_ones_that_the_built_in_pack_has():
    assert {key for goal in GOALS.values() for key in goal.usual} <= movable(BUILT_IN).keys()


ODD_DIE = [{"name": "Away", "fate": "escaped"}, {"name": "Held, at {0}.*=1", "fate": "captured"}]


@pytest.mark.parametrize(
    "brief",
    [
        Brief(pack_with(despair=ODD_DIE, rules={"free_rerolls": 9, "risk": {"high": 4}})),
        Brief(pack_with(start={"income": 1_000_000, "manufacturing": {}}, local={"common": 100})),
        running(played(next_round(smuggling(*CAPTURE)), "adjust income to 31: a gift")),
    ],
)
def test_each_number_can_be_set_to_both_its_ends_and_no_other_moves_with_it(brief):
    numbers = movable(present_pack(campaign_of(brief)))
    before = {key: number.value for key, number in numbers.items()}
    for key, number in numbers.items():
        assert number.value in number.values
        for end in {number.values[0], number.values[-1]} - {number.value}:
            changed = campaign_of(brief.what_if(*number.change(end).settings))
            after = {key: each.value for key, each in movable(present_pack(changed)).items()}
            assert after == before | {key: end}


def test_a_pack_is_offered_no_number_that_it_has_no_use_for():
    cards = [{"name": "Rope", "deck": "common", "cost": 1}]
    offered = movable(pack_with(cards=cards, worlds=[], start={"manufacturing": {}}))
    useless = {"manufacturing", "manufacturing-price", "risk", "free-rerolls", "rebel-boxes"}
    assert useless <= movable(BUILT_IN).keys() - offered.keys()
    with pytest.raises(Refusal, match='no number "risk"'):
        Search(Brief(pack_with(worlds=[])), 100, "investing", ["risk"])


def test_manufacturing_is_evened_out_and_the_risks_keep_their_order():
    numbers = movable(present_pack(campaign()))  # Fuel 2, Food 1 and Ammo 0
    assert numbers["manufacturing"].change(6).words == (
        "manufacturing of 6 instead of 3 in all (Food 2 and Ammo 2)"
    )
    assert numbers["manufacturing"].change(2).settings == ("start.manufacturing.fuel=1",)
    assert numbers["risk"].change(3).words == (
        "2, 3 and 4 difficulty dice instead of 1, 2 and 3 for runs of low, medium and high risk"
    )
