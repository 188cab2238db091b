import copy
import json
import pickle
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import BEACHHEAD, BRAWL, LEADER, play_out, random_actions

import hexside
from hexside.api import verify


def stages(scenario, rules, counts):
    """One random game, as it stood after each of these numbers of actions."""
    game, found = hexside.new_game(scenario, rules, 1), []
    for count, action in zip(range(max(counts) + 1), random_actions(game, 1), strict=False):
        found += [game.clone()] if count in counts else []
        game.apply(action)
    return found


STAGES = stages(BRAWL, ["forced-march"], (0, 16, *range(40, 400, 7)))
LEADER_STAGES = stages(BEACHHEAD, LEADER.switches, range(0, 400, 5))
LEADER_WORDS = """
plot fire fly strike move overrun load unload enter leave exit assault clear demolish detonate barrage
withhold smoke face assign place sail end resolve decline to at via by from onto into with in on home
waiting ; 1 bombs north quick-march naval-20 co-1 none 0303 0403 0404 0507 9999 rifle-1 rifle-5 pz3-1
engineer-1 truck-1 how75-1 stuka-1 s35-1 how105-1 fort-1 mines-1 bridge-1 pz4-sub-1 nobody
"""
WORDS = """
move exit cross load unload dig recover hold ready fire bombard shoot assault reinforce place activate
pick step with pace add resolve call lose flee leave disengage go begin end halt pass decline assign to
at via by onto into aboard ; forced-march oba-1 oba-3 stack-1 0303 0403 0404 0503 9999 inf-1 inf-5 lt-1
maj-1 kom-1 truck-1 at37-1 pz3h-1 bt7-1 eng-1 mortar81-1 spw251-1 nobody
"""


def texts_at(stages, words):
    texts = st.lists(st.sampled_from(words.split()), max_size=7).map(" ".join) | st.text(max_size=8)
    return st.tuples(st.sampled_from(stages), texts)


@settings(max_examples=2000, deadline=None, derandomize=True)
@given(texts_at(STAGES, WORDS) | texts_at(LEADER_STAGES, LEADER_WORDS))
def test_any_text_is_carried_out_or_refused_with_nothing_changed(example):
    stage, text = example
    game = stage.clone()
    preview = game.display(game.pending.side).preview([], text)
    try:
        game.apply(text)
    except hexside.IllegalAction as error:
        assert error.reason
        assert game.record(after={}) == stage.record(after={})
    else:
        assert preview["refusal"] is None
        assert len(game.journal.actions) > len(stage.journal.actions)


def test_nothing_can_be_done_once_the_game_is_over():
    game = play_out(hexside.new_game("first-contact", seed=1), 1)
    with pytest.raises(hexside.IllegalAction, match="the game is over"):
        game.apply("pass")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"scenario": "river-twon"}, "did you mean 'river-town'"),
        ({"scenario": "absent.toml"}, "absent.toml: cannot be read"),
        ({"rules": ["forced-marsh"]}, "did you mean 'forced-march'"),
        ({"settings": {"forced-march.extra": 2}}, "'forced-march' is not on"),
        (
            {"rules": ["forced-march"], "settings": {"forced-march.exta": 2}},
            "did you mean 'forced-march.extra'",
        ),
        (
            {"rules": ["forced-march"], "settings": {"forced-march.extra": "lots"}},
            "a whole number from 1 to 4",
        ),
        ({"seed": "one"}, "a seed is a whole number"),
        ({"scenario": ""}, "there is no scenario ''"),
        ({"rules": [1]}, "switch '1'"),
    ],
)
def test_a_game_that_cannot_start_says_why(arguments, message):
    with pytest.raises(hexside.BadInput, match=message):
        hexside.new_game(**{"scenario": "first-contact"} | arguments)


def test_an_unknown_side_has_no_view():
    with pytest.raises(hexside.BadInput, match="did you mean 'german'"):
        STAGES[0].view("germans")
    with pytest.raises(hexside.BadInput, match="no side '0'; choose from german, soviet"):
        STAGES[0].view(0)


def test_changing_the_list_of_actions_does_not_change_the_game():
    game = hexside.new_game("first-contact", rules=None, seed=1)
    legal = list(game.pending.actions)
    action = game.pending.actions.pop()
    assert game.pending.actions == legal
    game.apply(action)


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy])
def test_a_copy_is_a_clone(duplicate):
    game = STAGES[5].clone()
    twin = duplicate(game)
    assert twin.digest() == game.digest()
    play_out(twin, 1)
    assert game.digest() == STAGES[5].digest()


def test_a_game_is_not_pickled():
    with pytest.raises(TypeError, match="use `save` and `load`"):
        pickle.dumps(STAGES[0])


@pytest.mark.parametrize(
    ("orders", "message"),
    [
        ("mvoe inf-1 to 0303", "no order 'mvoe'; did you mean 'move'"),
        ("hold inf-1; asault inf-2 into 0403", "did you mean 'assault'"),
        ("hold inf-1; end", "'end' is not an order"),
    ],
)
def test_the_part_that_is_no_order_is_named(orders, message):
    game = next(stage for stage in STAGES if stage.pending.kind == "segment").clone()
    with pytest.raises(hexside.IllegalAction, match=message):
        game.apply(orders)


