import copy
from random import Random
from statistics import correlation

import pytest
from support import BEACHHEAD, BRAWL, MELEE, SIEGE, restless, short_name, system_of

import hexside
from hexside import catalog
from hexside.engine.dice import SeededDice
from hexside.lab import estimates
from hexside.players import forecast
from hexside.players.imagining import Imagining
from hexside.players.player import Seat
from hexside.players.search import Search

RACE = """
system = "panzer-grenadier"
id = "race"
title = "Race"
turns = 2
map = { columns = 12, rows = 3 }
[[sides]]
id = "german"
morale = "8/7"
edge = "west"
groups = [{ name = "Runners", zone = "0102", pieces = ["inf", "lt"] }]
[[sides]]
id = "soviet"
morale = "7/6"
edge = "east"
holds = "0602"
groups = [{ name = "Far off", zone = "1203", pieces = ["at45"] }]
[objectives]
post = { kind = "control", side = "german", hexes = "0602" }
[[verdicts]]
winner = "german"
met = ["post"]
[[verdicts]]
winner = "soviet"
"""


def strategy_of(game):
    return catalog.SYSTEMS[game.scenario.system].strategy


def at_opening(scenario, side, turn, seed=1, rules=()):
    """A random game, at the side's first chance to change its plan in that turn."""
    game, random = hexside.new_game(scenario, rules, seed), Random(seed)
    openings = strategy_of(game).openings
    while game.core.turn < turn or game.pending.side != side or game.pending.kind not in openings:
        game.apply(restless(random, game.pending))
    return game


def move_the_hidden(core):
    lurkers = [piece for piece in core.each(core.hiders) if piece.hex >= 0]
    for piece, hex_ in zip(lurkers, [piece.hex for piece in reversed(lurkers)], strict=True):
        core.put(piece, hex_)


def swap_the_mines(core):
    hexes = sorted(core.face_down)
    core.minefields.update(zip(hexes, [core.minefields[hex_] for hex_ in reversed(hexes)], strict=True))


def change_the_landing(core):
    to_come = [piece for piece in core.pieces if piece.sea_turn and not piece.face_up]
    for piece in to_come:
        piece.sea_turn += 1


@pytest.mark.parametrize(
    ("scenario", "side", "changes"),
    [(SIEGE, "german", [move_the_hidden, swap_the_mines]), (BEACHHEAD, "french", [change_the_landing])],
    ids=["panzer-grenadier", "panzer-leader"],
)
@pytest.mark.parametrize("name", ["doctrine", "bold", "search:1"])
def test_neither_a_secret_nor_the_dice_to_come_change_a_choice(scenario, side, changes, name):
    game = at_opening(scenario, side, 1)
    other = game.clone()
    other.core.dice = SeededDice(99)
    for change in changes:
        before = other.digest()
        change(other.core)
        assert other.digest() != before
    assert other.view(side) == game.view(side)
    players = [catalog.player(name, game.scenario.system, 7) for _ in range(2)]
    assert game.answer(players[0]) == other.answer(players[1])
    if name.startswith("search"):  # and not by chance: every plan came out the same to the last digit
        assert players[0].merits == players[1].merits and len(set(players[0].merits.values())) > 2


@pytest.mark.parametrize("scenario", [SIEGE, BEACHHEAD, MELEE], ids=short_name)
@pytest.mark.parametrize("turn", [1, 2])
def test_a_rebuilt_game_looks_the_same_to_its_side_and_plays_to_its_end(scenario, turn):
    for side, name in enumerate(catalog.scenario(scenario).side_ids):
        game = at_opening(scenario, name, turn, rules=system_of(scenario).most_switches)
        picture, random = game.core.seen_by(side), Random(turn)
        guess = strategy_of(game).rebuild(picture, side, random)
        assert guess.seen_by(side).position() == picture.position()
        assert len(strategy_of(game).troops(guess)) == len(strategy_of(game).troops(game.core))
        guess.dice = SeededDice(turn)
        while guess.pending:
            guess.apply(restless(random, guess.pending))
        assert guess.outcome is not None


def test_hidden_units_and_mines_are_guessed_afresh_each_time():
    game = at_opening(SIEGE, "german", 1)
    guesses = [strategy_of(game).rebuild(game.core.seen_by(0), 0, Random(seed)) for seed in range(8)]
    assert all(piece.hex >= 0 for guess in guesses for piece in guess.each(guess.hiders))
    assert all(
        sorted(guess.minefields.values()) == sorted(game.core.minefields.values()) for guess in guesses
    )
    assert len({guess.digest() for guess in guesses}) > 4


def test_it_takes_the_one_plan_that_wins(tmp_path):
    """The post is two turns' march away, and two turns are left."""
    (tmp_path / "race.toml").write_text(RACE, encoding="utf-8")
    game = at_opening(tmp_path / "race.toml", "german", 1)
    strategy = copy.copy(strategy_of(game))
    strategy.plans = {"dawdle": {"pull": 0.0}, "march": {}, "doze": {"inertia": 1000.0}}
    player = Search(1, strategy, catalog.forecasts()[strategy.id], 1)
    assert player.ponders(Seat(game.core))
    while game.pending:
        game.apply(game.answer(player) if game.pending.side == "german" else game.pending.passive)
        assert game.core.turn > 1 or game.pending.side != "german" or player.plan == "march"
    assert game.outcome.winner == "german"


def test_it_ponders_once_a_turn_and_again_after_a_heavy_blow():
    game = at_opening(BRAWL, "german", 1)
    strategy = copy.copy(strategy_of(game))
    strategy.plans = dict(list(strategy.plans.items())[:2])
    player = Search(1, strategy, catalog.forecasts()[strategy.id], 1)
    game.answer(player)
    assert not player.ponders(Seat(game.core))
    for piece in game.core.army(1):
        piece.state = 2  # demoralized
    assert player.ponders(Seat(game.core))


def test_luck_averages_nothing_and_explains_much_of_what_happens():
    game = at_opening(BRAWL, "german", 1)
    strategy, trials = strategy_of(game), []
    ours, theirs = strategy.follower(), strategy.follower()
    for seed in range(24):
        ours.adopt({}, seed)
        theirs.adopt({}, seed)
        trials.append(Imagining(game.core.clone(), 0, strategy, seed))
        trials[-1].play(ours, theirs, 2)
    leads, lucks = [trial.lead(trial.game) for trial in trials], [trial.luck for trial in trials]
    assert estimates.mean(lucks).sign == 0
    assert correlation(leads, lucks) > 0.5  # unrelated figures reach 0.47 one time in a hundred


@pytest.mark.parametrize("scenario", ["first-contact", "steel-meeting", "1940-29", "company-action"])
def test_the_forecast_rises_as_the_enemy_is_shaken_and_the_sides_add_up_to_one(scenario):
    game = at_opening(scenario, "german", 2)
    strategy, core, side = strategy_of(game), game.core, game.sides.index("german")
    fitted = catalog.forecasts()[strategy.id]
    before = forecast.chance(core, side, strategy, fitted)
    assert before + forecast.chance(core, 1 - side, strategy, fitted) == pytest.approx(1)
    for piece in core.army(1 - side):
        setattr(piece, *(("state", 2) if strategy.id == "panzer-grenadier" else ("dispersed", True)))
    assert forecast.chance(core, side, strategy, fitted) > before


@pytest.mark.parametrize("name", ["search:", "search:0", "search:1001", "search:x", "doctrine:2"])
def test_an_effort_that_is_none_is_refused(name):
    with pytest.raises(hexside.BadInput, match="only search takes an effort"):
        catalog.player(name, "panzer-leader")
