"""Every legal action can be spelt, and the built-in players' choices too."""

from random import Random

import numpy as np
import pytest
from support import SYSTEMS, restless, short_name

import hexside
from hexside import catalog, rl
from hexside.engine.decisions import Action
from hexside.engine.procedures import Procedure
from hexside.systems.panzer_grenadier.rules.hooks import GrenadierSwitch

ODD = [
    "pray",
    "pray hard",
    "pray harder",
    "pray  hard",
    "prayer",
    "pray 0101",
    "Pray",
    "prié 雨",
    "pray <end>",
]


class Prayer(Procedure):
    def copy(self):
        return Prayer()

    def advance(self, game):
        return game.ask(0, "prayer", "Pray?", [Action("pray", text) for text in ODD])

    def choose(self, game, action):
        self.done = True
        game.slot("prayers").update({"said": action.text, "inf-1 blessed": 3, "0203": 10**30})


class Prayers(GrenadierSwitch):
    id = "prayers"

    def set_up(self, game):
        return [Prayer()]


def take(env, action):
    for word in env.spell(action):
        assert env.observe(env.agent_selection)["action_mask"][word]
        env.step(word)


def until(kind, rules=()):
    env = rl.env("first-contact", rules)
    env.reset(seed=1)
    while env.game.pending.kind != kind:
        env.step(env.suggest("idle"))
    return env


def words(env, indices):
    return [env.words[index] for index in indices]


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=short_name)
def test_each_legal_action_has_steps_of_its_own_and_none_needs_letters(system):
    env, random = rl.env(system.crowded, system.most_switches), Random(1)
    env.reset(seed=1)
    other = env.features["game"].index("decision other")
    while (decision := env.game.pending) and env.game.core.turn < 3:
        steps = {tuple(env.spell(action)) for action in decision.actions}
        observation = env.observe(decision.side)
        assert len(steps) == len(set(decision.actions))
        assert {first for first, *_ in steps} == set(np.flatnonzero(observation["action_mask"]))
        assert {word for action in decision.actions for word in action.text.split()} <= set(env.words)
        assert not env.unpack(observation)["game"][other]
        action = restless(random, decision)
        take(env, action)
        assert env.game.journal.actions[-1] == action.text


def test_words_that_leave_no_choice_are_filled_in():
    env = until("deploy")
    action = env.game.pending.actions[0].text
    assert words(env, env.spell(action)) == [action.split()[-1]]
    env = until("segment")
    action = next(a.text for a in env.game.pending.actions if a.text.startswith("activate inf"))
    _, piece, _, role = action.split()
    assert words(env, env.choices()) == ["activate", "pass"]
    assert words(env, env.spell(action))[:2] == ["activate", piece]
    assert words(env, env.spell(action))[2:] in ([], [role])
    env.step(env.words.index("activate"))
    with pytest.raises(hexside.IllegalAction, match="does not begin with"):
        env.spell("pass")


@pytest.mark.parametrize("action", ODD)
def test_a_user_s_switch_may_use_any_words(action):
    env = until("prayer", [Prayers])
    assert env.unpack(env.last()[0])["game"][env.features["game"].index("decision other")] == 1
    take(env, action)
    assert env.game.core.slot("prayers")["said"] == action


def test_what_a_user_s_switch_remembers_is_observed():
    env = until("prayer", [Prayers])
    take(env, "pray")
    observation = env.observe("german")
    parts, names = env.unpack(observation), env.features
    blessed = parts["pieces"][:, names["pieces"].index("switch prayers")]
    assert blessed[env.game.scenario.piece_index["inf-1"]] == blessed.sum() == 2  # log2(1 + 3)
    assert np.argwhere(parts["hexes"][names["hexes"].index("switch prayers")]).tolist() == [[1, 2]]
    assert sum(v > 0 for n, v in zip(names["game"], parts["game"], strict=True) if "prayers" in n) == 1
    assert env.observation_space("german").contains(observation)


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=short_name)
def test_following_every_suggestion_is_the_player_s_own_game(system, monkeypatch):
    make = catalog.player
    monkeypatch.setattr(catalog, "player", lambda name, system, seed: make(name, system, 5))
    env, game = rl.env(system.crowded), hexside.new_game(system.crowded, seed=2)
    env.reset(seed=2)
    players = {side: make("doctrine", system.id, 5) for side in game.sides}
    while game.core.turn < 3 and game.pending:
        game.apply(game.answer(players[game.pending.side]))
    while env.game.core.turn < 3 and env.game.pending:
        assert env.suggest() == env.suggest()
        env.step(env.suggest())
    assert env.game.journal.actions == game.journal.actions


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=short_name)
def test_a_suggestion_is_allowed_even_after_others_were_ignored(system):
    env, random = rl.env(system.crowded, system.presets), Random(3)
    env.reset(seed=3)
    while env.game.core.turn < 2:
        suggested, allowed = env.suggest(), list(env.choices())
        assert suggested in allowed
        env.step(suggested if random.random() < 0.7 else random.choice(allowed))


def test_of_a_player_s_orders_the_first_action_is_suggested(monkeypatch):
    env = until("deploy")
    _, piece, _, hex_ = env.game.pending.actions[-1].text.split()

    class Orderly:
        def answer(self, seat):
            return f"PLACE {piece} AT {hex_};"

    monkeypatch.setattr(catalog, "player", lambda *_: Orderly())
    assert env.words[env.suggest()] == hex_
