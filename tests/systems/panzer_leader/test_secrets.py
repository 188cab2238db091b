"""Two games that differ only in plotted fire, or only in the landing plan (PL 9.1, 11.2, 18.1)."""

import json
from functools import partial
from random import Random

import pytest
from support import BEACHHEAD, LEADER, position, refusal, restless

import hexside
from hexside import catalog
from hexside.systems.panzer_leader.options.naval_support import NavalSupport
from hexside.systems.panzer_leader.rules.aiming import Reaction
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.pieces import AT_SEA
from hexside.systems.panzer_leader.rules.steps import STEPS

RULES = [id_ for id_ in LEADER.switches if id_ not in ("chit-pull", "hesitation")]


class Spy:
    def answer(self, seat):
        return json.dumps(seat.picture.position())


def what_can_be_learnt(game, side, random):
    """By a side that has no part in the secret, and by a spectator."""
    desk = game.display(side)
    known = {"view": game.view(side), "log": game.log(side), "reach": desk.enemy_reach()}
    known |= {"spectator": [game.view(None), game.log(None)], "to act": game.pending.side}
    if game.pending.side == side:
        pending, pieces = game.pending, known["view"]["pieces"]
        known["question"] = [
            pending.kind,
            pending.prompt,
            list(map(str, pending.actions)),
            str(pending.default),
        ]
        known["players"] = [game.answer(Spy()), game.answer(catalog.player("doctrine", "panzer-leader", 1))]
        own = [piece["id"] for piece in pieces if piece["side"] == side and piece["hex"]]
        unit = random.choice(own or ["nobody"])
        hexes = [f"{column:02}07" for column in random.sample(range(3, 7), 2)] + ["0303", "0403"]
        targets = [*hexes, "mortar81-1", "mortar81-2", "rifle-4", "engineer-2", "pz2-swim-1", "at37-1"]
        orders = [f"fire {unit} at {target}" for target in targets] + [f"plot {unit} at {hexes[0]}"]
        known["previews"] = [desk.preview([], order) for order in orders]
        known["refusals"] = [
            refusal(game, text)
            for text in ("withhold mortar81-1", "withhold mortar81-2", "withhold naval-20", "add pz2-swim-1")
            if text not in known["question"][2]
        ] + [refusal(game, shown["order"]) for shown in known["previews"] if shown["refusal"]]
        if own:
            known["offers"] = [desk.offers([], [unit]), desk.aim([], [unit], hexes[0])]
    return known


def compare(games, side, number):
    one, other = (what_can_be_learnt(game, side, Random(number)) for game in games)
    for what in one:
        assert one[what] == other[what], f"the secret shows in: {what}"


def play_until(game, choose, reached):
    while not reached(game):
        game.apply(choose(game.pending))


def catch_up(games, owner):
    """The owner of the secret withholds his fire, and ends a step that he is asked about in one game only."""
    while True:
        asked = [game for game in games if game.pending.side == owner]
        kinds = {(game.pending.side, game.pending.kind) for game in games}
        behind = [game for game in asked if game.pending.kind == "barrage" or len(kinds) > 1]
        behind = [game for game in behind if game.pending.kind in STEPS and game.pending.kind != "flak"]
        if not behind:
            return
        game = min(behind, key=lambda game: STEPS.index(game.pending.kind))
        game.apply(game.pending.passive)


def discreet(games, revealing):
    """The actions that both games allow, and that neither give the secret away nor lead only to that."""
    found = [a for a in games[0].pending.actions if a in games[1].pending.actions and not revealing(a)]
    for action in [a for a in found if a.verb == "attack"]:
        ahead = [game.core.clone() for game in games]
        for core in ahead:
            core.apply(core.pending.find(action.text))
        if not discreet(ahead, revealing):
            found.remove(action)
    return found


def side_by_side(games, owner, random, revealing, last_turn):
    """Play both alike to the end of a turn. Returns the kinds of the enemy's questions."""
    (enemy,) = set(games[0].sides) - {owner}
    asked = []
    while games[0].core.turn <= last_turn:
        number, pending = len(games[0].journal.actions), games[0].pending
        assert pending.side == games[1].pending.side, "the secret shows in: who is asked"
        if pending.side == enemy:
            assert pending.actions == games[1].pending.actions, "the secret shows in: the legal actions"
        if number % 10 == 0 or (pending.side == enemy and pending.kind not in asked):
            compare(games, enemy, number)
        asked += [pending.kind] * (pending.side == enemy)
        pending.actions = discreet(games, revealing)
        action = restless(random, pending).text
        for game in games:
            game.apply(action)
        catch_up(games, owner)
    return asked


def plotted_apart(owner, gun, seed, turn):
    """One game has an order for the gun; the other has none or, for an odd seed, one for another hex."""
    game, random = hexside.new_game(BEACHHEAD, RULES, seed), Random(seed)
    while (
        game.core.turn < turn
        or f"plot {gun}" not in map(str, game.pending.actions)
        or game.pending.side != owner
    ):
        pending = game.pending
        assert game.core.turn <= turn, f"{gun} can never be given an order"
        quiet = pending.kind in ("plotting", "fire", "strikes", "vehicles", "others", "assaults", "regroup")
        pending.actions = [a for a in pending.actions if "aboard" not in a.text]
        game.apply(pending.passive if quiet and pending.passive else restless(random, pending))
    games = [game, game.clone()]
    for choice, twin in zip((0, -1), games, strict=True):
        if choice == 0 or seed % 2:
            twin.apply(f"plot {gun}")
            twin.apply(twin.pending.actions[choice])
        while twin.pending.kind == "plotting" and twin.pending.side == owner:
            twin.apply(twin.pending.passive)
    assert games[0].view(owner) != games[1].view(owner) and games[0].log(owner) != games[1].log(owner)
    catch_up(games, owner)
    return games, random


