"""The policies serve standing requests."""

from random import Random

import pytest

from haulage.bots.talathen.objective import Objective
from haulage.bots.talathen.policies import ALONE, POLICIES
from haulage.core.chance import Chance
from haulage.lab.study import Brief, Demand
from haulage.lab.talathen.filing import play_with_requests
from haulage.lab.talathen.playout import play_out
from haulage.lab.talathen.shortfalls import MET, Shortfalls
from haulage.lab.talathen.study import study
from haulage.lab.tally import Tally
from haulage.talathen import orders
from haulage.talathen.briefing import briefing_of
from haulage.talathen.state import STOCKPILE, Action
from tests.lab.talathen.playtests import pack_with
from tests.talathen.campaigns import (
    TREASURY,
    buying,
    campaign,
    card,
    dealt,
    smuggling,
    with_cards,
)

NINE_ROUNDS = Objective(last=9)


def state_of(game):
    return list(game.steps())[-1].after


def rest_of_round(game, policy="spender"):
    """The orders that end the round, and the state then."""
    state = state_of(game)
    player = POLICIES[policy](game.pack, NINE_ROUNDS)
    steps = list(play_out(state, player, state.round, Chance.seeded(0)))
    return [order for order, _, _ in steps], steps[-1][2]


def asked(game, decision, *about, policy="spender"):
    player = POLICIES[policy](game.pack, NINE_ROUNDS)
    return getattr(player, decision)(briefing_of(state_of(game)), *about, Random(0))


def missing(state):
    return {request.title: request.missing for request in state.requests.values()}


def with_treasury(credits):
    return f"adjust treasury to {credits}: planted", "adjust rich-credits to 0: planted"


@pytest.mark.parametrize("policy", POLICIES)
def test_every_policy_buys_and_hands_over_what_is_asked_for(policy):
    game = smuggling("request 2 fuel, 1 rope, 7 credits: Raid", "send Kel to Naboo", "run Kel = S")
    assert missing(rest_of_round(game, policy)[1]) == {"Raid": {}}


def test_the_requests_nearest_to_done_come_first_and_then_the_oldest():
    filed = "request 9 credits: Dear", "request 4 credits: Old", "request 4 credits: New"
    game = smuggling(*with_treasury(8), *filed, "request 1 fuel, 2 credits: Cheap", "next")
    lacks = {"Dear": {"credits": 9}, "Old": {}, "New": {"credits": 3}, "Cheap": {}}
    assert missing(rest_of_round(game)[1]) == lacks


def test_a_request_whose_card_cannot_be_had_ties_up_no_credits():
    game = smuggling(*with_treasury(4), "request 1 codes, 3 credits: Raid", "next")
    given, end = rest_of_round(game)
    assert sum(isinstance(order, orders.Buy) for order in given) == 4
    assert missing(end) == {"Raid": {"codes": 1, "credits": 3}}


def test_no_more_is_bought_for_a_request_than_the_hold_takes():
    assert missing(rest_of_round(buying("request 5 rope: Climb"))[1]) == {"Climb": {"rope": 2}}


def test_credits_that_were_handed_over_do_not_come_back_as_leftovers():
    game = buying("request 5 credits: Bribes", rulings={"keep_leftovers": True})
    assert rest_of_round(game)[1].requests[1].spent == {"credits": 5}


def test_a_card_that_earns_credits_is_bought_to_meet_a_request():
    found = "adjust local of Grant by 1: a find"
    game = smuggling(*with_treasury(1), found, "request 3 credits: Bribes", "next")
    assert missing(rest_of_round(game)[1]) == {"Bribes": {}}


def test_cards_are_kept_for_a_contract_only_if_no_request_lacks_them():
    deal = card("Deal", kind="contract", copies=0, asks={"cards": {"Ammo": 3}})
    pack = with_cards(deal | {"effect": {"credits": 30}})
    held = "adjust stockpile of Ammo to 2: a find", "sign Deal: planted"
    for filed, kept in ((), 2), (("request 1 ammo, 1 codes: Raid",), 1):
        _, end = rest_of_round(buying(*held, *filed, "next", pack=pack), "adviser")
        assert end.at(STOCKPILE)["ammo"] == kept


def test_overtime_and_improvement_go_to_the_resource_that_is_short():
    filed = "request 2 fuel, 1 ammo: Raid"  # Two of Fuel are made, and no Ammo.
    for roll, order in (
        ("overtime Manu = S", orders.Produce(("ammo",), "manu")),
        ("improve Manu = S", orders.Pay("manu", "ammo")),
    ):
        game = dealt(filed, roll)
        assert asked(game, "settle", state_of(game).now.offers["manu"]) == order


def test_officers_make_what_is_short_unless_credits_are_short_too():
    def actions(request):
        game = dealt(f"request {request}: Raid")
        return [asked(game, "action", who, policy="investor") for who in ("mara", "manu")]

    assert actions("1 ammo") == [Action.IMPROVE, Action.OVERTIME]
    assert actions(f"1 ammo, {TREASURY - 2} credits") == [Action.OVERTIME, Action.OVERTIME]
    assert actions(f"1 ammo, {TREASURY} credits") == [Action.INVEST, Action.OVERTIME]
    assert actions("2 fuel")[0] is Action.INVEST


def test_a_run_is_flown_to_a_face_up_card_that_is_wanted():
    def worlds(*filed):
        lost = "scrap Mule: lost", "scrap Whale: lost"
        return [send.world for send in asked(smuggling(*lost, *filed), "sends")]

    assert worlds() == ["naboo"]
    assert worlds("request 1 guns-for-hire: Raid") == ["scoria"]
    assert worlds("request 1 codes: Raid") == ["naboo"]  # It lies face down on Scoria.


@pytest.mark.parametrize("policy", POLICIES)
def test_with_no_request_a_policy_plays_as_it_does_alone(policy):
    game = campaign()
    alone, serving = (
        list(play_out(game.opening, table[policy](game.pack, NINE_ROUNDS), 2, Chance.seeded(1)))
        for table in (ALONE, POLICIES)
    )
    assert [step[0] for step in alone] == [step[0] for step in serving]


@pytest.mark.parametrize("policy", ["spender", "adviser"])
def test_serving_meets_far_more_requests(policy):
    campaigns = study(Brief(pack_with(), rounds=3, demand=Demand(1)))
    start = campaigns.start

    def met(player):
        tally = Tally()
        for number in range(12):
            shortfalls = Shortfalls(start, 1)
            steps = play_with_requests(start, player, 3, Chance.seeded(number), campaigns.needs)
            list(shortfalls.watching(steps))
            tally.add(shortfalls.row())
        return tally.share(MET).value

    alone, serving = (met(of[policy](start.pack, campaigns.objective)) for of in (ALONE, POLICIES))
    assert serving > alone + 0.3
