"""Where entrenchments and minefields go."""

from random import Random

from hexside.engine.decisions import Action
from hexside.systems.panzer_grenadier.rules import works
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.units import FOOT, MECHANIZED
from hexside.systems.panzer_grenadier.tactics.outlook import Outlook
from hexside.systems.panzer_grenadier.tactics.setup import Quartermaster


def sites(game: Battle, outlook: Outlook, actions: list[Action], random: Random) -> list[str]:
    ground = Quartermaster(game, outlook, random)
    if actions[0].verb == "entrench":
        return [max(actions, key=lambda action: _trench(game, ground, action.hex)).text]
    return [f"mine {game.place_name(h)}" for h in _minefields(game, ground, [a.hex for a in actions])]


def _trench(game: Battle, ground: Quartermaster, hex_: int) -> float:
    """On a post that has no cover of its own, with a field of fire, and where men may set up."""
    mission, weights = ground.mission, ground.weights
    groups = [group for group in game.situation.groups if group.side == mission.side and not group.turn]
    worth = weights.field_of_fire * ground.field_of_fire(hex_, weights.support)
    worth -= weights.forward * (abs(ground.from_enemy[hex_] - ground.front) + ground.to_go[hex_])
    worth += weights.trench * (hex_ in mission.posts)
    worth -= weights.field_of_fire * (game.ground.terrain[hex_].name in ("town", "woods"))
    worth -= 0.0 if any(hex_ in group.hexes for group in groups) else weights.unmanned
    return worth + weights.whim * ground.random.random()


def _belt(game: Battle, ground: Quartermaster, free: list[int], count: int) -> list[int]:
    """Each marker goes across the best way in that those before it leave open."""
    mission, weights = ground.mission, ground.weights
    starts = sorted({h for group in game.situation.groups if group.side != mission.side for h in group.hexes})
    goals = [h for h in mission.goals if ground.from_enemy[h] <= ground.front + weights.frontage]
    belt: list[int] = []
    for number in range(count):
        mobility = FOOT if number % 2 else MECHANIZED
        tolls = tuple([(hex_, float(game.grid.size)) for hex_ in [*game.minefields, *belt]])
        out, on = [mission.atlas.distances(ends, mobility, None, tolls) for ends in (starts, goals)]
        left = [hex_ for hex_ in free if hex_ not in belt]
        demerits = [
            out[h] + on[h] + weights.belt_depth * ground.to_go[h] + ground.random.random() for h in left
        ]
        belt.append(left[demerits.index(min(demerits))])
    return belt


def _minefields(game: Battle, ground: Quartermaster, free: list[int]) -> list[int]:
    """In the order of laying. The strongest get the likeliest hexes, though not always."""
    side = ground.mission.side
    strengths = game.force(side).works.mines[len(works.mines_of(game, side)) :]
    belt = _belt(game, ground, free, len(strengths))
    bluffs = [strength + ground.random.gauss(0, ground.weights.bluff) for strength in strengths]
    ranked = sorted(range(len(strengths)), key=lambda number: -bluffs[number])
    return [belt[ranked.index(number)] for number in range(len(strengths))]
