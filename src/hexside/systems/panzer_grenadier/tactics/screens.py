"""Smoke: where it takes more from the enemy's fire than from the side's own."""

from hexside.board.lines import between
from hexside.players.sums import total
from hexside.systems.panzer_grenadier.rules import bombardment, command, smoke
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.pieces import Piece
from hexside.systems.panzer_grenadier.rules.spotting import revealed, unseen
from hexside.systems.panzer_grenadier.tactics.outlook import Foe, Outlook
from hexside.systems.panzer_grenadier.tactics.plans import Plan


def best_screen(game: Battle, outlook: Outlook) -> Plan | None:
    """For a side that must advance. The weakest gun that can reach the hex fires it."""
    mission = outlook.mission
    side = mission.side
    if smoke.left(game, side) <= 0 or not (mission.attacking or mission.runners):
        return None
    guns = [(i.strength, i.id, [f"smoke {i.id}"]) for i in bombardment.ready_increments(game, side)]
    for unit in command.ready_pieces(game, side):
        if unit.values.bombard is not None and not unit.hidden and smoke.from_unit(game, unit):
            opening = [f"activate {unit.id} to fire", "begin", f"pick {unit.id}", "smoke"]
            guns.append((unit.values.bombard.strength, unit.id, opening))
    if not guns:
        return None
    weights = outlook.weights
    least = weights.least_smoke * min(
        1.0, mission.turns_left / smoke.left(game, side) / weights.smoke_patience
    )
    for worth, hex_ in sorted([(w, h) for h, w in screens(game, outlook).items() if w > least], reverse=True):
        for _, gun, opening in sorted(guns):
            if smoke.refusal(game, side, gun, hex_) is None:
                return Plan([*opening, f"smoke {game.place_name(hex_)}"], [], worth)
    return None


def screens(game: Battle, outlook: Outlook) -> dict[int, float]:
    """What smoke is worth in each hex where it would do anything."""
    weights = outlook.weights
    units = [p for p in game.army(outlook.mission.side) if not p.kind.leader and not p.aboard]
    worth: dict[int, float] = {}
    for foe in outlook.foes:
        harms = _threatened(game, outlook, foe, units)
        all_harm = total(list(harms.values()))
        if not all_harm:
            continue
        turns = weights.lingering + (1.0 if any(not unit.acted for unit in foe.units) else 0.0)
        for stand, harm in harms.items():
            saved = turns * max(harms.values()) * harm / all_harm  # he fires at one stack, but may choose it
            worth[stand] = worth.get(stand, 0.0) + weights.haze * saved
            for hex_ in _blinding(game, foe.hex, stand):
                worth[hex_] = worth.get(hex_, 0.0) + saved
    for unit in units if worth else []:
        shots = [(outlook.shot_at(unit, unit.hex, [], foe), foe.hex) for foe in outlook.foes if unit.can_fire]
        shot, target = max(shots or [(0.0, unit.hex)])
        for hex_ in _blinding(game, unit.hex, target) if shot else []:
            worth[hex_] = worth.get(hex_, 0.0) - shot * (weights.lingering + (0.0 if unit.acted else 1.0))
    return worth


def _threatened(game: Battle, outlook: Outlook, foe: Foe, units: list[Piece]) -> dict[int, float]:
    """The harm that the foe can do to each of the side's stacks, by fire or by calling it down."""
    harms: dict[int, float] = {}
    for unit in units:
        stays = unit.acted or foe.gaps[unit.hex] <= foe.range  # others will have moved on
        harm = outlook.harm_from(foe, unit) if stays else 0.0
        if harm and unseen(game, foe.hex, unit.hex, revealed(game, unit.side, unit.hex)) is None:
            vital = outlook.weights.ferryman if unit.kind.engineer else 1.0
            harms[unit.hex] = harms.get(unit.hex, 0.0) + harm * vital
    return harms


def _blinding(game: Battle, a: int, b: int) -> list[int]:
    """The hexes in which smoke would cut the line."""
    crossed = sorted({hex_ for pair in between(game.grid, a, b) for hex_ in pair if hex_ >= 0})
    return [hex_ for hex_ in crossed if game.ground.blockers(a, b, game.smoke | {hex_: game.turn})]
