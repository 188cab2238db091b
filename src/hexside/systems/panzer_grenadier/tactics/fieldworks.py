"""Where entrenchments and minefields go."""

from random import Random

from hexside.engine.decisions import Action
from hexside.systems.panzer_grenadier.rules import works
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.units import FOOT, MECHANIZED
from hexside.systems.panzer_grenadier.tactics.outlook import Outlook
from hexside.systems.panzer_grenadier.tactics.setup import Quartermaster


def site(game: Battle, outlook: Outlook, actions: list[Action], random: Random) -> Action:
    ground = Quartermaster(game, outlook, random)
    if actions[0].verb == "entrench":
        return max(actions, key=lambda action: _trench(game, ground, action.hex))
    return _minefield(game, ground, actions)


def _trench(game: Battle, ground: Quartermaster, hex_: int) -> float:
    """On a post that has no cover of its own, with a field of fire, and where men may set up."""
    mission, weights = ground.mission, ground.weights
    groups = [group for group in game.situation.groups if group.side == mission.side and not group.turn]
    worth = weights.field_of_fire * ground.field_of_fire(hex_, weights.support)
    worth -= weights.forward * (abs(ground.from_enemy[hex_] - ground.front) + ground.to_go[hex_])
    worth += weights.trench * (hex_ in mission.posts)
    worth -= weights.field_of_fire * (game.ground.terrain[hex_].name in ("town", "woods"))
    worth -= 0.0 if any(hex_ in group.hexes for group in groups) else 1.0
    return worth + weights.whim * ground.random.random()


def _minefield(game: Battle, ground: Quartermaster, actions: list[Action]) -> Action:
    """The belt goes across the best ways in. Real mines get its likelier hexes, though not always."""
    mission, weights = ground.mission, ground.weights
    groups = [group for group in game.situation.groups if group.side != mission.side]
    starts = sorted({hex_ for group in groups for hex_ in group.hexes})
    goals = [h for h in mission.goals if ground.from_enemy[h] <= ground.front + weights.frontage]
    detours = dict.fromkeys([action.hex for action in actions], 0.0)
    for mobility in (FOOT, MECHANIZED):
        out, on = mission.atlas.distances(starts, mobility), mission.atlas.distances(goals, mobility)
        least = min([out[hex_] + on[hex_] for hex_ in detours])
        for hex_ in detours:
            detours[hex_] += min(weights.watch, out[hex_] + on[hex_] - least) / 2

    def demerit(action: Action) -> float:
        beside = [h for h in game.grid.neighbours[action.hex] if h in game.minefields]
        behind = any(abs(ground.to_go[h] - ground.to_go[action.hex]) >= 1 for h in beside)
        return detours[action.hex] - bool(beside) + behind + ground.to_go[action.hex] / weights.watch

    left = game.force(mission.side).works.mines[len(works.mines_of(game, mission.side)) :]
    belt = sorted(actions, key=lambda action: demerit(action) + ground.random.random())[: len(left)]
    if ground.random.random() < weights.bluff:
        return ground.random.choice(belt)
    return belt[len([strength for strength in left if strength > left[0]])]
