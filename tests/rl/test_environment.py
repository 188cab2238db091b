"""PettingZoo's contract, seeds, rewards and mistakes."""

import pickle
import re
import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test
from support import BLITZ, GRENADIER, LEADER

import hexside
from hexside import catalog, rl
from hexside.api import verify

ROOT = Path(__file__).parents[2]
GAMES = {
    "grenadier": ("first-contact", ()),
    "grenadier-switches": (GRENADIER.crowded, GRENADIER.most_switches),
    "leader": ("1940-29", ()),
    "leader-switches": (LEADER.crowded, LEADER.most_switches),
    "blitz": (BLITZ.crowded, ()),
    "blitz-switches": (BLITZ.crowded, BLITZ.most_switches),
}
# Advice that PettingZoo's own classic games are excused by name.
ADVICE = (
    "ignore:.*(not a NumPy array|probably should be|recommend agents to be named|mask numpy array is all)"
)


def started(scenario="first-contact", seed=1, **options):
    env = rl.env(scenario, **options)
    env.reset(seed=seed)
    return env


def play(env, choose):
    """The reward that each agent is left with."""
    rewards = {}
    for agent in env.agent_iter():
        _, reward, terminated, truncated, _ = env.last(observe=False)
        assert not truncated and (terminated or reward == 0)
        rewards[agent] = reward
        env.step(None if terminated else choose(env))
    return rewards


def idle(env):
    return env.suggest("idle")


@pytest.mark.filterwarnings(ADVICE)
@pytest.mark.parametrize("name", GAMES)
def test_pettingzoo_accepts_it(name):
    scenario, rules = GAMES[name]
    env = rl.env(scenario, rules=rules)
    for agent in env.possible_agents:
        env.action_space(agent).seed(1)
    api_test(env, num_cycles=1000 if name == "blitz" else 50)  # that one is played to its end
    seed_test(lambda: rl.env(scenario, rules=rules), num_cycles=25)
    assert all(len(set(names)) == len(names) for names in (env.words, *env.features.values()))


def test_a_seeded_game_is_that_of_new_game_with_the_same_rules():
    options = {"rules": ["forced-march"], "settings": {"forced-march.extra": 2}}
    env = started(seed=np.int64(7), **options)
    play(env, lambda env: env.suggest("random"))
    game = hexside.new_game("first-contact", seed=7, **options)
    for action in env.game.journal.actions:
        game.apply(action)
    assert game.record() == env.game.record()


def test_resets_without_a_seed_follow_on_from_the_last_seed():
    env = rl.env("first-contact")

    def seeds(first):
        return [env.reset(seed=seed) or env.game.seed for seed in (first, None, None)]

    assert seeds(3) == seeds(3)
    assert len({*seeds(3), *seeds(4)}) == 6


def test_the_defender_wins_if_nobody_moves():
    env = started()
    assert play(env, idle) == {"german": -1, "soviet": 1}
    assert env.agents == [] and not env.observe("soviet")["action_mask"].any()
    with pytest.raises(hexside.IllegalAction, match="call reset"):
        env.step(0)


def test_a_draw_is_worth_nothing(tmp_path):
    text = (catalog.LIBRARY / "scenarios" / "first-contact.toml").read_text(encoding="utf-8")
    path = tmp_path / "drawn.toml"
    path.write_text(re.sub(r"(?m)^winner = .*", 'winner = "draw"', text), encoding="utf-8")
    env = started(path)
    assert play(env, idle) == {"german": 0, "soviet": 0}
    assert env.game.outcome.winner is None


def test_a_word_that_the_mask_forbids_forfeits_the_game():
    env = started()
    culprit, digest = env.agent_selection, env.game.digest()
    with pytest.warns(UserWarning, match=f"{culprit} chose 'halt'"):
        env.step(env.words.index("halt"))
    assert play(env, None) == {side: -1 if side == culprit else 0 for side in env.possible_agents}
    assert env.game.digest() == digest


@pytest.mark.parametrize("action", [-1, 10**6, 1.0, "pass", None, True, np.array([1, 2])], ids=repr)
def test_what_is_no_index_is_refused_and_changes_nothing(action):
    env = started()
    choices = env.choices()
    with pytest.raises(hexside.IllegalAction, match="a whole number from 0 to"):
        env.step(action)
    assert env.choices() == choices and not any(env.terminations.values())


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: rl.env("first-contract"), "did you mean 'first-contact'"),
        (lambda: rl.env("first-contact", rules="forced-marsh"), "did you mean 'forced-march'"),
        (lambda: rl.env("first-contact", render_mode="rgb_array"), "choose from ansi, human"),
        (lambda: rl.env("first-contact").step(0), r"call reset\(\) first"),
        (lambda: rl.env("first-contact").last(), r"call reset\(\) first"),
        (lambda: rl.env("first-contact").agent_iter(), r"call reset\(\) first"),
        (lambda: started(seed="1"), "a seed is a whole number"),
        (lambda: started().observe("germans"), "did you mean 'german'"),
        (lambda: started().suggest("doctrin"), "did you mean 'doctrine'"),
        (lambda: started().spell("pass"), "'pass' is not possible now"),
        (lambda: started().unpack(np.zeros(3)), "an array of"),
    ],
)
def test_a_mistake_is_explained(mistake, message):
    with pytest.raises(hexside.HexsideError, match=message):
        mistake()


def test_playing_on_the_game_itself_is_noticed():
    env = started()
    game = env.game
    game.clone().apply(game.pending.actions[0])
    env.last()
    game.apply(game.pending.actions[0])
    with pytest.raises(hexside.HexsideError, match="without step"):
        env.last()


def test_it_can_be_sent_to_another_process():
    env = started(rules=iter(["mccord"]))
    twin = pickle.loads(pickle.dumps(env))
    twin.reset(seed=1)
    assert np.array_equal(twin.last()[0]["observation"], env.last()[0]["observation"])


def test_the_text_shows_a_piece_in_its_hex(capsys):
    env = started(render_mode="ansi")
    letter = "AB"[env.possible_agents.index(env.agent_selection)]
    word, (action,) = next(iter(env.choices().items()))
    env.step(word)
    _, piece, _, hex_ = action.split()
    column, row = int(hex_[:2]), int(hex_[2:])
    text = env.render()
    assert text.splitlines()[2 * row + (column + 1) % 2][4 * column :].startswith(f"{letter}1")
    assert f"{piece} {hex_}" in text
    started(render_mode="human").step(word)
    assert text in capsys.readouterr().out


def test_the_extra_is_needed_only_by_the_environment():
    program = (
        "import sys; sys.modules['pettingzoo'] = sys.modules['gymnasium'] = None\n"
        "import hexside; print('imported'); import hexside.rl"
    )
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert run.stdout == "imported\n" and run.stderr.count("Traceback") == 1
    assert run.stderr.strip().endswith("pip install pettingzoo gymnasium")


def test_the_example_plays_a_game_that_replays(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["rl_agent.py", str(tmp_path / "game.json")])
    runpy.run_path(str(ROOT / "examples" / "rl_agent.py"))
    winner = verify(tmp_path / "game.json").outcome.winner
    rewards = dict(line.split(": ") for line in capsys.readouterr().out.splitlines())
    assert rewards == {s: "+0" if not winner else "+1" if s == winner else "-1" for s in ("german", "soviet")}


def test_the_manual_s_first_example_plays_to_the_end():
    page = (ROOT / "docs" / "research.md").read_text(encoding="utf-8")
    names = {}
    exec(re.search(r"```python\n(.*?)```", page, re.S)[1], names)
    assert names["env"].game.outcome is not None
