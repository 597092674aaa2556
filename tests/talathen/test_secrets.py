import json
from types import SimpleNamespace

import pytest

from haulage import Refusal
from haulage.talathen import GM
from haulage.talathen.briefing import briefing_of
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


def test_policies_are_briefed_alike_on_campaigns_that_differ_only_in_face_down_cards():
    games = [campaign(deal, *UNSEEN, "next", "next", "next") for deal in (DEAL, SWAPPED)]
    ones, others = ([step.after for step in game.steps()] for game in games)
    assert ones[0] != others[0]
    assert list(map(briefing_of, ones)) == list(map(briefing_of, others))


def test_a_secret_that_is_added_to_the_round_or_to_a_run_stays_out_of_the_briefing():
    def with_secret(part, **changes):
        return SimpleNamespace(**part._asdict() | changes, face_down="codes")

    *_, (_, _, state, _) = campaign(DEAL, "next", "send Kel to Scoria").steps()
    now = with_secret(state.now, runs={"kel": with_secret(state.now.runs["kel"])})
    assert briefing_of(state.but({"now": now})) == briefing_of(state)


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
