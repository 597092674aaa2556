"""A short reinforcement-learning loop: REINFORCE learns which kinds of step lose less money.

pip install ".[rl]"
python examples/learn.py [GAMES]
"""

import sys

import numpy as np

from haulage.adapters import pettingzoo_env

RATE = 0.02


def play(env, policy, kinds, draws, seed):
    """One game of self-play. Gives the mean money, and the slope of its log-likelihood."""
    slope, money = np.zeros_like(policy), []
    env.reset(seed=seed)
    for _ in env.agent_iter():
        observation, _, over, _, info = env.last()
        if over:
            money.append(info["money"])
            env.step(None)
            continue
        allowed = np.flatnonzero(observation["action_mask"])
        chances = np.exp(policy[kinds[allowed]])
        chances /= chances.sum()
        action = draws.choice(allowed, p=chances)
        slope[kinds[action]] += 1
        np.subtract.at(slope, kinds[allowed], chances)
        env.step(action)
    return np.mean(money), slope


def learn(games):
    env, draws = pettingzoo_env(players=2), np.random.default_rng(0)
    verbs, kinds = np.unique([name.split()[0] for name in env.action_names], return_inverse=True)
    policy, history = np.zeros(len(verbs)), []
    for seed in range(games):
        money, slope = play(env, policy, kinds, draws, seed)
        history.append(money)
        recent = history[-10:]
        policy += RATE * slope * (money - np.mean(recent)) / (np.std(recent) + 1)
    return history


if __name__ == "__main__":
    history = learn(int(sys.argv[1]) if sys.argv[1:] else 100)
    print(f"Mean money: {np.mean(history[:10]):.0f} at first, {np.mean(history[-10:]):.0f} now.")
