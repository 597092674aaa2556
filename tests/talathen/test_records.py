import pytest

from haulage import talathen
from haulage.core.record import FaultyRecord
from haulage.talathen.campaign import from_record
from tests.refusals import refused
from tests.talathen.campaigns import CARDS, campaign, card, dealt, gm, played, record, smuggling


def test_chance_is_written_into_the_record(tmp_path):
    game = played(talathen.new_campaign(seed=1), "deal", "finance Tobin")
    assert all(" = " in move for move in game.moves)
    game.save(tmp_path / "campaign.json")
    assert gm(talathen.load(tmp_path / "campaign.json", seed=2)) == gm(game)


def test_a_record_never_draws():
    with pytest.raises(FaultyRecord, match="what chance decided") as caught:
        from_record(record() | {"moves": [dealt().moves[0], "finance Fin"]})
    assert caught.value.move == 1


def test_a_roll_does_not_depend_on_what_was_rolled_before():
    assert dealt("finance Fin").moves[-1] == dealt("support Mara", "finance Fin").moves[-1]


def test_a_name_is_found_by_its_first_words_and_recorded_in_full():
    game = smuggling("SEND  kel TO scoria", "run Kel = S", "next", "buy Guns for Hire from Scoria")
    assert game.moves[-1] == "buy guns-for-hire from scoria"
    assert played(game, "next", "hand guns").moves[-1] == "hand 1 guns-for-hire"


@pytest.mark.parametrize(
    ("order", "saying"),
    [
        ("", "An order starts with"),
        ("invset Fin", 'Did you mean "invest"'),
        ("invest", 'OFFICER is missing. The order is "invest OFFICER [with CHANGES] [= ROLL]"'),
        ("invest Marra", 'Did you mean "mara"'),
        ("invest Fin =", "ROLL is missing"),
        ("invest Fin with b", "does not change dice"),
        ("next please", '"please" is not understood'),
        ("hand 0 fuel", "whole number from 1"),
        ("hand fuel,", "comma too many"),
        ("adjust income by 2.5: why", '"2.5" is not a whole number'),
        ("adjust income by 1: why\ninvest Fin", "line break"),
        pytest.param("adjust income by 1: " + "x" * 9000, "longer than 5000", id="long"),
    ],
)
def test_a_slip_is_explained(order, saying):
    with refused(saying=saying):
        dealt(order)


@pytest.mark.parametrize(
    ("cards", "saying"),
    [
        ([card("ROPE!")], 'Two are called "rope"'),
        ([card("Credits")], "cannot be a name"),
        ([card("???")], "needs a letter"),
        ([card("Odd", cost=-1)], "pack.cards[8].cost"),
        ([card("Odd", kind="contract")], 'needs a "term"'),
        ([card("Odd", term=2)], 'should be "contract"'),
        ([card("Odd", effect={"cards": {"Fule": 1}})], 'Did you mean "fuel"'),
        ([card("Odd", effect={"cards": {"Fuel": 1, "fuel": 2}})], "stands here twice"),
        ([card("Odd", effect={"dice": {"mental": "1d6"}})], "effect.dice.mental"),
        ([card("Odd", effect={"credit": 1})], 'Did you mean "credits"'),
    ],
)
def test_a_faulty_card_is_named(cards, saying):
    with refused(saying=saying):
        campaign(pack={"cards": CARDS + cards})


@pytest.mark.parametrize(
    "setup",
    [
        {"posts": {"director": "Zed"}},
        {"stockpile": {"Zed": 1}},
        {"manufacturing": {"Zed": 1}},
        {"diplomacy": {"Zed": {}}},
        {"credits": {"Zed": 1}},
    ],
)
def test_a_set_up_refers_only_to_what_there_is(setup):
    with refused(saying='"zed"'):
        campaign(**setup)


def test_players_share_out_the_built_in_crew():
    view = gm(talathen.new_campaign(players=["Ann", "Bo"]))
    assert {character.player for character in view.characters.values()} == {"ann", "bo"}


def test_an_order_that_a_record_could_not_say_is_refused():
    game = dealt("next", "next", "next", treasury=1_000_000)
    with refused(saying="1000001"):
        game.play("hand 1000000 credits, 1 credit")


@pytest.mark.parametrize("market", ["local", "local supply", "The Local Supply"])
def test_a_market_goes_by_its_name_in_the_log_too(market):
    assert smuggling("next", f"buy rope from {market}").moves[-1] == "buy rope from local"