def saved(tmp_path, record):
    path = tmp_path / "game.json"
    path.write_text(json.dumps(record), encoding="utf-8")
    return path


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda r: r.pop("kind"), "not a Hexside record"),
        (lambda r: r.update(version=2), "needs a newer Hexside"),
        (lambda r: r.pop("rolls"), "rolls: is missing"),
        (lambda r: r.update(actions=r["actions"][:5]), "actions: is cut short"),
        (lambda r: r.update(rules=["no-such-rule"]), "rules: there is no .* 'no-such-rule'"),
        (lambda r: r["documents"]["map"].update(columns=500), "documents.map: columns"),
        (lambda r: r["documents"]["map"].update(rows=7), "does not fit"),
        (lambda r: r["latest"]["checkpoint"]["position"].update(turn=1), "does not match its checksum"),
        (
            lambda r: r["documents"]["scenario"]["sides"][0]["groups"][0]["pieces"].append("pz1"),
            "does not fit",
        ),
    ],
)
def test_a_damaged_record_names_the_damage(tmp_path, damage, message):
    record = json.loads(json.dumps(STAGES[-1].record()))
    damage(record)
    with pytest.raises(hexside.BadInput, match=message):
        hexside.load(saved(tmp_path, record))


def test_a_record_that_was_cut_off_says_so(tmp_path):
    path = saved(tmp_path, STAGES[-1].record())
    path.write_bytes(path.read_bytes()[:5000])
    with pytest.raises(hexside.BadInput, match="damaged or cut short"):
        hexside.load(path)


@pytest.mark.parametrize("stage", [STAGES[12], LEADER_STAGES[25]], ids=["grenadier", "leader"])
def test_random_damage_to_a_record_never_crashes(tmp_path, stage):
    random, text = Random(0), json.dumps(stage.record())
    refused = 0
    for _ in range(150):
        node = record = json.loads(text)
        while True:
            key = random.choice(list(node) if isinstance(node, dict) else range(len(node)))
            if not (isinstance(node[key], dict | list) and node[key]) or random.random() < 0.2:
                break
            node = node[key]
        node[key] = random.choice([None, -1, 10**9, "", "x", [], {}, [[]], True, 0.5])
        try:
            hexside.load(saved(tmp_path, record)).view("german")
            verify(tmp_path / "game.json")
        except hexside.BadInput as error:
            refused += 1
            assert "game.json" in str(error)
    assert refused > 75


def test_replay_names_the_first_action_that_the_rules_refuse(tmp_path):
    record = STAGES[-1].record()
    record["actions"][50] = "step 9999"
    with pytest.raises(hexside.BadInput, match="action 51, 'step 9999'"):
        verify(saved(tmp_path, record))


def test_replay_notices_a_changed_roll(tmp_path):
    record = STAGES[-1].record()
    roll = next(roll for roll in record["rolls"] if roll["purpose"] == "leader-draw")
    roll["faces"] = [12 if roll["faces"][0] < 9 else 1]
    with pytest.raises(hexside.BadInput, match="does not replay"):
        verify(saved(tmp_path, record))


def test_replay_names_the_earlier_of_two_differences(tmp_path):
    record = STAGES[-1].record()
    roll = next(roll for roll in record["rolls"] if roll["purpose"] == "leader-draw")
    roll["faces"] = [12 if roll["faces"][0] < 9 else 1]
    record["actions"][50] = "step 9999"
    with pytest.raises(hexside.BadInput, match="the set-up ends otherwise"):
        verify(saved(tmp_path, record))


def test_a_replay_has_the_log_of_what_was_played_whatever_the_file_says(tmp_path):
    record = STAGES[-1].record()
    for event in record["events"]:
        event.update(text="Doctored.", audience="")
    assert verify(saved(tmp_path, record)).log("german") == STAGES[-1].log("german")


def test_if_the_rules_refuse_the_tail_play_resumes_at_the_checkpoint_with_the_log_whole(tmp_path):
    game = next(stage for stage in STAGES if stage.pending.kind == "move")
    record = game.record()
    record["actions"][-1] = "step 9999"
    loaded = hexside.load(saved(tmp_path, record))
    assert "resumes at the start of the last segment" in loaded.notice and "step 9999" in loaded.notice
    assert loaded.pending.kind == "segment"
    assert loaded.log("german")[:-1] == game.log("german")
    play_out(loaded, 1).save(tmp_path / "on.json")
    assert not hexside.load(tmp_path / "on.json").notice
    assert verify(tmp_path / "on.json").digest() == loaded.digest()


def test_a_save_that_fails_leaves_nothing_behind(tmp_path):
    (tmp_path / "taken").mkdir()
    with pytest.raises(hexside.BadInput, match="taken: cannot be written"):
        STAGES[0].save(tmp_path / "taken")
    assert [path.name for path in tmp_path.iterdir()] == ["taken"]


def test_a_title_or_another_games_switch_is_set_right():
    with pytest.raises(hexside.BadInput, match="did you mean '1940-29'"):
        hexside.new_game("Givenchy")
    with pytest.raises(hexside.BadInput, match="belongs to Panzer Leader and PanzerBlitz"):
        hexside.new_game("first-contact", rules=["companies"])


def test_the_lab_and_the_environment_need_no_import_of_their_own():
    assert hexside.__getattr__("lab").simulate and hexside.__getattr__("rl").env
