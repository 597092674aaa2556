from collections import Counter

import pytest

from tests.refusals import refused
from tests.talathen.campaigns import TREASURY, dealt, gm, next_round, played, smuggling

FAILED = ("send Kel to Naboo", "run Kel = F")


@pytest.mark.parametrize(
    ("orders", "rule"),
    [
        (["send Kel to Naboo", "send Juno to Naboo"], "T17"),
        (["send Kel to Naboo", "send Juno to Varn in Hawk"], "T17"),
        (["send Mara to Naboo"], "T17"),
        (["run Kel"], "T17"),
        ([*FAILED, "send Juno to Varn"], "T17"),
        (["send Juno to Varn", *FAILED, "recall Juno"], "T17"),
        (["send Kel to Naboo with 4 Red"], "T18"),
        (["send Kel to Naboo with 2 Red", "send Juno to Varn with 2 Red"], "T18"),
        (["adjust free of Red to no: on patrol", "send Kel to Naboo with 1 Red"], "T18"),
        (["send Kel to Naboo", "next"], "T19"),
        ([*FAILED, "next"], "T19"),
        ([*FAILED, "run Kel = S"], "T19"),
        (["send Kel to Naboo", "run Kel = S", "despair Kel"], "T20"),
        ([*FAILED, "despair Kel = escaped", "reroll Kel"], "T20"),
    ],
)
def test_the_last_order_is_refused(orders, rule):
    game = smuggling(*orders[:-1])
    with refused(rule):
        game.play(orders[-1])


def test_t17_plans_can_change_until_someone_rolls():
    game = smuggling("send Kel to Naboo with 3 Red", "send Kel to Varn with 3 Red", "recall Kel")
    played(game, "send Mara to Varn in Hawk with 3 Red, 1 Gold")
    assert list(gm(game).runs) == ["mara"]
    assert gm(game).spare_fighters == {"red": 0, "gold": 1}


def test_t18_a_squadron_is_used_even_if_its_escort_is_lost():
    game = smuggling("send Kel to Naboo with 1 Red", "run Kel = F", "despair Kel", "reroll Kel")
    assert gm(game).on_escort == ("red",)


@pytest.mark.parametrize(("world", "dice"), [("Naboo", "p"), ("Varn", "pp"), ("Scoria", "ppp")])
def test_t19_risk_sets_the_difficulty(world, dice):
    assert str(gm(smuggling(f"send Kel to {world}")).runs["kel"].pool) == f"ygg{dice}"


def test_t19_counts_whole_pairs_even_when_halves_round_up():
    game = smuggling("send Kel to Naboo", "run Kel = S S S", rulings={"round_up": True})
    assert gm(game).treasury == TREASURY + 1


def test_t20_the_player_chooses_the_fighter_and_when_to_stop():
    game = smuggling(
        "send Kel to Naboo with 2 Red, 1 Gold", "run Kel = F", "despair Kel = captured"
    )
    view = gm(played(game, "reroll Kel losing Gold = escaped", "accept Kel"))
    assert [squadron.fighters for squadron in view.squadrons.values()] == [3, 1]
    assert (view.characters["kel"].captured, view.characters["kel"].wounded_until) == (False, 0)


def test_t21_snatched_victory_is_a_visit_with_no_credits():
    game = smuggling("send Kel to Naboo", "run Kel = triumph F", "despair Kel = victory", "next")
    assert gm(game).treasury == TREASURY
    game.play("buy rope from Naboo")


@pytest.mark.parametrize("rounds", [1, 2])
def test_t21_the_wounded_miss_runs_but_keep_their_post(rounds):
    orders = "send Mara to Naboo in Hawk", "run Mara = F", "despair Mara = wounded"
    game = smuggling(*orders, pack={"rules": {"wounded_rounds": rounds}})
    for _ in range(rounds):
        played(next_round(game), "deal", "support Mara", "next")
        with refused("T21"):
            game.play("send Mara to Naboo in Hawk")
    played(next_round(game), "deal", "next", "send Mara to Naboo in Hawk")


def test_t21_the_captured_and_their_ship_wait_for_the_gm():
    game = smuggling("send Mara to Naboo in Hawk", "run Mara = F", "despair Mara = captured")
    played(next_round(game), "deal")
    with refused("T21"):
        game.play("support Mara")
    played(game, "adjust captured of Mara to no: rescued", "support Mara", "next")
    with refused("T21", "Hawk is held"):
        game.play("send Kel to Naboo")
    played(game, "adjust held of Hawk to no: stolen back", "send Kel to Naboo")


def test_t21_the_despair_die_follows_its_weights():
    faces = [{"name": "Rare", "fate": "escaped"}, {"name": "Usual", "fate": "escaped", "weight": 3}]
    games = (smuggling(*FAILED, "despair Kel", pack={"despair": faces}, seed=n) for n in range(400))
    results = Counter(game.moves[-1] for game in games)
    assert 65 < results["despair kel = die:rare"] < 135  # 100, within four standard deviations


def test_a_face_of_the_despair_die_can_have_an_effect():
    faces = [{"name": "Fined", "fate": "escaped", "effect": {"credits": -99}}]
    assert gm(smuggling(*FAILED, "despair Kel", pack={"despair": faces})).treasury == 0


def test_smuggling_waits_for_its_phase():
    with refused(saying='belongs to the phase "Smugglers"'):
        dealt("send Kel to Naboo")


def test_t17_the_assignments_stand_once_the_runs_are_launched():
    with refused("T17"):
        smuggling("launch")
    game = smuggling("send Kel to Naboo", "launch")
    for order in ("send Juno to Varn", "recall Kel", "launch"):
        with refused("T17"):
            game.play(order)
