"""A policy that learns to beat `gentle` from its money alone, in a minute, with NumPy.

pip install ".[rl]"
python examples/learn.py [GAMES]
haulage simulate logistico --bots examples/learn.py:play,gentle

The policy scores each candidate turn by a weighted sum of its features. The weights start at
zero, and follow the natural policy gradient, which takes one regression for each batch of games.
"""

import sys
from functools import partial
from pathlib import Path

import numpy as np

from haulage import bots, logistico
from haulage.adapters import gymnasium_env, policy_bot

SAVED = Path(__file__).with_name("learned.npy")
GAMES = 128  # of training
BATCH = 16  # games between two updates
TRIALS = 40  # games of each player in the comparison
DISCOUNT = 0.9  # for each turn
RATE = 0.25
RIDGE = 10  # keeps the weight of a rare feature from following its noise


def inputs(observation):
    """A row for each candidate: its features, and again if the round is the last."""
    features = observation["candidates"][observation["action_mask"] == 1]
    _, final, *_ = observation["summary"]
    return np.hstack([features, features * final])


def best_slot(weights, observation):
    return np.argmax(inputs(observation) @ weights)


def explore(env, weights, draws):
    """Play a game by softmax. Gives each turn's choice, situation and return, and the last info."""
    choices, situations, rewards = [], [], []
    (observation, info), over = env.reset(), False
    while not over:
        rows = inputs(observation)
        scores = rows @ weights
        chances = np.exp(scores - scores.max())
        chances /= chances.sum()
        slot, usual = draws.choice(len(rows), p=chances), chances @ rows
        choices.append(rows[slot] - usual)
        situations.append([*usual, *observation["summary"]])
        observation, reward, over, _, info = env.step(slot)
        rewards.append(reward)
    return np.column_stack([choices, situations, returns(rewards)]), info


def returns(rewards):
    """The discounted money from each turn on."""
    discounts = DISCOUNT ** np.arange(len(rewards))
    return np.cumsum((discounts * rewards)[::-1])[::-1] / discounts


def gradient(turns, size):
    """What a choice earns for each input in which it differs from the policy's usual choice.

    The situation is in the regression too, so that a choice gets no credit for a good position.
    """
    known, earned = turns[:, :-1], turns[:, -1]
    ridge = RIDGE * np.eye(known.shape[1])
    return np.linalg.solve(known.T @ known + ridge, known.T @ earned)[:size]


def learn(games, seed=0):
    """The weights after so many games against `gentle`. It prints how each batch went."""
    env, draws = gymnasium_env(["gentle"]), np.random.default_rng(seed)
    observation, _ = env.reset(seed=seed)  # The later deals follow from this seed.
    weights = np.zeros(inputs(observation).shape[1])
    print("While it explores:\n  games   money    lead  deliveries")
    for played in range(0, games, BATCH):
        batch = [explore(env, weights, draws) for _ in range(min(BATCH, games - played))]
        weights += RATE * gradient(np.vstack([turns for turns, _ in batch]), len(weights))
        money, lead, deliveries = (
            np.mean([info[key] for _, info in batch]) for key in ("money", "lead", "deliveries")
        )
        print(f"{played + len(batch):7}{money:8.0f}{lead:+8.0f}{deliveries:12.1f}", flush=True)
    return weights


def trial(bot, number):
    """A bot's money, lead and deliveries against `gentle`, on a deal that training never saw."""
    seat, seed = number % 2, 1_000_000 + number
    game = logistico.new_game(["Ann", "Bo"], seed)
    while not game.over:
        mover = bot if game.seat == seat else bots.gentle
        game.play(mover(game.view(game.seat), seed))
    end = game.view()
    money, rivals_money = end.players[seat].money, end.players[1 - seat].money
    deliveries = sum(len(turn.deliveries) for turn in end.history if turn.seat == seat)
    return money, money - rivals_money, deliveries


def compare(weights, games):
    """Print how the policy does before and after training, beside `greedy` on the same deals."""
    players = {
        "untrained": policy_bot(partial(best_slot, np.zeros_like(weights))),
        "trained": policy_bot(partial(best_slot, weights)),
        "greedy": bots.greedy,
    }
    print(f"\nAgainst gentle, on {games} fresh deals (± one standard error):")
    print("            money       lead  deliveries   wins")
    for name, bot in players.items():
        money, lead, deliveries = np.transpose([trial(bot, number) for number in range(games)])
        error, wins = lead.std(ddof=1) / np.sqrt(games), np.mean(np.sign(lead) + 1) / 2
        print(
            f"  {name:9}{money.mean():6.0f}{lead.mean():+6.0f} ±{error:3.0f}"
            f"{deliveries.mean():12.1f}{wins:7.0%}"
        )


def play(view):
    """The trained policy as a bot, for `haulage simulate` and `haulage serve --bot`."""
    if not SAVED.exists():
        raise FileNotFoundError(
            f"Nothing has been learned yet. Run `python {__file__}` first, which takes a minute."
        )
    return policy_bot(partial(best_slot, np.load(SAVED)))(view)


if __name__ == "__main__":
    asked = " ".join(sys.argv[1:]) or str(GAMES)
    if not (asked.isdecimal() and int(asked)):
        sys.exit(f"GAMES is a whole number, 1 or more, not {asked!r}.")
    learned = learn(int(asked))
    np.save(SAVED, learned)
    compare(learned, TRIALS)
    print(f"\nThe weights are in {SAVED}. To enter them in a tournament:")
    print(f"  haulage simulate logistico --bots {sys.argv[0]}:play,gentle")
