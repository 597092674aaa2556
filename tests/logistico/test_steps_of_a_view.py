"""`view.steps` and `view.can_end`, against trying everything with the referee."""

from itertools import product
from random import Random

import pytest

from haulage import Refusal, bots
from haulage.logistico import partial_turns
from haulage.logistico.cached_notation import read_move
from haulage.logistico.game import dealt
from haulage.logistico.notation import parse_move
from haulage.logistico.pieces import Colour, Vehicle
from haulage.logistico.steps import take_step, take_steps
from haulage.logistico.view import own_turn
from tests.bots.variety import odd_pack
from tests.logistico.games import WHOLE, after
from tests.logistico.positions import position
from tests.refusals import refused


def accepts(action, *arguments):
    try:
        action(*arguments)
    except Refusal:
        return False
    return True


def accepted_steps(view, so_far):
    """Of all that the notation can say. Only a boat names the area where it loads or unloads."""
    turn, map = take_steps(own_turn(view), parse_move(so_far).steps), view.pack.map
    near = turn.board.reach(turn.place)
    areas = [*near, next(area for area in map.areas if area not in near)]
    forms = [
        *product(["move"], map.areas + map.seas),
        *product(["show"], {*areas, *view.cards}),
        *product(["load", "unload"], Colour, *[areas] * (turn.vehicle is Vehicle.BOAT)),
        *product(["give", "take"], Colour, Vehicle),
        ["sell"],
        ["rest"],
    ]
    texts = [" ".join(words) for words in forms]
    return [text for text in texts if accepts(take_step, turn, *parse_move(text).steps)]


def check(game, view, steps):
    so_far = ", ".join(steps)
    assert sorted(view.steps(so_far)) == sorted(accepted_steps(view, so_far))
    assert view.can_end(so_far) == accepts(game.copy().play, so_far)


def test_at_every_step_of_a_real_game():
    game = after(0)
    for move in WHOLE.moves:
        view, steps = game.view(game.seat), move.split(", ")
        for count in range(len(steps) + 1):
            check(game, view, steps[:count])
        game.play(move)


@pytest.mark.parametrize("seed", range(4))
def test_on_random_walks_under_odd_rules(seed):
    chance = Random(seed)
    game = dealt(odd_pack(chance), ["Ann", "Bo"], seed)
    while not game.over:
        view, steps = game.view(game.seat), []
        while len(steps) < 5 and (onward := view.steps(", ".join(steps))):
            steps.append(chance.choice(onward))
            check(game, view, steps)
        game.play(bots.random(view))


def test_a_boat_names_its_area_and_a_plane_does_not():
    goods = {"n1": ["red", "red"]}
    boat, plane = position(boat="s1", goods=goods), position(goods=goods)
    assert boat.view(0).steps() == ["move s2", "load red n1", "sell"]
    assert plane.view(0).steps() == ["move e1", "load red", "rest"]
    assert boat.view(0).steps("sell") == plane.view(0).steps("rest") == []


def test_the_steps_so_far_may_be_a_move_or_loosely_typed():
    view = position(goods={"n1": ["red"]}).view(0)
    for so_far in ("load red,MOVE  e1 ", parse_move("load red, move e1")):
        assert view.steps(so_far) == ["move n1", "unload red"]
    view.steps().clear()
    assert view.steps(" ") == view.steps() != []


@pytest.mark.parametrize(
    ("so_far", "saying"),
    [
        ("load red, load red", "There is no red good"),
        ("load red, fly", 'Step 2, "fly", is not understood'),
        ("load red,", "Step 2 is empty"),
        (", load red", "Step 1 is empty"),
        (" , load red", "Step 1 is empty"),
        ("rest, load red", "Nothing may follow"),
        ("rest," * 100 + "rest", "at most 100 steps"),
        (["load red"], "as one text"),
        (None, "as one text"),
    ],
)
def test_bad_steps_so_far_are_refused_whatever_was_asked_before(so_far, saying):
    view = position(goods={"n1": ["red"]}).view(0)
    for earlier in ("", " ", "load red", "rest"):
        with refused(saying=saying):
            view.steps(so_far)
        with refused(saying=saying):
            view.can_end(so_far)
        view.steps(earlier)


def test_only_the_seat_that_is_due_has_steps():
    for seat in (1, None):
        with refused("L10"):
            position().view(seat).steps()
    assert WHOLE.view(0).steps() == []
    with refused("L24"):
        WHOLE.view(0).steps("rest")


def test_one_more_step_replays_none_of_the_others(monkeypatch):
    view, steps, taken = after(0).view(0), WHOLE.moves[0].split(", "), []
    monkeypatch.setattr(partial_turns, "take_steps", None)
    monkeypatch.setattr(
        partial_turns, "take_step", lambda turn, step: taken.append(step) or take_step(turn, step)
    )
    for count in range(len(steps) + 1):
        view.steps(", ".join(steps[:count]))
    assert view.can_end(WHOLE.moves[0])
    assert list(map(str, taken)) == steps


def test_a_full_cache_starts_again(monkeypatch):
    monkeypatch.setattr(partial_turns, "MOST_KEPT", 2)
    game, steps = after(0), WHOLE.moves[0].split(", ")
    view = game.view(0)
    for count in range(len(steps) + 1):
        check(game, view, steps[:count])
        assert len(view._partial_turns._known) <= 2


@pytest.mark.parametrize("text", ["", " ", "LOAD red ,move  E1", "rest" + " " * 3000])
def test_the_cached_notation_reads_what_the_plain_one_does(text):
    assert read_move(text) == (parse_move(text), str(parse_move(text)))
