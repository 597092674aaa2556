"""The search and the playouts, as other people's bots call them."""

import numpy as np
import pytest

from haulage import bots
from tests.logistico.games import WHOLE, after
from tests.logistico.positions import money, position
from tests.refusals import refused


@pytest.mark.parametrize("played", [0, 13, 26, 53])
def test_candidates_are_the_first_of_one_ranking_of_legal_turns(played):
    game = after(played)
    view = game.view(game.seat)
    found = bots.candidates(view, 10**30)
    assert len({str(each.move) for each in found}) == len(found) > 1
    assert found == sorted(found, key=lambda each: -each.worth)
    for n in (1, 2, np.int64(7)):
        assert bots.candidates(view, n) == found[:n]
    for each in found:
        paid = bots.preview(view, each.move).players[view.seat].money
        assert each.profit == paid - view.players[view.seat].money


@pytest.mark.parametrize("n", [0, -1, 2.5, "3", None])
def test_a_bad_number_of_candidates_is_refused(n):
    with refused(saying="a whole number, 1 or more"):
        bots.candidates(position().view(0), n)


def test_candidates_are_for_the_view_of_the_seat_that_is_due():
    with refused("L10"):
        bots.candidates(position().view(1), 1)
    with refused("L24"):
        bots.candidates(WHOLE.view(0), 1)
    with refused(saying="take its sample()"):
        bots.candidates(bots.preview(position().view(0), "rest"), 1)


@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        (bots.random, ()),
        (bots.greedy, ()),
        (bots.hints, ()),
        (bots.candidates, (1,)),
        (bots.preview, ("rest",)),
        (bots.rate, ("rest",)),
    ],
)
def test_a_game_in_place_of_its_view_is_refused(function, arguments):
    with refused(saying="such as game.view(game.seat) gives, not Game"):
        function(position(), *arguments)


def test_a_playout_follows_its_seed_and_leaves_the_game_alone():
    game = after(4)
    ends = [bots.playout(game, seed) for seed in range(8)]
    assert ends[0] == bots.playout(game) == bots.playout(game.copy(), 0)
    assert len(set(map(tuple, ends))) > 4
    assert [type(each) for each in ends[0]] == [int] * 3
    assert (game.view(0), game.record()) == (after(4).view(0), after(4).record())


def test_a_playout_begins_at_the_turn_that_is_due_and_knows_every_card():
    """In the last round Ann has rested and owes storage. Bo delivers on his card, for 1 Logi."""
    red, income = {"plane": ["red"]}, [{"delivery": 8, "bonus": 14, "shown": 4}]
    bo = {"cargo": red, "cards": ["n1"]}
    game = position(rules={"income": income}, demands={"n1": "red"}, cargo=red, bo=bo)
    game.play("rest")
    assert bots.playout(game) == [40 - 3, 40 + 14 - 1]


def test_a_finished_game_is_played_out_already():
    assert bots.playout(WHOLE) == bots.playout(WHOLE.view().sample(), 5) == money(WHOLE)


def test_a_playout_needs_a_game():
    with refused(saying="such as view.sample() gives, not View"):
        bots.playout(position().view(0))


def test_a_preview_is_not_rated():
    with refused(saying="take its sample()"):
        bots.rate(bots.preview(position().view(0), "rest"), "rest")


def test_a_seed_may_be_one_of_numpys_integers():
    view = after(4).view(1)
    assert bots.gentle(view, np.int64(3)) == bots.gentle(view, 3)
