"""An observation says what its side's view says, and nothing of the enemy's secrets."""

from random import Random

import numpy as np
import pytest
from support import BEACHHEAD, GRENADIER, LEADER, SIEGE, SYSTEMS, restless, short_name

from hexside import rl
from hexside.engine.game import Game

HIDDEN = ("at45-1", "inf-6", "mortar82-1", "truck-2", "t34-1", "lt-4")
LAID = ("minefield", "block")
MINED = ["mine 0501", "mine 0502", "mine 0504", "mine 0506"]


def started(scenario, rules=(), seed=1):
    env = rl.env(scenario, rules)
    env.reset(seed=seed)
    return env


def take(env, action):
    for word in env.spell(action):
        env.step(word)


def read(env, side):
    """Each part's features by name, as the figures that they stand for."""
    array = env.observe(side)["observation"]
    parts = env.unpack(np.round(np.sign(array) * (2 ** np.abs(array.astype(float)) - 1), 3))
    parts["hexes"] = parts["hexes"].reshape(len(parts["hexes"]), -1).T
    return {part: dict(zip(names, parts[part].T, strict=True)) for part, names in env.features.items()}


def alike(envs, side):
    one, other = (env.observe(side) for env in envs)
    return all(np.array_equal(one[key], other[key]) for key in ("observation", "action_mask"))


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=short_name)
def test_it_agrees_with_the_view(system):
    env, random = started(system.crowded, system.most_switches), Random(2)
    while env.game.pending:
        for side in env.possible_agents if random.random() < 0.1 else ():
            view, seen = env.game.view(side), read(env, side)
            counters = [p for p in view["pieces"] if p["hex"] and p["face"]["symbol"] not in LAID]
            for kind in set(LAID) & set(seen["hexes"]):
                marked = {marker["hex"] for marker in view["markers"] if marker["kind"] == kind}
                assert {env.words[hex_] for hex_ in np.flatnonzero(seen["hexes"][kind])} == marked
            for whose in ("own", "enemy"):
                placed = [p for p in counters if (p["side"] == side) == (whose == "own")]
                counts = seen["hexes"][f"{whose} on map"].astype(int)
                assert np.repeat(env.words[: len(counts)], counts).tolist() == sorted(
                    p["hex"] for p in placed
                )
            for row, piece in enumerate(view["pieces"]):
                assert env.words[len(counts) + row] == piece["id"]
                assert seen["pieces"]["concerned"][row] == (piece["id"] in view["pending"]["pieces"])
                for state in {"disrupted", "demoralized", "dispersed"} & set(seen["pieces"]):
                    assert seen["pieces"][state][row] == (piece["state"] == state)
            for hex_, holder in view["control"].items():
                assert seen["hexes"]["control"][env.words.index(hex_)] == {side: 1, None: 0}.get(holder, -1)
            for objective in view["objectives"]:
                assert seen["game"][f"objective {objective['id']} met"] == objective["met"]
            kinds = [name for name, on in seen["game"].items() if on and name.startswith("decision ")]
            assert kinds == [f"decision {view['pending']['kind']}"] * (side == env.agent_selection)
            assert seen["game"]["turn"] == view["turn"]
        take(env, restless(random, env.game.pending))


@pytest.mark.parametrize(
    ("scenario", "corners"),
    [
        ("first-contact", {"top-right": "movement", "bottom-left": "direct"}),
        ("1940-29", {"top-left": "attack", "bottom-left": "defence", "bottom-right": "movement"}),
    ],
)
def test_the_map_and_the_counters_are_as_printed(scenario, corners):
    env = started(scenario)
    side, ground = env.agent_selection, env.game.scenario.map
    seen = read(env, side)
    assert seen["hexes"]["terrain town"].tolist() == [here == "town" for here in ground.terrain]
    assert seen["hexes"]["level"].tolist() == ground.levels
    assert seen["hexes"]["road s"].tolist() == [h + 1 in links for h, links in enumerate(ground.road_links)]
    rifles = [
        (n, p) for n, p in enumerate(env.game.view(side)["pieces"]) if p["face"]["symbol"] == "infantry"
    ]
    assert rifles
    for row, piece in rifles:
        printed = {value["corner"]: value["text"].split("-")[0] for value in piece["face"]["values"]}
        assert {corner: f"{seen['pieces'][name][row]:.0f}" for corner, name in corners.items()} == {
            corner: printed[corner] for corner in corners
        }


