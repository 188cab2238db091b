"""The rules look only at pieces that are near enough to matter. Looking at all of them must give the same."""

import pytest
from support import BRAWL, SIEGE, position, random_actions, short_name

import hexside
from hexside.systems.panzer_grenadier.rules import aircraft, anti_tank, bombardment, firing
from hexside.systems.panzer_grenadier.rules.fire import enemy_hexes
from hexside.systems.panzer_grenadier.rules.pieces import SECOND_SHOT
from hexside.systems.panzer_grenadier.rules.spotting import farthest_sight, keeps_marker, revealed, unseen
from hexside.systems.panzer_grenadier.rules.threats import Threats, threat_range
from hexside.systems.panzer_grenadier.rules.units import AircraftType

SMOKED_IN = """
map = { columns = 12, rows = 12, levels = { 3 = "0101" } }
markers = { smoke = "0101 0102 0201" }
sides.german = { artillery = [16], smoke = 4, spotters = [{ guns = ["oba-1"], leaders = ["lt-1"] }] }
sides.soviet = {}
[pieces]
lt-1 = { side = "german", hex = "0101" }
mortar81-1 = { side = "german", hex = "0101" }
lt-2 = { side = "german", hex = "FRIEND" }
inf-1 = { side = "soviet", hex = "1010" }
"""


@pytest.fixture(scope="module", params=[BRAWL, SIEGE, "breakthrough"], ids=short_name)
def positions(request):
    game, found = hexside.new_game(request.param, seed=2), {}
    for action in random_actions(game, 2):
        if game.core.turn % 3 == 1 and game.core.turn not in found:
            found[game.core.turn] = game.core.clone()
        game.apply(action)
    return list(found.values())


def test_a_unit_is_offered_every_attack_that_no_rule_refuses(positions):
    offered = 0
    for game in positions:
        for unit in [p for p in game.pieces if p.can_fire and p.role != SECOND_SHOT]:
            allowed = {f"shoot {p.id}" for p in game.pieces if anti_tank.refusal(game, unit, p) is None} | {
                f"{verb} {game.place_name(hex_)}"
                for hex_ in enemy_hexes(game, unit.side)
                for verb in ("fire", "bombard", "assault", "reinforce")
                if firing.hex_refusal(game, unit, verb, hex_, []) is None
            }
            assert {action.text for action in firing.targets(game, unit)} == allowed
            offered += len(allowed)
    assert offered


def test_off_board_guns_are_offered_every_hex_that_no_rule_refuses(positions):
    offered = 0
    for game in positions:
        for side in (0, 1):
            for guns in [[increment] for increment in game.force(side).artillery[:1]]:
                hexes = range(game.grid.size)
                allowed = [h for h in hexes if bombardment.off_board_refusal(game, side, guns, h) is None]
                assert sorted(bombardment.off_board_targets(game, side, guns)) == allowed
                assert bombardment.has_a_target(game, side, guns) == bool(allowed)
                offered += len(allowed)
    assert offered


@pytest.mark.parametrize(("direct", "anti_tank"), [(8, 0), (0, 4), (8, 4)])
def test_an_aircraft_is_offered_every_target_that_no_rule_refuses(positions, direct, anti_tank):
    offered = 0
    for game in positions:
        for side in (0, 1):
            hexes = [h for h in range(game.grid.size) if aircraft.refusal(game, side, h) is None]
            allowed = [game.place_name(hex_) for hex_ in hexes if direct]
            allowed += [
                p.id for h in hexes for p in game.exposed_at(h, 1 - side) if p.kind.vehicle and anti_tank
            ]
            actions = aircraft.targets(game, side, AircraftType("Any", direct, anti_tank))
            assert [action.last_word for action in actions] == allowed
            offered += len(allowed)
    assert offered


@pytest.mark.parametrize("friend", ["0606", "0101"])
def test_smoke_is_offered_to_a_spotter_who_sees_over_the_smoke_all_round_him(tmp_path, friend):
    """8.4: from level 3, smoke on level 0 hides only the hex behind it."""
    game = position(tmp_path, SMOKED_IN.replace("FRIEND", friend))
    assert "smoke oba-1" in map(str, game.pending.actions)
    game.clone().apply("smoke oba-1 at 0707")
    game.apply("smoke mortar81-1 at 0505")
    assert game.core.grid.by_name["0505"] in game.core.smoke


def test_nothing_is_spotted_beyond_the_farthest_sight(positions):
    for game in positions[:2]:
        for spotter in range(0, game.grid.size, 11):
            seen = [
                h
                for h in range(game.grid.size)
                for shown in (False, True)
                if not unseen(game, spotter, h, shown)
            ]
            assert max(game.grid.distance(spotter, hex_) for hex_ in seen) <= farthest_sight(game, spotter)


def test_a_piece_is_threatened_by_every_enemy_who_could_spot_and_hit_it(positions):
    threatened = 0
    for game in positions:
        for piece in game.army(0) + game.army(1):
            threats = Threats(game, piece)
            for hex_ in game.grid.neighbours[piece.hex] + game.grid.within(piece.hex, 3)[::7]:
                shown = revealed(game, piece.side, hex_) or keeps_marker(game, piece, hex_)
                guns = [
                    enemy.hex
                    for enemy in game.exposed(1 - piece.side)
                    if enemy.can_fire
                    and max(1, game.grid.distance(enemy.hex, hex_)) <= threat_range(enemy, piece)
                    and unseen(game, enemy.hex, hex_, shown) is None
                ]
                assert threats.at(hex_) == guns
                threatened += len(guns)
    assert threatened
