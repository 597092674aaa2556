import json

import pytest

from haulage import Refusal
from haulage.talathen import GM
from haulage.talathen.view_json import view_json
from tests.talathen.campaigns import DEAL, campaign, next_round, played

SWAPPED = DEAL.replace("charter", "_").replace("codes", "charter").replace("_", "codes")
UNSEEN = ("finance Fin = S", "next", "send Kel to Varn", "run Kel = S", "next")


def seen(game, viewer):
    return view_json(game.view(viewer)), game.log(viewer)


@pytest.mark.parametrize("viewer", [None, "Ann"])
def test_campaigns_that_differ_only_in_face_down_cards_look_the_same(viewer):
    games = campaign(DEAL), campaign(SWAPPED)
    assert seen(games[0], GM) != seen(games[1], GM)
    for order in (*UNSEEN, "next", "next", "next"):
        assert seen(games[0], viewer) == seen(games[1], viewer)
        for game in games:
            game.play(order)
    assert seen(games[0], viewer) == seen(games[1], viewer)


def test_a_face_down_card_is_not_even_named():
    game = campaign(DEAL, *UNSEEN)
    assert "codes" in json.dumps(view_json(game.view(GM)))
    assert "codes" not in repr(seen(game, "Ann")).lower()
    assert "codes" not in repr(seen(next_round(game), "Ann")).lower()


def test_no_refusal_depends_on_a_hidden_card():
    reasons = set()
    for deal in (DEAL, SWAPPED):
        with pytest.raises(Refusal) as caught:
            played(campaign(deal, *UNSEEN), "buy codes from Scoria")
        reasons.add(str(caught.value))
    assert len(reasons) == 1


def test_a_player_whose_name_starts_like_the_gms_is_only_a_player():
    game = campaign("join GM Junior: new", DEAL)
    assert game.view("GM Junior").markets["naboo"].hidden == ()


def test_a_snapshot_keeps_its_logs_while_the_campaign_goes_on():
    game = campaign()
    before = game.snapshot()
    game.play(DEAL)
    assert before.log(GM) == before.log("Ann") == ()
    assert [entry.public() for entry in game.log(GM)] == list(game.log("Ann")) != list(game.log(GM))
