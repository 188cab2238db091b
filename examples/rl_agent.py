"""An agent that heads for the objectives plays one game against `doctrine`, and saves the record.

python examples/rl_agent.py [RECORD]
"""

import sys

import numpy as np

import hexside.rl

env = hexside.rl.env("first-contact")
random = np.random.default_rng(1)


def act(observation: dict[str, np.ndarray]) -> int:
    """Of hexes, the nearest to an objective that the enemy controls. Of other words, any."""
    allowed = np.flatnonzero(observation["action_mask"])
    control = env.unpack(observation)["hexes"][env.features["hexes"].index("control")]
    goals = np.argwhere(control < 0)
    hexes = allowed[allowed < control.size]  # the first words are the hexes, in the order of a plane
    if not hexes.size or not goals.size:
        return int(random.choice(allowed))
    places = np.column_stack(np.unravel_index(hexes, control.shape))
    return int(hexes[np.abs(places[:, None] - goals).sum(axis=2).min(axis=1).argmin()])


env.reset(seed=1)
for agent in env.agent_iter():
    observation, reward, terminated, truncated, info = env.last()
    if terminated or truncated:
        print(f"{agent}: {reward:+.0f}")
        env.step(None)
    else:
        env.step(act(observation) if agent == "german" else env.suggest("doctrine"))
env.game.save(sys.argv[1] if sys.argv[1:] else "rl-game.json")
