"""The policies play legally from anywhere, see no secret, and rank as they should."""

from collections import Counter
from pathlib import Path
from random import Random

import pytest

from haulage.bots.talathen.objective import Objective
from haulage.bots.talathen.policies import POLICIES
from haulage.core.chance import Chance
from haulage.lab.study import Brief
from haulage.lab.talathen.playout import play_out
from haulage.lab.talathen.study import study
from haulage.talathen import new_campaign
from haulage.talathen.briefing import briefing_of
from haulage.talathen.campaign import from_record, load_pack
from haulage.talathen.referee import apply, next_state
from haulage.talathen.state import Phase, market
from haulage.talathen.viewing import view_of
from tests.lab.talathen.playtests import pack_with, playtest
from tests.talathen.campaigns import card, smuggling
from tests.talathen.random_play import play_on

COMMANDS = Path(__file__).parents[3] / "benchmarks" / "commands"
PACK = load_pack()


@pytest.fixture(scope="module")
def meddled():
    """A campaign whose GM gives orders of every kind."""
    game, chance = new_campaign(5), Random(5)
    for _ in range(300):
        play_on(game, chance)
    return game


@pytest.mark.parametrize("policy", POLICIES)
def test_a_policy_plays_on_from_any_state(policy, meddled):
    states = [step.after for step in meddled.steps()]
    assert {state.phase for state in states} == set(Phase)
    player = POLICIES[policy](PACK, Objective(last=meddled.round))
    for state in states:
        *_, (_, _, end) = play_out(state, player, state.round, Chance.seeded(0))
        assert (end.round, end.phase) == (state.round + 1, Phase.REPLENISH)


@pytest.mark.parametrize("policy", POLICIES)
def test_a_policy_plays_on_with_a_fighter_commander_and_requests(policy):
    named = "adjust fighter-commander to Bo: promoted", "request 2 fuel, 3 credits: Raid"
    failed = "offer 1 red", "send Kel to Naboo with 1 red", "run Kel = F", "despair Kel = captured"
    game = smuggling(*named, *failed, "ask Kel")
    player = POLICIES[policy](game.pack, Objective(last=2))
    for step in list(game.steps())[2:]:
        *_, (_, _, end) = play_out(step.after, player, 2, Chance.seeded(0))
        assert (end.round, end.fighter_commander) == (3, "bo")


def test_a_running_campaign_is_played_on_into_a_record_that_replays(meddled):
    brief = Brief(meddled.pack, rounds=meddled.round + 1, record=meddled.record())
    played = from_record(study(brief).play(0).record())
    assert played.moves[: len(meddled.moves)] == meddled.moves
    assert played.round == meddled.round + 2


def test_the_referee_rules_alike_with_and_without_words(meddled):
    for order, before, _, _ in meddled.steps():
        assert next_state(before, order) == apply(before, order)[0]


def test_a_briefing_offers_what_the_view_does_and_holds_no_hidden_card(meddled):
    for _, _, state, _ in meddled.steps():
        brief, view = briefing_of(state), view_of(state, None)
        officers = {key: tuple(each.actions) for key, each in view.officers.items() if each.actions}
        assert brief.actions == officers
        hidden = {market(key): {"spice": 9} for key, each in view.markets.items() if each.face_down}
        assert briefing_of(state.but({"holdings": {**state.holdings, **hidden}})) == brief


def test_each_fixed_policy_has_its_own_way():
    def verbs(policy):
        moves = study(Brief(PACK, bots=(policy,))).play(0).record()["moves"]
        return Counter(move.split()[0] for move in moves).keys() & {"invest", "improve", "support"}

    assert verbs("investor") == {"invest"}
    assert verbs("industrialist") == {"improve"}
    assert verbs("smuggler") == {"support"}
    assert verbs("spender") == set()


@pytest.mark.slow
@pytest.mark.parametrize("file", [None, COMMANDS / "siege.json", COMMANDS / "foundry.json"])
def test_the_adviser_beats_every_other_policy(file):
    campaigns, tally = playtest(load_pack(file), 14, "all", seed=2015)
    assert [low > 0 for low, _ in campaigns.results(tally)["lead_interval"]] == [True] * 5


def test_the_adviser_builds_less_when_early_supply_counts_for_more():
    incomes = [playtest(pack_with(), 10, early=early)[1].total("final income") for early in (1, 20)]
    assert incomes[0] > incomes[1]


def test_a_market_without_end_does_not_stall_a_campaign():
    pack = pack_with(card("Air", "basic", 0, worth=1), start={"manufacturing": {"Air": 10**6}})
    assert 500 <= playtest(pack, 1, "spender", rounds=1)[1].total("worth") < 600
