"""Going back through a game gives what was there the first time."""

from random import Random

import pytest
from undoing import standing

import hexside
from hexside import api
from hexside.api import history
from hexside.api.interjections import interject
from hexside.engine.dice import Roll


def played_at_random(scenario, rules, most):
    game, random = hexside.new_game(scenario, rules=rules, seed=5), Random(5)
    passed = [standing(game)]
    while game.pending and len(passed) <= most:
        game.apply(random.choice(game.pending.actions))
        passed.append(standing(game))
    return game, passed


@pytest.mark.parametrize(
    ("scenario", "rules"),
    [("first-contact", ["mccord", "isolation"]), ("1940-29", ["companies", "opportunity-fire"])],
)
def test_every_step_of_a_random_game_is_found_again(scenario, rules):
    game, passed = played_at_random(scenario, rules, 250)
    assert game.core.turn > 1
    assert [standing(again) for again in history.retrace(game)] == passed
    assert [standing(history.rewound(game, n)) for n in range(len(passed))] == passed


def test_a_rewound_game_plays_on_to_the_same_record():
    game, _ = played_at_random("first-contact", [], 200)
    for cut in (0, 3, 90, 199):
        earlier = history.rewound(game, cut)
        for action in game.journal.actions[cut:]:
            earlier.apply(action)
        assert earlier.record() == game.record()


@pytest.mark.parametrize("fault", ["refused", "ends otherwise"])
def test_a_turn_that_the_rules_no_longer_replay_is_passed_over_with_its_own_log(fault):
    game = hexside.new_game("first-contact", seed=5)
    while game.core.turn < 4:
        game.apply(game.pending.actions[0] if game.core.turn < 1 else game.pending.actions[-1])
    start, end = game.journal.checkpoints[1:3]  # of turn 2
    if fault == "refused":
        game.journal.actions[end.actions - 1] = "step 9999"
    else:
        end.position()["a state that this release lacks"] = 1
    del game.journal.events[start.events - 1]  # the older release told less
    for checkpoint in {*game.journal.checkpoints[1:], game.journal.latest}:
        checkpoint.events -= 1
    lengths = []
    for again in history.retrace(game):
        lengths.append(again.journal.action_column.length)
    assert lengths == [*range(start.actions + 1), *range(end.actions, len(game.journal.actions) + 1)]
    assert (history.passed_over(again.journal.events), again.digest()) == ([2], game.digest())
    told = [e.text for e in again.journal.events if e.turn > 1 and e.kind != "passed-over"]
    assert told == [e.text for e in game.journal.events if e.turn > 1]


@pytest.mark.parametrize(("purpose", "turns"), [("leader-draw", [0]), ("initiative", [0, 1])])
def test_a_changed_roll_before_a_turns_first_decision_is_passed_over_too(purpose, turns):
    game = hexside.new_game("first-contact", seed=5)
    while game.core.turn < 3:
        game.apply(game.pending.actions[0] if game.core.turn < 1 else game.pending.actions[-1])
    rolls = game.journal.rolls
    first = next(n for n, roll in enumerate(rolls) if roll.purpose == purpose)
    rolls[first] = Roll(purpose, rolls[first].who, [1, 1, 1], "light")
    *_, again = history.retrace(game)
    assert (history.passed_over(again.journal.events), again.digest()) == (turns, game.digest())


def test_a_resignation_and_a_note_are_logged_and_replay(tmp_path):
    game, _ = played_at_random("first-contact", [], 60)
    interject(game, "table", "soviet", "Tea; <b>now</b>")
    interject(game, "resignation", "german")
    game.save(tmp_path / "game.json")
    for again in (game, hexside.load(tmp_path / "game.json"), api.verify(tmp_path / "game.json")):
        assert (again.pending, again.outcome.winner, again.notice) == (None, "soviet", "")
        assert [event["text"] for event in again.log(None)[-3:]] == [
            "Tea; <b>now</b>",
            "The German side resigns.",
            "Soviet victory by resignation.",
        ]
    with pytest.raises(hexside.IllegalAction, match="is over"):
        interject(game, "resignation", "soviet")


def test_an_order_cannot_pass_for_an_interjection():
    game = hexside.new_game("first-contact", seed=1)
    with pytest.raises(hexside.IllegalAction):
        game.apply("!resignation german")
    assert game.outcome is None
