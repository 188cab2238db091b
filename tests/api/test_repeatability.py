import json
import os
import subprocess
import sys
from random import Random

import pytest
from support import BRAWL, MOST_SWITCHES, SCENARIOS, SIEGE, play_out, random_actions, restless, switches_for

import hexside
from hexside import catalog
from hexside.api import from_record, verify


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_seed_gives_the_same_digest_in_another_process(scenario, tmp_path):
    command = [sys.executable, "-m", "hexside", "simulate", scenario, "--games", "1", "--seed", "3", "--json"]
    command += ["--players", "doctrine,random", "--rules", ",".join(MOST_SWITCHES)]
    digests = {
        json.loads(subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": salt}))["digest"]
        for salt in ("1", "2")
    }
    assert len(digests) == 1


def test_another_seed_gives_another_game():
    assert len({play_out(hexside.new_game(BRAWL, seed=seed), 0).digest() for seed in range(3)}) == 3


@pytest.mark.parametrize("seed", range(8))
def test_a_clone_taken_at_any_decision_plays_on_as_its_original_does(seed):
    """Each clone is run well ahead first, so anything that it shared with its original would show."""
    scenario = SIEGE if seed % 2 else BRAWL
    whole = play_out(hexside.new_game(scenario, switches_for(seed), seed), seed)
    actions = whole.journal.actions
    game = hexside.new_game(scenario, switches_for(seed), seed)
    ahead = {}
    for number, action in enumerate(actions):
        clone = game.clone()
        told = [str(event) for text in actions[number : number + 8] for event in clone.apply(text)]
        ahead[min(number + 8, len(actions))] = (len(game.journal.events), told, clone.digest())
        game.apply(action)
        if number + 1 in ahead:
            start, told, digest = ahead[number + 1]
            assert ([str(event) for event in game.journal.events[start:]], game.digest()) == (told, digest)
    assert game.record() == whole.record()


@pytest.mark.parametrize(
    ("scenario", "seed"), [(BRAWL, 0), (SIEGE, 1), (SIEGE, 7)], ids=["brawl", "presets", "some"]
)
def test_a_game_saved_at_any_decision_loads_as_it_stood(scenario, seed):
    game = hexside.new_game(scenario, switches_for(seed), seed)
    for number, action in enumerate(random_actions(game, seed)):
        if number == 450:
            break
        loaded = from_record(json.loads(json.dumps(game.record())))
        assert not loaded.notice
        assert loaded.pending.actions == game.pending.actions
        assert [e.view() for e in loaded.apply(action)] == [e.view() for e in game.apply(action)]
        assert loaded.record(after={}) == game.record(after={})


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_game_that_is_saved_and_loaded_as_it_goes_ends_as_an_unbroken_one(scenario, tmp_path):
    """It is saved now and then, and often when the defender interrupts one of doctrine's orders."""
    path, random = tmp_path / "game.json", Random(1)
    whole, broken = hexside.new_game(scenario, seed=4), hexside.new_game(scenario, seed=4)
    doctrine = catalog.player("doctrine", "panzer-grenadier", 1)
    answers = 0
    while whole.pending:
        attacking = whole.pending.side == whole.sides[0]
        answer = whole.answer(doctrine) if attacking else restless(random, whole.pending)
        answers += 1
        if answers % 200 == 20 or (whole.scripts and answers % 3 == 0):
            broken.save(path)
            broken = hexside.load(path)
        whole.apply(answer)
        broken.apply(answer)
    assert answers > 20 and broken.record() == whole.record()
    broken.save(path)
    assert verify(path).outcome == hexside.load(path).outcome == whole.outcome


def test_a_game_without_a_seed_replays_from_its_rolls(tmp_path):
    game = play_out(hexside.new_game(BRAWL), 1)
    game.save(tmp_path / "game.json")
    assert verify(tmp_path / "game.json").digest() == game.digest()
