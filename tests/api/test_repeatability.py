import json
import os
import subprocess
import sys
from random import Random

import pytest
from support import (
    BEACHHEAD,
    BRAWL,
    MELEE,
    SIEGE,
    SYSTEMS,
    play_out,
    random_actions,
    restless,
    short_name,
    switches_for,
    system_of,
)

import hexside
from hexside import catalog
from hexside.api import from_record, verify

CROWDED = [system.crowded for system in SYSTEMS.values()]


def started(scenario, seed):
    """With the seed's switches or, for no seed, with all that go together."""
    rules = system_of(scenario).most_switches if seed is None else switches_for(scenario, seed)
    return hexside.new_game(scenario, rules, seed or 0)


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=short_name)
def test_a_seed_gives_the_same_digest_in_another_process(system):
    """The tests of the compiled build do the same for the scenarios that ship."""
    command = [sys.executable, "-m", "hexside", "simulate", system.crowded, "--games", "1", "--seed", "3"]
    command += ["--json", "--players", "doctrine,random", "--rules", ",".join(system.most_switches)]
    digests = {
        json.loads(subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": salt}))["digest"]
        for salt in ("1", "2")
    }
    assert len(digests) == 1


@pytest.mark.parametrize("scenario", CROWDED, ids=short_name)
def test_another_seed_gives_another_game(scenario):
    assert len({play_out(hexside.new_game(scenario, seed=seed), 0).digest() for seed in range(3)}) == 3


@pytest.mark.parametrize(
    ("scenario", "seed"),
    [
        *((SIEGE if seed % 2 else BRAWL, seed) for seed in range(8)),
        (BEACHHEAD, None),
        (BEACHHEAD, 0),
        (MELEE, None),
    ],
    ids=short_name,
)
def test_a_clone_taken_at_any_decision_plays_on_as_its_original_does(scenario, seed):
    """Each clone is run well ahead first, so anything that it shared with its original would show."""
    whole = play_out(started(scenario, seed), seed or 0)
    actions = whole.journal.actions
    game = started(scenario, seed)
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
    ("scenario", "seed"), [(BRAWL, 0), (SIEGE, 1), (SIEGE, 7), (BEACHHEAD, None), (MELEE, 1)], ids=short_name
)
def test_a_game_saved_at_any_decision_loads_as_it_stood(scenario, seed):
    """Loading replays the segment so far, so a later load covers the decisions that are passed over."""
    game, seen = started(scenario, seed), set()
    for number, action in enumerate(random_actions(game, seed or 0)):
        if number == 450:
            break
        fresh = {game.pending.kind, game.core.rests} - seen
        seen |= fresh
        if number % 6 and not fresh:
            game.apply(action)
            continue
        loaded = from_record(json.loads(json.dumps(game.record())))
        assert not loaded.notice
        assert loaded.pending.actions == game.pending.actions
        assert [e.view() for e in loaded.apply(action)] == [e.view() for e in game.apply(action)]
        assert loaded.record(after={}) == game.record(after={})


@pytest.mark.parametrize("scenario", [*CROWDED, "gauntlet", "river-crossing", "1940-29"], ids=short_name)
def test_a_game_that_is_saved_and_loaded_as_it_goes_ends_as_an_unbroken_one(scenario, tmp_path):
    """It is saved now and then, and often when the defender interrupts one of doctrine's orders."""
    path, random = tmp_path / "game.json", Random(1)
    whole, broken = hexside.new_game(scenario, seed=4), hexside.new_game(scenario, seed=4)
    doctrine = catalog.player("doctrine", whole.scenario.system, 1)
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


@pytest.mark.parametrize("scenario", CROWDED, ids=short_name)
def test_a_game_without_a_seed_replays_from_its_rolls(scenario, tmp_path):
    game = play_out(hexside.new_game(scenario, system_of(scenario).presets), 1)
    game.save(tmp_path / "game.json")
    assert verify(tmp_path / "game.json").digest() == game.digest()
