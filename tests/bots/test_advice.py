import pytest

from haulage import bots, logistico
from haulage.bots.logistico.reviews import review_steps
from haulage.logistico.game import from_record
from haulage.logistico.notation import Go
from tests.logistico.positions import position, record
from tests.refusals import refused

FAR_FROM_THE_END = dict.fromkeys(["n2", "n3", "n4", "e2", "e3", "e4", "n1"], "purple")


@pytest.mark.slow
def test_hints_are_legal_and_distinct_and_state_their_profit():
    game = logistico.new_game(["Ann", "Bo", "Cy"], seed=4)
    view = game.view(0)
    hints = bots.hints(view)
    deeds = {frozenset(s for s in hint.move.steps if not isinstance(s, Go)) for hint in hints}
    assert len(deeds) == len({hint.reason for hint in hints}) == len(hints) > 1
    assert [bots.preview(view, hint.move).players[0].money for hint in hints] == [
        40 + hint.profit for hint in hints
    ]
    assert bots.hints(view) == hints


def test_a_hint_names_the_delivery_and_leaves_out_much_worse_turns():
    game = position(goods={"n1": ["red"]}, demands={"e1": "red"}, cards=["e1"], round=20)
    [hint] = bots.hints(game.view(0))
    assert (hint.reason, hint.profit) == ("delivers red to e1 with your bonus card for 52", 52 - 4)


def test_a_hint_says_what_a_load_is_for():
    game = position(
        rules={"costs": [0, 1, 2]},
        round=5,
        goods={"n1": ["grey"]},
        demands={"e1": "grey"} | FAR_FROM_THE_END,
        cards=["e1"],
        bo={"plane": "e1"},
    )
    assert bots.hints(game.view(0))[0].reason == "loads grey for your bonus card at e1 next round"


def test_a_hint_explains_a_relay():
    game = position(truck="n1", goods={"e1": ["red"]}, demands={"n4": "red"}, round=20, plane="e1")
    assert bots.hints(game.view(0))[0].reason == "gives red to the truck for n4 this round"


def test_a_plane_with_nothing_to_do_is_told_to_rest():
    hint = bots.hints(position(round=20).view(0))[0]
    assert (str(hint.move), hint.reason) == ("rest", "rests, as it can earn nothing this turn")


def missed_delivery(**bo):
    data = record(round=20, goods={"e1": ["red"]}, demands={"n1": "red"}, plane="e1", bo=bo)
    return from_record(data | {"moves": ["rest", "move e1, load red, move n1, unload red"]})


def test_a_review_prices_a_missed_delivery_and_what_it_gave_away():
    [mistake], none = bots.review(missed_delivery())
    assert (mistake.number, mistake.round, mistake.vehicle) == (0, 20, "plane")
    assert (str(mistake.played), str(mistake.better.move)) == (
        "rest",
        "load red, move n1, unload red",
    )
    assert (mistake.loss, none) == ((46 - 4) + (46 - 6), [])


def test_a_review_is_judged_on_what_the_player_knew():
    one, other = (bots.review(missed_delivery(cards=[card]))[0] for card in ("n1", "n4"))
    assert one == other != []


def test_a_review_pauses_after_each_look_at_a_position():
    first_looks, second_looks = 2, 1  # Each seat moved once, and only the first missed anything.
    assert len(list(review_steps(missed_delivery()))) == first_looks + second_looks


def test_a_game_in_play_is_not_reviewed():
    with refused(saying="once it is over"):
        bots.review(position())


def test_a_preview_refuses_what_the_referee_would():
    with refused("L20"):
        bots.preview(position(boat="s1", cargo={"plane": ["red"]}).view(0), "take red plane")
