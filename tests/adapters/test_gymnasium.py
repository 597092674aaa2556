from random import Random

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

from haulage import bots, logistico
from haulage.adapters import gymnasium_env, one_seat, policy_bot
from haulage.adapters.slots import fill_slots
from haulage.core.json_files import write_json
from haulage.logistico.game import PACKS, from_record
from tests.bots.variety import odd_pack
from tests.logistico.positions import position
from tests.refusals import refused

pytestmark = pytest.mark.filterwarnings("error")

SHORT = {"last_round_discs": 36}  # two rounds (L24)


def most_profit(observation):
    return np.argmax(observation["candidates"][:, 0])


def played(env, seed=None, policy=most_profit):
    """The rewards of a whole game, and its last info."""
    (observation, info), over, rewards = env.reset(seed=seed), False, []
    while not over:
        observation, reward, over, _, info = env.step(policy(observation))
        assert observation in env.observation_space
        rewards.append(reward)
    return rewards, info


def test_gymnasiums_own_checker_has_no_warning():
    check_env(gymnasium_env())


def test_a_vector_of_environments_plays_on_into_new_games():
    envs = gymnasium.make_vec("haulage.adapters:Logistico-v0", 2, slots=4, rules=SHORT)
    observations, _ = envs.reset(seed=1)
    ends = 0
    for _ in range(8):  # A game has six turns at most.
        assert observations["action_mask"].any(axis=1).all()
        observations, _, over, _, infos = envs.step(envs.action_space.sample())
        assert observations in envs.observation_space
        ends += over
    assert (ends > 0).all()
    assert infos["_money"].all()


@pytest.mark.parametrize("seed", range(8))
def test_any_action_is_legal_and_the_rewards_add_up_to_the_money_made(seed, tmp_path):
    chance = Random(seed)
    pack, rivals = odd_pack(chance), ["gentle"] * chance.randint(1, 4)
    write_json(tmp_path / "map.json", PACKS.written(pack))
    env = gymnasium_env(rivals, slots=12, pack=tmp_path / "map.json")
    rewards, info = played(env, seed, lambda _: chance.randrange(12))
    money = [player.money for player in env.game.view().players]
    own = money.pop(info["seat"])
    assert env.game.over
    assert sum(rewards) == own - pack.rules.starting_money
    assert (info["money"], info["lead"]) == (own, pytest.approx(own - np.mean(money)))


def test_the_deliveries_are_the_seats_own():
    env = gymnasium_env(["greedy"], seat=1, rules={"last_round_discs": 30})
    _, info = played(env, seed=2)
    taken = [0, 0]
    for number in range(len(env.game.moves)):
        before, after = env.game.view(played=number), env.game.view(played=number + 1)
        taken[before.due.seat] += len(before.demands) - len(after.demands)
    assert min(taken) > 0
    assert info["deliveries"] == taken[1]


def test_a_seed_deals_as_new_game_does_and_fixes_the_games_that_follow():
    def two_games(seed):
        env = gymnasium_env(["random", "gentle"], slots=4, rules=SHORT)
        return [(played(env, each), env.game.record()) for each in (seed, None)]

    (_, first), (_, second) = games = two_games(5)
    assert games == two_games(5)
    names = ["player_0", "player_1", "player_2"]
    assert second["setup"] != first["setup"] == logistico.new_game(names, 5).record()["setup"]


def test_the_seat_is_drawn_unless_given_and_the_rivals_keep_their_order(monkeypatch):
    env = gymnasium_env(slots=1)
    assert {env.reset(seed=seed)[1]["seat"] for seed in range(8)} == {0, 1}
    seats = {}

    def noting(name):
        def bot(view, seed):
            seats[view.seat] = name
            return bots.gentle(view, seed)

        return bot

    monkeypatch.setattr(one_seat.catalog, "bot", noting)
    played(gymnasium_env(["first", "second"], seat=1, slots=1, rules=SHORT), seed=0)
    assert seats == {0: "first", 2: "second"}


