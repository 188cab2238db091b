"""Ways of making and playing games that many tests share."""

from itertools import combinations
from pathlib import Path
from random import Random

from invariants import watch

import hexside
from hexside import catalog
from hexside.referee.hearing import stage

DATA = Path(__file__).parent / "data"
BRAWL = str(DATA / "brawl.toml")
SIEGE = str(DATA / "siege.toml")
BEACHHEAD = str(DATA / "beachhead.toml")
MELEE = str(DATA / "melee.toml")
SCENARIOS = tuple(catalog.scenario_ids())
MOST_ACTIONS = 100_000
_CARDS = {card["id"]: card for card in catalog.switch_cards()}


def with_needs(switches):
    return sorted({*switches, *(needed for id_ in switches for needed in _CARDS[id_]["needs"])})


def allowed(switches):
    return not any(other in switches for id_ in switches for other in _CARDS[id_]["excludes"])


class System:
    """What the catalog has for one system. `crowded` is a short scenario with all its kinds of piece."""

    def __init__(self, id_, crowded):
        self.id = id_
        self.crowded = crowded
        self.scenarios = tuple(name for name in SCENARIOS if catalog.scenario(name).system == id_)
        self.switches = tuple(name for name, card in _CARDS.items() if id_ in card["systems"])
        self.presets = tuple(dict.fromkeys(filter(None, (_CARDS[name]["preset"] for name in self.switches))))
        self.most_switches = tuple(name for name in self.switches if not _CARDS[name]["excludes"])
        self.pairs = [pair for pair in combinations(self.switches, 2) if allowed(with_needs(pair))]

    def switches_for(self, seed):
        """None for one seed in eight, all presets for another, and otherwise a random set that is allowed."""
        if seed % 8 < 2:
            return list(self.presets) if seed % 8 else []
        random = Random(seed)
        while not allowed(switches := with_needs([id_ for id_ in self.switches if random.random() < 0.35])):
            pass
        return switches


GRENADIER = System("panzer-grenadier", SIEGE)
LEADER = System("panzer-leader", BEACHHEAD)
BLITZ = System("panzerblitz", MELEE)
SYSTEMS = {system.id: system for system in (GRENADIER, LEADER, BLITZ)}


def system_of(scenario):
    return SYSTEMS[catalog.scenario(scenario).system]


def switches_for(scenario, seed):
    return system_of(scenario).switches_for(seed)


def settings_for(switches, seed):
    """For some of their parameters, any value that is allowed."""
    random = Random(seed)
    return {
        f"{id_}.{parameter['name']}": random.choice(_values(parameter))
        for id_, card in _CARDS.items()
        if id_ in switches or card["preset"] in switches
        for parameter in card["parameters"]
        if random.random() < 0.5
    }


def _values(parameter):
    if isinstance(parameter["default"], bool):
        return [False, True]
    return parameter["choices"] or range(parameter["least"], parameter["most"] + 1)


def short_name(value):
    """For the ids of tests."""
    return value.id if isinstance(value, System) else Path(value).stem if isinstance(value, str) else None


def restless(random, decision):
    """A random action that seldom passes and likes a fight, so that games reach the rarer rules."""
    keen = {"assault": 12, "reinforce": 3, "add": 4, "load": 4, "cross": 8, "disengage": 3, "exit": 3}
    keen |= {"charge": 20, "lift": 6, "clear": 6, "consolidation": 30, "artillery-spotting": 0.2}
    keen |= {"overrun": 30, "demolish": 20, "obstruct": 4, "detonate": 30, "abandon": 0.02}
    idle = 4 if decision.kind == "regroup" else 0.25  # or few companies would be left as they are
    at_work = {f"move {action.last_word}" for action in decision.actions if action.verb == "abandon"}
    weights = [
        idle if action is decision.passive else 0.15 if action.text in at_work else keen.get(action.verb, 1)
        for action in decision.actions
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


def watched_game(scenario, seed, choose, rules=None):
    """A whole random game, with the invariants checked after each action."""
    game = hexside.new_game(scenario, switches_for(scenario, seed) if rules is None else rules, seed)
    return watched(game, seed, choose)


def watched(game, seed, choose, every=1):
    """Plays it out. Each event is checked, and the position after `every` so many actions."""
    watcher, events = watch(game), []
    for count, action in enumerate(random_actions(game, seed, choose)):
        assert count < MOST_ACTIONS, "the game does not end"
        events += game.apply(action)
        if (count + seed) % every == 0 or game.outcome:
            watcher.check(events)
            events = []
    assert game.outcome is not None and game.core.turn == game.scenario.turns
    return game


def refusal(game, text):
    try:
        game.clone().apply(text)
    except hexside.IllegalAction as error:
        return str(error)
    return None


def position(folder, text, side="german"):
    """A rules case's position, at the start of a segment of `side`."""
    path = folder / "position.toml"
    path.write_text('orders = ["begin play"]\n' + text, encoding="utf-8")
    game = stage(path)
    game.apply(f"segment {side}")
    return game
