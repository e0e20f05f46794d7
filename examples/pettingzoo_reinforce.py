"""Trains a linear policy by REINFORCE to reach the artifact before a random player does.

Usage: python examples/pettingzoo_reinforce.py [GAMES]
"""

import sys

import numpy as np

from spacemaze.adapters import pettingzoo_v0

RACE = {"extends": "standard", "cards": {}, "tokens": {"grab": 1, "win": 1}}  # the first grab wins
RATE, DISCOUNT, BATCH = 0.2, 0.9, 100

env = pettingzoo_v0.env(players=2, edition=RACE, max_rounds=10)
rng = np.random.default_rng(1)
actions = env.action_space("player_0").n
weights = np.zeros((actions, env.observation_space("player_0")["observation"].shape[0]))


def play(seed: int) -> float:
    """Plays one game as player_0, learns from it, and returns the reward."""
    env.reset(seed=seed)
    choices, result = [], 0.0
    for agent in env.agent_iter():
        seen, reward, terminated, truncated, _ = env.last()
        if terminated or truncated:
            result = reward if agent == "player_0" else result
            env.step(None)
            continue
        legal = np.flatnonzero(seen["action_mask"])
        features = seen["observation"] / 3
        scores = weights[legal] @ features if agent == "player_0" else np.zeros(len(legal))
        odds = np.exp(scores - scores.max())
        odds /= odds.sum()
        choice = rng.choice(len(legal), p=odds)
        if agent == "player_0":
            choices.append((legal, (np.arange(len(legal)) == choice) - odds, features))
        env.step(legal[choice])
    for before_the_end, (legal, push, features) in enumerate(reversed(choices)):
        weights[legal] += RATE * result * DISCOUNT**before_the_end * np.outer(push, features)
    return result


games = int(sys.argv[1]) if len(sys.argv) > 1 else 500
for start in range(0, games, BATCH):
    results = [play(seed) for seed in range(start, min(start + BATCH, games))]
    print(f"games {start + 1} to {start + len(results)}: won {results.count(1)}, lost {results.count(-1)}")