def keep_plots_secret(owner, gun, seed, turn):
    games, random = plotted_apart(owner, gun, seed, turn)

    def revealing(action):
        """Ships that fire directly show that their points were not plotted."""
        return action.verb == "plot" or "naval" in action.text

    return side_by_side(games, owner, random, revealing, turn + 1)


PLOTS = [
    ("french", "mortar81-2", 1),
    ("german", "mortar81-1", 1),
    ("german", "naval-21", 1),
    ("german", "naval-21", 0),
]


@pytest.mark.parametrize(("owner", "gun", "turn"), PLOTS)
@pytest.mark.parametrize("seed", range(2))
def test_plotted_fire_is_secret_until_it_falls(owner, gun, seed, turn):
    assert len(keep_plots_secret(owner, gun, seed, turn)) > 10


def landing_apart(seed):
    """Both plans fill the same sea hexes on each turn, with the same submerged tank (PL 21.5)."""
    game, random = hexside.new_game(BEACHHEAD, RULES, seed), Random(seed)
    play_until(game, partial(restless, random), lambda game: game.pending.kind == "sail")
    games, units = [game, game.clone()], ["at37-1", "pz2-swim-1", "rifle-4", "engineer-2"]
    plans = (
        ("0307 on 1", "0407 on 1", "0507 on 1", "0307 on 2"),
        ("0407 on 1", "0307 on 2", "0307 on 1", "0507 on 1"),
    )
    for twin, plan in zip(games, plans, strict=True):
        berths = dict(zip(units, plan, strict=True)) | {"pz4-sub-1": "0607 on 1"}
        while twin.pending.kind == "sail":
            unit = twin.pending.actions[0].text.split()[1]
            twin.apply(f"sail {unit} to {berths[unit]}")
    assert games[0].view("german") != games[1].view("german") or games[0].log("german") != games[1].log(
        "german"
    )
    return games, random


def keep_the_landing_secret(seed):
    games, random = landing_apart(seed)

    def revealing(action):
        return action.verb == "attack" and games[0].scenario.map.terrain[action.hex] == "sea"  # PL 18.6

    asked = side_by_side(games, "german", random, revealing, 1)
    assert sum(piece.status == AT_SEA for piece in games[0].core.pieces) >= 4
    return asked


def test_the_landing_plan_is_secret_while_the_units_are_face_down():
    asked = {kind for seed in range(3) for kind in keep_the_landing_secret(seed)}
    assert {"deploy", "plotting", "fire", "vehicles"} <= asked


def test_fire_at_a_unit_at_sea_turns_it_face_up():
    games, _ = landing_apart(0)
    for game, unit in zip(games, ("at37-1", "rifle-4"), strict=True):
        play_until(game, partial(restless, Random(0)), lambda game: bool(game.core.afloat))
        while not (shots := [a for a in game.pending.actions if a.text == "attack 0307"]):
            game.apply(game.pending.passive or game.pending.actions[0])
        assert game.pending.side == "french"
        game.apply(shots[0])
        game.apply(game.pending.actions[0])
        events = game.apply("resolve")
        assert [e.data["targets"] for e in events if e.kind == "attack" and e.known_to("french")] == [[unit]]


def drive_past_a_mortar(folder, rule):
    """PL 19.2d: with an order it cannot fire, but its side must be asked all the same."""
    case = f"""
    system = "panzer-leader"
    rules = ["{rule}"]
    pieces.wagon-1 = {{ side = "french", hex = "0507" }}
    pieces.mortar81-1 = {{ side = "german", hex = "0504" ORDER }}
    """
    games = [position(folder, case.replace("ORDER", order), "french") for order in ("", ', plotted = "0909"')]
    for game in games:
        play_until(game, lambda pending: pending.passive, lambda game: game.pending.kind == "vehicles")
        game.apply("move wagon-1 to 0505")
    assert games[0].pending.kind == "opportunity"
    compare(games, "french", 0)
    assert [len(game.pending.actions) for game in games] == [2, 1]


@pytest.mark.parametrize("rule", ["opportunity-fire", "company-dice"])
def test_no_question_is_skipped_because_a_gun_has_an_order(tmp_path, rule):
    drive_past_a_mortar(tmp_path, rule)


def leaking(kept):
    """A `conceal` that leaves one part of the state as it was."""
    conceal = Battle.conceal

    def leak(game, side):
        secret = getattr(game, kept).copy()
        conceal(game, side)
        setattr(game, kept, secret)

    return leak


@pytest.mark.parametrize(
    ("owner", "name", "broken", "trial"),
    [
        (Battle, "conceal", leaking("plots"), lambda _: keep_plots_secret("french", "mortar81-2", 1, 1)),
        (Battle, "conceal", leaking("afloat"), lambda _: keep_the_landing_secret(0)),
        (NavalSupport, "conceal", lambda *_: None, lambda _: keep_plots_secret("german", "naval-21", 0, 1)),
        (
            Reaction,
            "_seems_open",
            lambda *_: False,
            lambda folder: drive_past_a_mortar(folder, "opportunity-fire"),
        ),
    ],
    ids=["plots", "afloat", "naval-points", "a-question-not-asked"],
)
def test_these_comparisons_notice_a_leak(monkeypatch, tmp_path, owner, name, broken, trial):
    monkeypatch.setattr(owner, name, broken)
    with pytest.raises(AssertionError, match="the secret shows"):
        trial(tmp_path)