def test_a_batch_unpacks_as_its_observations_do():
    env = started("first-contact")
    arrays = [env.observe(side)["observation"] for side in env.possible_agents]
    batch = env.unpack(np.stack(arrays))
    assert batch["hexes"].shape == (2, len(env.features["hexes"]), 14, 10)
    assert all(np.array_equal(batch[name][1], part) for name, part in env.unpack(arrays[1]).items())


def test_only_the_agent_to_act_sees_its_words():
    env = started("first-contact")
    while env.game.pending.kind != "segment":
        env.step(env.suggest("idle"))
    side = env.agent_selection
    (other,) = set(env.possible_agents) - {side}
    before = env.observe(other)
    env.step(env.words.index("activate"))
    after, words = env.observe(other), read(env, side)["words"]
    assert np.array_equal(before["observation"], after["observation"]) and not after["action_mask"].any()
    assert [env.words[n] for n in np.flatnonzero(words["spelt"])] == ["activate"]
    last = env.game.journal.actions
    own = [a for a in last if env.game.view(side)["pieces"][index_of(env, a)]["side"] == side][-1]
    assert {env.words[n] for n in np.flatnonzero(words["last action"])} == {*own.split(), "<end>"}


def index_of(env, action):
    return env.game.scenario.piece_index[action.split()[1]]


def hiding(decision, done):
    words = decision.actions[0].text.split()
    if words[0] == "place" and words[1] in HIDDEN:
        row = HIDDEN.index(words[1]) + 1
        return [f"place {words[1]} at 100{r}" for r in (row, 7 - row)]
    return None


def mining(decision, done):
    laid = sum(action.startswith("mine ") for action in done)
    return [MINED[laid], MINED[::-1][laid]] if decision.actions[0].verb == "mine" else None


def plotting(decision, done):
    return [decision.actions[0], decision.actions[-1]] if decision.kind == "plot" else None


def sailing(decision, done):
    return (
        [decision.actions[-1], decision.actions[0]] if decision.kind == "sail" and not sailed(done) else None
    )


def sailed(done):
    return any(action.startswith("sail ") for action in done)


def side_by_side(scenario, rules, secret, turns):
    """Two games that differ by a secret. Returns how often its keeper's enemy was asked in both."""
    envs, keeper, asked = [started(scenario, rules) for _ in range(2)], None, 0
    game, other = (env.game for env in envs)
    while game.core.turn <= turns:
        decision = game.pending
        answers = secret(decision, game.journal.actions) if keeper in (None, decision.side) else None
        if answers:
            keeper = decision.side
        else:
            shared = [action for action in decision.actions if action in other.pending.actions]
            keen = [a for a in shared if a.verb == "plot" and keeper is None and secret is plotting]
            answers = [next(iter(keen), decision.passive or shared[len(shared) // 2])] * 2
        for env, answer in zip(envs, answers, strict=True):
            take(env, answer)
        if keeper and game.core.turn <= turns:
            (enemy,) = set(game.sides) - {keeper}
            assert alike(envs, enemy), "the secret shows"
            asked += game.pending.side == enemy
    assert not alike(envs, keeper), "the games do not differ"
    return asked


SECRETS = [
    (SIEGE, GRENADIER.most_switches, hiding, 1),
    (SIEGE, (), mining, 1),
    (BEACHHEAD, ["naval-support"], plotting, 0),
    (BEACHHEAD, LEADER.presets, sailing, 0),
]


@pytest.mark.parametrize("case", SECRETS, ids=lambda case: case[2].__name__)
def test_a_secret_changes_neither_the_enemy_s_observation_nor_his_mask(case):
    assert side_by_side(*case) > 0


@pytest.mark.parametrize("case", SECRETS, ids=lambda case: case[2].__name__)
def test_that_comparison_notices_a_leak(case, monkeypatch):
    monkeypatch.setattr(Game, "seen_by", lambda game, side: game.clone())
    with pytest.raises(AssertionError, match="the secret shows"):
        side_by_side(*case)
