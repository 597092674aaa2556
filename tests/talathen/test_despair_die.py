"""The despair die: the numbered die that stands for it, and changes to its weights."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from haulage import Refusal
from haulage.talathen.despair_die import numbered_die
from haulage.talathen.odds import despair_odds
from tests.talathen.campaigns import bought, campaign, extra, played, smuggling, with_cards


def numbers(span):
    first, _, last = span.partition("–")
    return list(range(int(first), int(last or first) + 1)) if span else []


def test_the_built_in_weights_make_a_d12():
    assert numbered_die([2, 3, 1, 1, 3, 2]) == (12, ["1–2", "3–5", "6", "7", "8–10", "11–12"], "")


@given(st.lists(st.integers(1, 30), min_size=1, max_size=8))
def test_each_number_means_one_thing_and_each_face_keeps_its_chance(weights):
    die = numbered_die(weights)
    faces, again = [numbers(span) for span in die.rolls], numbers(die.again)
    assert [n for face in (*faces, again) for n in face] == list(range(1, die.sides + 1))
    chances = [Fraction(len(face), die.sides - len(again)) for face in faces]
    assert chances == [Fraction(weight, sum(weights)) for weight in weights]
    assert len(again) < die.sides / 2
    assert die.sides in (4, 6, 8, 10, 12, 20, 100) or sum(weights) > 100


def test_a_face_without_weight_has_no_number():
    assert numbered_die([0, 3, 0, 1]) == (4, ["never", "1–3", "never", "4"], "")


def failed(*orders, seed=1):
    pack = with_cards(
        extra("Pods", "asset", "weight of Captured by -1"),
        extra("Hex", "asset", "weight of all by -1"),
        extra("Curse", "immediate", "weight of all by -1"),
    )
    return smuggling(*orders, "send Kel to Naboo", "run Kel = F", pack=pack, seed=seed)


def test_the_odds_and_the_die_follow_a_bent_weight():
    game = failed("sign Pods: a gift")
    assert despair_odds(game.view(), 0) == (*[Fraction(1, 3)] * 3, 0)
    with pytest.raises(Refusal, match="not on the despair die"):
        game.play("despair Kel = captured")
    games = (played(failed("sign Pods: a gift", seed=seed), "despair Kel") for seed in range(20))
    assert {g.view().runs["kel"].despair[0] for g in games} == {"victory", "escaped", "wounded"}
    assert despair_odds(played(game, "cancel Pods: lost").view(), 0) == (Fraction(1, 4),) * 4


def test_a_weight_turned_to_0_is_kept_when_the_pack_is_read_again():
    game = failed("adjust weight of captured to 0: mercy", "adjust card-name of Rope to Cord: so")
    assert game.view().despair["captured"].weight == 0


def test_the_die_always_keeps_a_face():
    game = failed("sign Hex: bad luck")
    assert despair_odds(game.view(), 0) == (Fraction(1, 4),) * 4
    assert "weight" not in game.view().sums
    with pytest.raises(Refusal, match="needs a face"):
        game.play("adjust weight of all by -1: mercy")
    played(game, "despair Kel = escaped", "next")
    assert bought(game, "Curse")[-1].endswith("needs a face whose weight is above 0.")
    assert [face.weight for face in game.pack.despair] == [1] * 4
    with pytest.raises(Refusal, match="needs a face"):
        campaign(pack={"despair": [{"name": "Away", "fate": "escaped", "weight": 0}]})
    with pytest.raises(Refusal, match="needs a face"):
        campaign(pack=with_cards(extra("Void", "asset", "weight of all to 0")))
