from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from haulage import logistico
from haulage.adapters import pettingzoo_env
from haulage.adapters.actions import Actions
from haulage.adapters.environment import Environment
from haulage.adapters.observation import observe
from haulage.logistico.notation import parse_move
from haulage.logistico.steps import take_steps
from haulage.logistico.view import own_turn
from tests.bots.variety import odd_pack
from tests.logistico.positions import position
from tests.refusals import refused

SHORT = {"last_round_discs": 36}


def allowed(game, draft=""):
    turn, actions = own_turn(game.view(0)), Actions(game.view().pack)
    turn = take_steps(turn, parse_move(draft).steps)
    return {actions.names[number] for number in actions.allowed(turn)}


@pytest.mark.filterwarnings("ignore::UserWarning")  # its advice against masks in a dictionary
def test_pettingzoos_own_tests():
    api_test(pettingzoo_env(rules=SHORT, render_mode="ansi"), num_cycles=300)
    seed_test(lambda: pettingzoo_env(3, rules=SHORT), num_cycles=100)


@pytest.mark.parametrize("seed", range(12))
def test_the_mask_always_leads_to_the_end_of_the_game(seed):
    chance = Random(seed)
    env, rewards = Environment(odd_pack(chance), chance.randint(2, 5), None), []
    env.reset(seed=seed)
    for _ in env.agent_iter():
        observation, reward, over, _, _ = env.last()
        actions = np.flatnonzero(observation["action_mask"]).tolist()
        rewards += [reward] if over else []
        # Long turns, since it is those that can run into a dead end.
        onward = [action for action in actions if env.action_names[action] not in ("end", "sell")]
        env.step(None if over else chance.choice(onward or actions))
    assert sum(rewards) == pytest.approx(1)
    assert sum(reward > 0 for reward in rewards) == len(env.game.view().winners)


def test_the_mask_bars_a_delivery_that_could_not_make_a_profit():
    game = position(cargo={"plane": ["red"]}, demands={"n1": "red"})
    assert "unload red n1" in allowed(game, "move e1, move n1")
    assert "unload red n1" not in allowed(game, "move e1, move n1, move e1, move n1")


def test_the_mask_allows_a_loss_that_a_second_delivery_makes_good():
    game = position(cargo={"plane": ["red", "red"]}, demands={"n1": "red", "e1": "red"}, round=2)
    draft = "move e1, move n1, move e1, move n1, move e1"  # then 10 for 12, but 20 for 20 at best
    assert "unload red e1" not in allowed(game, draft)
    game = position(cargo={"plane": ["red", "red"]}, demands={"n1": "red", "e1": "red"}, round=3)
    assert allowed(game, f"{draft}, unload red") == {"move n1"}


def test_the_mask_bars_a_last_move_on_to_a_rival():
    game = position(boat="s1", bo={"boat": "s2"}, rules={"costs": [0, 1]})
    assert allowed(game) == {"sell"}


def test_an_observation_shows_own_cards_and_no_others():
    def seen(seat, card):
        return observe(position(cards=[card]).view(seat), None).tolist()

    assert seen(0, "n1") != seen(0, "n2")
    assert seen(1, "n1") == seen(1, "n2")


def test_a_seed_deals_as_new_game_does_and_a_masked_action_is_refused():
    env = pettingzoo_env(2)
    env.reset(seed=5)
    assert env.game.record() == logistico.new_game(env.possible_agents, seed=5).record()
    with refused(saying="Action 0 is not in player_0's action_mask"):
        env.step(0)
