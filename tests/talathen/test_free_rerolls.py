"""A charm gives each run a free reroll. Ann plays Kel, and Bo may command the fighters."""

from fractions import Fraction

import pytest

from haulage import Refusal
from haulage.talathen import odds
from haulage.talathen.agenda import agenda
from haulage.talathen.moments import moments_of
from haulage.talathen.next_step import next_step
from haulage.talathen.orders import Accept
from haulage.talathen.passing import defaults
from tests.talathen.campaigns import extra, played, said, smuggling, with_cards
from tests.talathen.test_fighter_command import FAILED, NAMED, who_may

ALONE = ("send Kel to Naboo", *FAILED[2:])
CHARM = "sign Charm: a gift"


def charmed(*orders):
    return smuggling(CHARM, *orders, pack=with_cards(extra("Charm", "asset", "free-rerolls by +1")))


def test_a_run_with_no_escort_waits_at_the_despair_die_until_its_reroll_is_used():
    game = charmed(*ALONE)
    assert (game.view().runs["kel"].stage, game.view().runs["kel"].free_rerolls) == (
        "despairing",
        1,
    )
    assert said(game, "reroll Kel = escaped")[::2] == [
        "Kel uses a free reroll.",
        "Kel escapes unharmed.",
    ]
    assert game.view().runs["kel"].stage == "stopped"


def test_each_run_has_its_own():
    game = charmed("send Juno to Varn", *ALONE, "reroll Kel = escaped", "run Juno = F")
    assert played(game, "despair Juno = captured").view().runs["juno"].free_rerolls == 1


def test_a_free_reroll_comes_before_a_fighter_and_needs_nobodys_leave():
    game = charmed(NAMED, *FAILED)
    assert who_may(game, "reroll Kel") == ["Ann"]
    assert [each.text for each in agenda(game.view())] == ["Kel must reroll or accept"]
    with pytest.raises(Refusal, match="has a free reroll"):
        game.play("ask Kel")
    game.play("reroll Kel losing Red = captured")
    assert (game.view().squadrons["red"].fighters, who_may(game, "reroll Kel")) == (3, [])
    played(game, "ask Kel", "reroll Kel = captured")
    assert game.view().squadrons["red"].fighters == 2


def test_a_reroll_that_comes_late_ends_the_asking():
    game = smuggling(NAMED, *FAILED, "ask Kel", "adjust free-rerolls to 1: luck")
    assert (game.view().runs["kel"].asked, who_may(game, "reroll Kel")) == (False, ["Ann"])


def test_a_reroll_that_is_taken_away_leaves_the_result_to_accept():
    game = charmed(*ALONE, "cancel Charm: stolen")
    with pytest.raises(Refusal, match="No escorting fighter"):
        game.play("reroll Kel")
    assert played(game, "accept Kel").view().characters["kel"].captured


def test_a_pass_accepts_and_the_amber_button_asks_first():
    view = charmed(*ALONE).view()
    assert [each.order for each in defaults(view, "ann")] == [Accept("kel")]
    assert next_step(view, []).question == "A free reroll is left. Go on all the same?"


def test_the_odds_count_it_as_one_more_reroll():
    free, plain = charmed().view(), smuggling().view()
    pool = odds.run_pool(plain, "kel", plain.markets["naboo"].risk)
    assert odds.run_odds(free, pool, 1) == odds.run_odds(plain, pool, 2)
    assert odds.run_odds(plain, pool, 2).captured > Fraction()


def test_the_moments_tell_a_free_reroll_from_a_lost_fighter():
    game = charmed(*FAILED[1:], *["reroll Kel = captured"] * 2)
    shown = [moments_of(step)[0] for step in [*game.steps()][-3:]]
    assert [(each.was_free, each.free_rerolls, each.fighters) for each in shown] == [
        (False, 1, 2),
        (True, 0, 2),
        (False, 0, 1),
    ]
    *_, last = charmed(*ALONE, "reroll Kel = escaped").steps()
    _, fated = moments_of(last)
    assert fated.results == ("Kel escapes unharmed.",)