def test_spare_slots_repeat_the_candidates_and_are_masked():
    view = position(boat="s1", rules={"costs": [0, 1]}).view(0)  # It can sail to s2, or be sold.
    slots = fill_slots(view, 5)
    count, observation = len(slots.moves), slots.observation()
    assert {str(move) for move in slots.moves} <= {"move s2", "sell"}
    assert observation["action_mask"].tolist() == [1] * count + [0] * (5 - count)
    for slot in range(5):
        assert slots.move(slot) == slots.moves[slot % count]
        assert observation["candidates"][slot, 0] == (3 if str(slots.move(slot)) == "sell" else -1)


def test_the_slots_hold_the_candidates_in_an_order_that_tells_nothing():
    places = []
    for seed in range(20):
        view = logistico.new_game(["Ann", "Bo"], seed).view(0)
        moves = fill_slots(view, 4).moves
        best_first = [candidate.move for candidate in bots.candidates(view, 4)]
        assert set(moves) == set(best_first)
        places.append(moves.index(best_first[0]))
    assert len(set(places)) > 2


def test_an_observation_depends_on_own_cards_and_on_no_others(monkeypatch):
    def seen(own, rivals):
        record = position(
            boat="s1",
            goods={"n1": ["red"]},
            demands={"n3": "red"},
            cards=[own],
            bo={"boat": "s3", "cards": [rivals]},
        ).record()
        monkeypatch.setattr(one_seat, "dealt", lambda *_: from_record(record))
        return gymnasium_env(seat=0).reset(seed=0)

    assert not data_equivalence(seen("n2", "e1"), seen("n3", "e1"))
    assert data_equivalence(seen("n2", "e1"), seen("n2", "n3"), exact=True)


def test_a_policy_plays_as_a_bot_what_it_plays_in_the_environment():
    env, bot = gymnasium_env(seat=1, slots=6, rules=SHORT), policy_bot(lambda _: 4, slots=6)
    played(env, seed=3, policy=lambda _: 4)
    views = [env.game.view(1, played=number) for number in range(len(env.game.moves))]
    own = [number for number, view in enumerate(views) if view.due.seat == 1]
    assert len(own) > 2
    assert [str(bot(views[number])) for number in own] == [env.game.moves[number] for number in own]
    with refused("L24"):
        bot(env.game.view(1))


def test_a_step_is_rendered_with_the_rivals_answer():
    env = gymnasium_env(seat=1, slots=1, render_mode="ansi")
    env.reset(seed=1)
    env.step(0)
    _, *step = ["\n".join(event.text for event in entry.events) for entry in env.game.log()]
    assert len(step) == 2
    assert env.render() == "\n".join(step)


@pytest.mark.parametrize(
    ("settings", "saying"),
    [
        ({"rivals": "gentle"}, "Give the rivals as a list"),
        ({"rivals": [bots.greedy]}, "Give the rivals as a list of names"),
        ({"rivals": 3}, "Give the rivals as a list"),
        ({"rivals": ["gentel"]}, "There is no bot"),
        ({"rivals": []}, "2 to 5 players, not 1"),
        ({"seat": 2}, "The seat is a whole number from 0 to 1, not 2"),
        ({"slots": 0}, "slots is a whole number from 1 to 256, not 0"),
        ({"slots": 10**9}, "slots is a whole number from 1 to 256"),
    ],
)
def test_a_bad_setting_is_refused(settings, saying):
    with refused(saying=saying):
        gymnasium_env(**settings)


def test_a_step_outside_the_slots_or_the_game_is_refused():
    env = gymnasium_env(seat=0, slots=4, rules=SHORT)
    with refused(saying="Call reset()"):
        env.step(0)
    env.reset(seed=1)
    for action in (-1, 4, 1.0, None):
        with refused(saying=f"An action is a whole number from 0 to 3, not {action}"):
            env.step(action)
    assert env.game.moves == ()
    played(env, policy=lambda _: np.array(3))
    with refused(saying="Call reset()"):
        env.step(0)
