"""A view's history, what a view keeps secret, and copies of games and views."""

import copy
import gc
import json
import pickle
from types import FunctionType, ModuleType

import pytest

from haulage import bots
from haulage.logistico.events import Cause, Paid
from haulage.logistico.game import Game
from haulage.logistico.state import State
from haulage.logistico.view import view_json
from tests.logistico.games import WHOLE, after, hands, with_history
from tests.logistico.positions import position
from tests.refusals import refused

COPIERS = [Game.copy, copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]


def all_of(game):
    seats = [None, *range(len(game.names))]
    views = [with_history(game.view(seat)) for seat in seats]
    return views, game.moves, game.log(), game.record()


def test_the_history_tells_each_turn_as_it_was_played():
    game, told = after(0), WHOLE.view().history
    for number, (turn, move) in enumerate(zip(told, WHOLE.moves, strict=True)):
        before = game.view(game.seat)
        assert with_history(WHOLE.view(game.seat, played=number)) == with_history(before)
        assert before.history == told[:number]
        causes = [event.cause for event in game.play(move) if isinstance(event, Paid)]
        now = game.view(before.seat)
        assert (turn.round, turn.seat, turn.vehicle) == (before.round, *before.due)
        assert str(turn.move) == turn.notation == move
        assert vars(turn.before).items() <= vars(before).items()
        assert set(turn.deliveries) == before.demands.keys() - now.demands.keys()
        assert set(turn.spent) == set(before.cards) - set(now.cards)
        assert len(turn.spent) == sum(map(causes.count, [Cause.BONUS_DELIVERY, Cause.SHOWN_CARD]))
    assert WHOLE.view().spent[2] == ("lastport", "coralpoint")


def test_past_turns_can_be_kept_in_a_set():
    assert len({*after(5).view().history, *after(7).view().history}) == 7


def test_the_api_tells_the_history_and_the_spent_cards():
    sent = json.loads(json.dumps(view_json(after(5).view())))
    assert sent["spent"] == [["farhead"], ["dunes", "windrow"], []]
    assert [turn["move"] for turn in sent["history"]] == list(WHOLE.moves[:5])
    assert sent["history"][4] == {"round": 1, "seat": 1, "vehicle": "plane", "move": WHOLE.moves[4]}


def test_twin_games_give_equal_views_and_samples():
    """Bo has used two of his cards, which were dealt in another order."""
    one = after(12)
    other = after(12, {1: ["dunes", "windrow", "mirefen"], 2: ["cinder", "longspit", "amberley"]})
    assert one.view(1) != other.view(1)
    for seat in (0, None):
        view, twin = one.view(seat), other.view(seat)
        assert (with_history(view), view_json(view)) == (with_history(twin), view_json(twin))
        assert all(all_of(view.sample(seed)) == all_of(twin.sample(seed)) for seed in range(3))


def reachable(root):
    """Every object that this one holds, by private attributes too."""
    found, waiting = {}, [root]
    while waiting:
        thing = waiting.pop()
        if id(thing) not in found and not isinstance(thing, type | ModuleType | FunctionType):
            found[id(thing)] = thing
            waiting += gc.get_referents(thing)
    return found.values()


def test_nothing_that_a_view_holds_has_a_rivals_card():
    game = after(3)
    secrets = hands(game)[1:]

    def leaks(root):
        return any(
            isinstance(thing, State | Game) or any(thing == hand for hand in secrets)
            for thing in reachable(root)
        )

    view = game.view(0)
    view.steps(view.steps()[0])
    view.sample()
    assert leaks(game)
    assert not any(map(leaks, [view, game.view(), bots.preview(view, WHOLE.moves[3])]))


def spoil(position):
    for mapping in (position.goods, position.demands, position.players[0].places):
        mapping.clear()


def test_a_careless_bot_changes_neither_the_game_nor_its_sample():
    game = after(3)
    view = game.view(0)
    sample, previewed = view.sample(), bots.preview(view, WHOLE.moves[3]).sample()
    spoil(view.history[0].before)
    spoil(view)
    assert all_of(game) == all_of(after(3))
    assert all_of(sample) == all_of(game.view(0).sample())
    assert previewed.view(0, played=3) == sample.view(0)


@pytest.mark.parametrize("copied", COPIERS)
@pytest.mark.parametrize("sampled", [False, True])
def test_a_copy_and_its_original_go_their_own_ways(copied, sampled):
    def make():
        return after(3).view(0).sample() if sampled else after(3)

    game, expected = make(), make()
    twin = copied(game)
    twin.play("rest")
    assert all_of(game) == all_of(expected)
    game.play(WHOLE.moves[3])
    expected.play("rest")
    assert all_of(twin) == all_of(expected)


def test_a_view_is_pickled_with_its_history_and_without_its_cache():
    view = after(3).view(0)
    plain = pickle.dumps(view)
    steps = view.steps()
    assert pickle.dumps(view) == plain
    for again in (pickle.loads(plain), copy.deepcopy(view)):
        assert (with_history(again), again.steps()) == (with_history(view), steps)
        assert all_of(again.sample(1)) == all_of(view.sample(1))


def test_a_preview_has_its_move_in_the_history_and_no_step_left():
    view = bots.preview(after(4).view(1), WHOLE.moves[4])
    assert (view.history, view.spent) == (after(5).view().history, after(5).view().spent)
    assert view.steps() == []
    with refused(saying="take its sample()"):
        view.steps("rest")


def test_a_vehicle_that_was_sold_in_a_preview_has_no_turn():
    with refused("L20", "You have sold your boat"):
        bots.random(bots.preview(position(boat="s1").view(0), "sell"))
