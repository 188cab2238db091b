"""Ways of making and playing games that many tests share."""

from pathlib import Path
from random import Random

from invariants import Watch

import hexside
from hexside.referee.hearing import stage

SCENARIOS = ("first-contact", "river-town", "steel-meeting")
BRAWL = str(Path(__file__).parent / "data" / "brawl.toml")
SWITCHES = ("forced-march", "laskas-igo-ugo", "laskas-four-dice")
MOST_ACTIONS = 100_000


def switches_for(seed):
    """Each of the eight combinations in turn."""
    return [switch for bit, switch in enumerate(SWITCHES) if seed >> bit & 1]


def restless(random, decision):
    """A random action that seldom passes and likes a fight, so that games reach the rarer rules."""
    keen = {"assault": 12, "reinforce": 3, "add": 4, "load": 4, "cross": 8, "disengage": 3, "exit": 3}
    weights = [
        0.25 if action is decision.passive else keen.get(action.verb, 1) for action in decision.actions
    ]
    return random.choices(decision.actions, weights)[0]


def uniform(random, decision):
    return random.choice(decision.actions)


def random_actions(game, seed, choose=restless):
    """Yields each action before it is applied."""
    random = Random(seed)
    while game.pending:
        yield choose(random, game.pending)


def play_out(game, seed, choose=restless):
    for action in random_actions(game, seed, choose):
        game.apply(action)
    return game


def watched_game(scenario, seed, choose):
    """A whole random game, with the invariants checked after each action."""
    game = hexside.new_game(scenario, switches_for(seed), seed)
    watch = Watch(game)
    for count, action in enumerate(random_actions(game, seed, choose)):
        assert count < MOST_ACTIONS, "the game does not end"
        watch.check(game.apply(action))
    assert game.outcome is not None and game.core.turn == game.scenario.turns
    return game


def position(folder, text, side="german"):
    """A rules case's position, at the start of a segment of `side`."""
    path = folder / "position.toml"
    path.write_text('orders = ["begin play"]\n' + text, encoding="utf-8")
    game = stage(path)
    game.apply(f"segment {side}")
    return game
