from itertools import cycle

import pytest

from haulage import bots, logistico
from haulage.bots.logistico.judge import Judge
from haulage.bots.logistico.pausing import finish
from haulage.bots.logistico.reviews import review_steps
from haulage.logistico.game import from_record
from haulage.logistico.notation import Go, parse_move
from tests.logistico.positions import money, position, record
from tests.refusals import refused

PARCEL, DELIVERY = (
    {"goods": {"n1": ["red"]}, "demands": {"e1": "red"}},
    "load red, move e1, unload red",
)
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


def test_no_two_hints_have_one_reason_in_two_orders(monkeypatch):
    orders = cycle([["delivers red", "loads blue"], ["loads blue", "delivers red"]])
    view = position(round=19, goods={"n1": ["red", "blue"]}).view(0)
    assert len(bots.hints(view)) > 1
    monkeypatch.setattr(Judge, "reason_phrases", lambda *_: next(orders))
    assert len(bots.hints(view)) == 1


def test_a_hint_names_the_delivery_and_leaves_out_much_worse_turns():
    game = position(goods={"n1": ["red"]}, demands={"e1": "red"}, cards=["e1"], round=20)
    [hint] = bots.hints(game.view(0))
    assert (hint.reason, hint.profit) == ("delivers red to e1 with your bonus card for 52", 52 - 4)


def test_no_hint_wastes_a_last_turn():
    """A sale brings 3 (L20), and a drive or a load only costs."""
    game = position(round=20, truck="n2", goods={"n2": ["red"]})
    game.play("rest")
    game.play("rest")
    assert [str(hint.move) for hint in bots.hints(game.view(0))] == ["sell"]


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


def test_a_review_splits_the_loss_into_the_profit_missed_and_the_rivals_delivery():
    [mistake], _ = bots.review(missed_delivery())
    assert [(part.amount, part.text) for part in mistake.shortfall.parts] == [
        (-(46 - 4), "makes less profit now"),
        (-(46 - 6), "lets Bo's plane take the red at e1 to n1"),
    ]


@pytest.mark.parametrize(("income", "losses"), [(4 + 3, []), (4 + 4, [4])])
def test_a_review_names_only_a_loss_of_four_or_more(income, losses):
    rules = {"income": [{"delivery": income, "bonus": income, "shown": 0}]}
    data = record(rules=rules, **PARCEL, moves=["rest", "rest"])
    assert [mistake.loss for mistake in bots.review(from_record(data))[1]] == losses


def test_a_review_passes_over_a_turn_that_could_not_change_a_place():
    data = record(round=20, money=200, **PARCEL, moves=["rest", "rest"])
    assert bots.review(from_record(data)) == [[], []]


def test_a_review_gives_the_lead_that_each_mover_could_expect():
    assert finish(review_steps(missed_delivery())).leads == [-(46 - 6), 46 - 6]


def test_a_review_pauses_after_each_short_step():
    first_looks, second_looks = 2, 1  # Each seat moved once, and only the first missed anything.
    assert len(list(review_steps(missed_delivery()))) == first_looks + 2 * second_looks


def test_the_best_move_is_rated_as_losing_nothing():
    rating = bots.rate(position(round=20, **PARCEL).view(0), DELIVERY)
    assert (rating.loss, rating.error, rating.better) == (0, 0, None)


def test_a_poor_move_is_rated_against_the_first_hint():
    view = position(round=20, **PARCEL).view(0)
    rating = bots.rate(view, parse_move("load red"))
    assert (rating.better, rating.error, rating.clear) == (bots.hints(view)[0], 0, True)
    assert rating.loss == (46 - 4) + 1 + 3 == -rating.shortfall.total
    assert [(part.amount, part.text) for part in rating.value.parts] == [
        (-1, "profit now"),
        (-3, "storage"),
        (46 - 4, "otherwise Bo's plane can take the red at n1 to e1"),
    ]


@pytest.mark.parametrize(
    ("seat", "move", "why"),
    [(0, "load blue n1", "blue"), (0, "dance", "dance"), (1, "rest", "Ann's turn"), (0, "", "L20")],
)
def test_a_move_that_cannot_be_played_is_not_rated(seat, move, why):
    with refused(saying=why):
        bots.rate(position(boat="s1", **PARCEL).view(seat), move)


@pytest.mark.parametrize("round", [10, 20])
def test_hints_and_ratings_are_the_same_whatever_cards_a_rival_holds(round):
    twins = [position(round=round, **PARCEL, bo={"cards": [card]}) for card in ("e1", "n4")]
    ratings = [bots.rate(game.view(0), "rest") for game in twins]
    one, other = ([(hint, hint.value) for hint in bots.hints(game.view(0))] for game in twins)
    assert one == other
    assert ratings[0] == ratings[1]
    assert ratings[0].error > 0  # The guessed cards do matter,
    for game in twins:
        game.play("rest")
        game.play(DELIVERY)
    assert money(twins[0]) != money(twins[1])  # and so do the real ones.


def test_a_game_in_play_is_not_reviewed():
    with refused(saying="once it is over"):
        bots.review(position())


def test_a_preview_refuses_what_the_referee_would():
    with refused("L20"):
        bots.preview(position(boat="s1", cargo={"plane": ["red"]}).view(0), "take red plane")
