"""A position as plain data in the game's own terms, for digests, records and rules cases.

What has its usual value is left out, so that a digest outlives the addition of a new marker.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import NOBODY
from hexside.engine.facts import by_side, count, flag, whole
from hexside.systems.panzer_grenadier.rules.pieces import ROLES, STATES, Piece, stack_number, waiting_stack
from hexside.systems.panzer_grenadier.rules.units import NO_LEADER, LeaderValues

if TYPE_CHECKING:
    from hexside.systems.panzer_grenadier.rules.battle import Battle


def describe(game: Battle) -> dict[str, Any]:
    names, ids, sides = game.grid.names, game.scenario.piece_ids, game.scenario.side_ids
    position: dict[str, Any] = {
        "added": [[id_, sides[side], type_] for id_, side, type_ in game.situation.added],
        "removed": [piece.id for piece in game.each(game.removed)],
        "pieces": {piece.id: _describe_piece(game, piece) for piece in game.pieces},
        "control": "".join(["-" if side == NOBODY else str(side + 1) for side in game.owner]),
        "steps_lost": game.lost.copy(),
        "initiative_lost": game.initiative_lost.copy(),
        "headless_until": game.headless_until.copy(),
        "arrived": game.arrived.copy(),
        "aircraft": game.aircraft.copy(),
        "smoke": {names[hex_]: turn for hex_, turn in sorted(game.smoke.items())},
        "smoke_fired": game.smoke_fired.copy() if any(game.smoke_fired) else [],
        "wrecks": [names[hex_] for hex_ in game.wrecks],
        "entrenchments": {names[hex_]: sides[side] for hex_, side in sorted(game.entrenchments.items())},
        "minefields": {names[hex_]: strength for hex_, strength in sorted(game.minefields.items())},
        "face_down": {names[hex_]: sides[side] for hex_, side in sorted(game.face_down.items())},
        "initiative": sides[game.first],
        "opening_segments": game.opening,
        "segments": [[sides[side], how] for side, how in game.segments],
        "artillery_fired": game.artillery_fired.copy(),
        "shots_at_armour": [[ids[t], names[th], ids[f], names[fh]] for t, th, f, fh in game.shots_at_armour],
    }
    return {key: value for key, value in position.items() if value}


def _describe_piece(game: Battle, piece: Piece) -> dict[str, Any]:
    facts: dict[str, Any] = {
        "hex": game.grid.names[piece.hex] if piece.hex >= 0 else "",
        "waiting": stack_number(piece.hex) if piece.hex < NO_HEX else 0,
        "steps": piece.steps,
        "state": STATES[piece.state] if piece.state else "",
        "exited": piece.exited,
        "merged": piece.merged,
        "hidden": piece.hidden,
        "aboard": game.pieces[piece.carrier].id if piece.aboard else "",
        "values": "" if piece.leader is NO_LEADER else piece.leader.text,
        "tank_leader": piece.tank_leader,
        "dug_in": piece.dug_in,
        "dug_on": piece.dug_on,
        "spotted": piece.spotted,
        "bank": game.grid.names[piece.bank] if piece.bank != NO_HEX else "",
        "acted": piece.acted,
        "moved": piece.moved,
        "ferrying": piece.ferrying,
        "direct_shots": piece.direct_shots,
        "anti_tank_shots": piece.anti_tank_shots,
        "role": ROLES[piece.role],
        "led": piece.led,
        "led_by": [leader.id for leader in game.each(piece.led_by)],
        "spent": piece.spent,
        "off_road": piece.off_road,
    }
    return {key: value for key, value in facts.items() if value}


def arrange(game: Battle, position: dict[str, Any]) -> None:
    sides = game.scenario.side_ids
    if "added" in position:
        game.enlist([(id_, sides.index(side), type_) for id_, side, type_ in position["added"]])
    hexes, index = game.grid.by_name, game.scenario.piece_index
    game.removed = [index[id_] for id_ in position.get("removed", [])]
    for piece in game.pieces:
        _arrange_piece(game, piece, position["pieces"][piece.id])
    game.owner = [NOBODY if mark == "-" else "12".index(mark) for mark in position.get("control", "")]
    if len(game.owner) not in (0, game.grid.size):
        raise ValueError("the map is of another size")
    game.lost = by_side(position, "steps_lost")
    game.initiative_lost = by_side(position, "initiative_lost")
    game.headless_until = by_side(position, "headless_until")
    game.arrived = [whole(group, "arrived") for group in position.get("arrived", [])]
    game.hiders = [piece.index for piece in game.pieces if piece.hidden]
    _arrange_markers(game, position)
    game.first = sides.index(position["initiative"])
    game.opening = count(position, "opening_segments")
    game.segments = [(sides.index(side), str(how)) for side, how in position.get("segments", [])]
    game.artillery_fired = [str(id_) for id_ in position.get("artillery_fired", [])]
    shots = position.get("shots_at_armour", [])
    game.shots_at_armour = [(index[t], hexes[th], index[f], hexes[fh]) for t, th, f, fh in shots]


def _arrange_markers(game: Battle, position: dict[str, Any]) -> None:
    hexes, sides = game.grid.by_name, game.scenario.side_ids
    pools = {sortie.id: len(sortie.pool) for side in (0, 1) for sortie in game.force(side).support.sorties}
    drawn = position.get("aircraft", {})
    game.aircraft = {id_: whole(kind, "aircraft", pools[id_] - 1) for id_, kind in drawn.items()}
    game.smoke = {hexes[name]: whole(turn, "smoke") for name, turn in position.get("smoke", {}).items()}
    game.smoke_fired = by_side(position, "smoke_fired")
    game.wrecks = [hexes[name] for name in position.get("wrecks", [])]
    game.entrenchments = {
        hexes[name]: sides.index(s) for name, s in position.get("entrenchments", {}).items()
    }
    game.minefields = {
        hexes[name]: whole(strength, "minefields", 3)
        for name, strength in position.get("minefields", {}).items()
    }
    game.face_down = {hexes[name]: sides.index(side) for name, side in position.get("face_down", {}).items()}
    if any(hex_ not in game.minefields for hex_ in game.face_down):
        raise ValueError("a face-down minefield is missing")


def _arrange_piece(game: Battle, piece: Piece, facts: dict[str, Any]) -> None:
    hexes = game.grid.by_name
    if "hex" in facts:
        game.put(piece, hexes[facts["hex"]])
    elif "waiting" in facts:
        game.put(piece, waiting_stack(piece.counter.group, count(facts, "waiting", 999)))
    piece.steps = count(facts, "steps", piece.kind.steps)
    piece.state = STATES.index(facts.get("state", STATES[0]))
    piece.exited = flag(facts, "exited")
    piece.merged = flag(facts, "merged")
    piece.hidden = flag(facts, "hidden")
    piece.carrier = game.scenario.piece_index[facts["aboard"]] if "aboard" in facts else NOBODY
    piece.leader = leader_values(facts["values"]) if "values" in facts else NO_LEADER
    piece.tank_leader = flag(facts, "tank_leader")
    piece.dug_in = flag(facts, "dug_in")
    piece.dug_on = count(facts, "dug_on")
    piece.spotted = flag(facts, "spotted")
    piece.bank = hexes[facts["bank"]] if "bank" in facts else NO_HEX
    piece.acted = flag(facts, "acted")
    piece.moved = flag(facts, "moved")
    piece.ferrying = flag(facts, "ferrying")
    piece.direct_shots = count(facts, "direct_shots")
    piece.anti_tank_shots = count(facts, "anti_tank_shots")


def leader_values(text: str) -> LeaderValues:
    morale, fire_bonus, morale_bonus = [int(number) for number in text.split("-")]
    return LeaderValues(morale, fire_bonus, morale_bonus)
