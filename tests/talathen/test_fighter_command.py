"""Bo commands the fighters: 3 of Red and 2 of Gold. Ann directs and plays Kel; Bo plays Rook."""

import pytest

from haulage import Refusal
from haulage.talathen.agenda import agenda
from haulage.talathen.passing import defaults
from haulage.talathen.powers import Powers
from tests.talathen.campaigns import DEAL, campaign, next_round, played, smuggling

NAMED = "adjust fighter-commander to Bo: promoted"
FAILED = ("offer 2 red", "send Kel to Naboo with 2 red", "run Kel = F", "despair Kel = captured")


def who_may(game, order):
    return [n for n in game.names if not Powers(game.view(n)).objection(game.read(order, n))]


def awaited(game):
    return {each.player for each in agenda(game.view())}


def test_with_nobody_named_every_free_fighter_escorts_and_the_smuggler_rerolls():
    game = smuggling()
    assert (game.view().spare_fighters, game.view().can_offer) == ({"red": 3, "gold": 2}, {})
    played(game, *FAILED[1:])
    assert who_may(game, "reroll Kel") == ["Ann"]
    for order in ("offer 1 red", "ask Kel"):
        with pytest.raises(Refusal, match="Nobody is fighter commander"):
            game.play(order)


def test_only_what_is_offered_escorts_and_an_offer_lasts_one_round():
    game = smuggling(NAMED)
    assert (game.view().spare_fighters, awaited(game)) == ({"red": 0, "gold": 0}, {"ann", "bo"})
    assert who_may(game, "offer 2 red") == ["Bo"]
    played(game, "offer 2 red", "send Kel to Naboo with 1 red")
    assert (game.view().spare_fighters, awaited(game)) == ({"red": 1, "gold": 0}, {"ann"})
    with pytest.raises(Refusal, match="offers 1 fighter of Red for this run, not 2"):
        game.play("send Juno to Varn with 2 red")
    with pytest.raises(Refusal, match="Gold has 2 fighters to spare, not 3"):
        game.play("offer 3 gold")
    assert next_round(played(game, "run Kel = S")).view().offered is None


def test_a_smaller_offer_thins_the_planned_escorts_but_not_launched_ones():
    game = smuggling(NAMED, "offer 3 red", "send Kel to Naboo with 3 red", "offer 1 red")
    assert game.view().runs["kel"].escort == {"red": 1}
    with pytest.raises(Refusal, match="the escorts stand"):
        played(game, "launch", "offer none")


def test_escorts_that_were_planned_before_the_appointment_stay():
    assert smuggling("send Kel to Naboo with 2 red", NAMED).view().runs["kel"].escort == {"red": 2}


def test_each_loss_needs_the_asking_and_the_commanders_agreement():
    game = smuggling(NAMED, *FAILED)
    assert (who_may(game, "reroll Kel"), who_may(game, "ask Kel")) == ([], ["Ann"])
    game.play("ask Kel")
    assert (who_may(game, "reroll Kel"), awaited(game)) == (["Bo"], {"bo"})
    game.play("reroll Kel = wounded")
    assert (who_may(game, "reroll Kel"), awaited(game)) == ([], {"ann"})
    view = played(game, "ask Kel", "refuse Kel").view()
    assert (view.squadrons["red"].fighters, view.characters["kel"].wounded_until) == (2, 2)


def test_a_commander_need_not_ask_for_their_own_smuggler():
    game = smuggling(NAMED, *(order.replace("Kel", "Rook") for order in FAILED))
    assert who_may(game, "reroll Rook") == ["Bo"]


def test_a_commanders_pass_refuses_and_the_smugglers_settles_nothing():
    view = smuggling(NAMED, *FAILED, "ask Kel").view()
    assert [each.text for each in defaults(view, "bo")] == ["refuses Kel a fighter"]
    assert list(defaults(view, "ann")) == []


@pytest.mark.parametrize("order", ["remove Bo: left", "adjust fighter-commander to none: demoted"])
def test_the_choice_goes_back_to_the_smuggler_when_the_commander_is_gone(order):
    game = smuggling(NAMED, *FAILED, "ask Kel", order)
    assert (who_may(game, "reroll Kel"), awaited(game)) == (["Ann"], {"ann"})


def test_the_office_and_the_offer_follow_new_names():
    renames = "adjust player-name of Bo to Bob: a slip", "adjust squadron-name of Red to Rose: new"
    view = smuggling(NAMED, "offer 2 red", *renames).view()
    assert (view.fighter_commander, view.spare_fighters) == ("bob", {"rose": 2, "gold": 0})


def test_an_offer_made_before_the_deal_stands_and_nobody_waits_for_another():
    game = campaign(NAMED, "offer 1 gold", DEAL, "next")
    assert (game.view().spare_fighters, awaited(game)) == ({"red": 0, "gold": 1}, {"ann"})


def test_an_offer_and_a_plea_end_when_nobody_is_commander():
    view = smuggling(NAMED, *FAILED, "ask Kel", "adjust fighter-commander to none: gone").view()
    assert (view.offered, view.runs["kel"].asked) == (None, False)


def test_a_smuggler_who_cannot_reroll_alone_is_not_told_to():
    [waiting] = agenda(smuggling(NAMED, *FAILED).view())
    assert waiting.text == "Kel must ask for a fighter, or accept"
