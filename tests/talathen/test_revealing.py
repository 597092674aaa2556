"""The dial by which a world's whole stack lies face up."""

import pytest

from haulage import Refusal
from haulage.talathen.change_checks import change_warnings
from haulage.talathen.history import revelation
from tests.talathen.campaigns import (
    DEAL,
    TREASURY,
    bought,
    buying,
    campaign,
    dealt,
    extra,
    next_round,
    played,
    said,
    with_cards,
)

PACK = with_cards(
    extra("Spies", "asset", "revealed of chosen to yes", term=2),
    extra("Tip", "immediate", "revealed of Varn to yes"),
    extra("Ambush", "event", "treasury by -2"),
    extra("Leak", "event", "revealed of Scoria to yes", term=1),
)
REVEAL = "adjust revealed of Varn to yes: a spy"


def open_worlds(game):
    return [key for key, at in game.view().markets.items() if at.risk and not at.face_down]


def last_revelation(game):
    return revelation(list(game.steps())[-1])


def test_turned_once_it_shows_one_stack_for_this_round_and_nobody_can_buy_from_it():
    game = dealt()
    assert said(game, REVEAL)[-1] == "Varn is revealed: Guns for Hire and Rope."
    assert open_worlds(played(game, "next", "next")) == ["varn"]
    assert not any(card.buyers for card in game.view().markets["varn"].cards)
    assert open_worlds(played(next_round(game), DEAL)) == []


def test_before_the_deal_it_waits_for_the_deal_and_follows_a_new_name():
    game = campaign(REVEAL, "adjust world-name of Varn to Slag: a new regime")
    assert last_revelation(game) is None
    assert open_worlds(played(game, DEAL.replace("varn", "slag"))) == ["slag"]
    assert last_revelation(game) == "the face-up cards of round 1 and the face-down cards of Slag"
    assert last_revelation(played(game, "adjust world-name of Slag to Varn: the old one")) is None


def test_an_asset_shows_the_stack_at_once_and_at_each_deal_of_its_term():
    game = buying(pack=PACK)
    bought(game, "Spies", "Varn")
    assert last_revelation(game) == "the face-down cards of Varn"
    assert open_worlds(played(next_round(game), DEAL)) == ["varn"]
    assert open_worlds(played(next_round(game), DEAL)) == []


def test_events_there_turn_up_and_may_reveal_more():
    game = dealt("plant Leak on Varn: a plot", "plant Ambush on Scoria: a plot", pack=PACK)
    assert game.view().treasury == TREASURY
    assert played(game, REVEAL).view().treasury == TREASURY - 2
    assert last_revelation(game) == "the face-down cards of Scoria and Varn"


def test_a_visit_does_not_reveal_a_stack_again():
    game = dealt(REVEAL, "next", "send Kel to Varn", "run Kel = S")
    assert not any("revealed" in line for line in said(game, "next"))
    assert last_revelation(game) is None


def test_a_stack_cannot_be_hidden_again():
    with pytest.raises(Refusal, match="cannot be hidden"):
        dealt(REVEAL, "adjust revealed of Varn to no: a mistake")
    with pytest.raises(Refusal, match="cannot be hidden"):
        dealt(pack=with_cards(extra("Jammer", "asset", "revealed of Varn to no")))


def test_check_warns_of_a_stack_that_is_revealed_too_late():
    late = [w.reason for w in change_warnings(campaign(pack=PACK).pack) if "reveals" in w.reason]
    assert [reason.partition(":")[0] for reason in late] == ["Tip"]
