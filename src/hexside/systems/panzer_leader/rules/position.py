"""A position as plain data in the game's own terms, for digests and records.

What has its usual value is left out, so that a digest outlives the addition of a new marker.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import NOBODY
from hexside.engine.facts import by_side, count, flag, whole, word
from hexside.systems.panzer_leader.rules.pieces import AT_SEA, ON_MAP, STATUSES, Piece, Plot
from hexside.systems.panzer_leader.rules.units import FORT, PONTOON, UNIT, Gun

if TYPE_CHECKING:
    from hexside.systems.panzer_leader.rules.battle import Battle


def describe(game: Battle) -> dict[str, Any]:
    names, sides = game.grid.names, game.scenario.side_ids
    position: dict[str, Any] = {
        "added": [[id_, sides[side], type_] for id_, side, type_ in game.situation.added],
        "removed": [piece.id for piece in game.each(game.removed)],
        "pieces": {piece.id: _describe_piece(game, piece) for piece in game.pieces},
        "afloat": {names[h]: game.pieces[i].id if i >= 0 else str(i) for h, i in sorted(game.afloat.items())},
        "minefields": [names[hex_] for hex_ in sorted(game.minefields)],
        "blocks": [names[hex_] for hex_ in sorted(game.blocks)],
        "blown": [names[hex_] for hex_ in sorted(game.blown)],
        "wrecks": {names[hex_]: wrecks for hex_, wrecks in sorted(game.wrecks.items())},
        "smoke": {names[h]: [sides[laid[0]], laid[1]] for h, laid in sorted(game.smoke.items())},
        "plots": [_describe_plot(game, plot) for plot in game.plots],
        "control": "".join([str(game.owner.get(hex_, NOBODY) + 1) for hex_ in range(game.grid.size)]),
        "units_lost": game.lost.copy(),
        "segments": game.segments,
        "step": game.step,
    }
    return {key: value for key, value in position.items() if value}


def _hex_name(game: Battle, hex_: int) -> str:
    return "" if hex_ == NO_HEX else game.grid.names[hex_]


def _piece_id(game: Battle, index: int) -> str:
    return "" if index == NOBODY else game.pieces[index].id


def _describe_piece(game: Battle, piece: Piece) -> dict[str, Any]:
    facts: dict[str, Any] = {
        "status": STATUSES[piece.status] if piece.status else "",
        "hex": _hex_name(game, piece.hex),
        "captured": piece.side != piece.counter.side,
        "aboard": _piece_id(game, piece.carrier),
        "inside": piece.inside,
        "witnesses": [witness.id for witness in game.each(piece.witnesses)],
        "braved": piece.braved,
        "sea_turn": piece.sea_turn,
        "sea_hex": _hex_name(game, piece.sea_hex),
        "face_up": piece.face_up,
        "equipment": _piece_id(game, piece.equipment),
        "task": piece.task,
        "site": _hex_name(game, piece.site),
        "progress": piece.progress,
        "failures": piece.failures,
        "has_built": piece.has_built,
        "load": piece.load,
        "bursts": piece.bursts,
        "dispersed": piece.dispersed,
        "fired": piece.fired,
        "fired_flak": piece.fired_flak,
        "withheld": piece.withheld,
        "moved": piece.moved,
        "hexes_moved": piece.hexes_moved,
        "carried": piece.carried,
        "storms": _hex_name(game, piece.storms),
    }
    return {key: value for key, value in facts.items() if value}


def _describe_plot(game: Battle, plot: Plot) -> dict[str, Any]:
    gun, observers = plot.gun, plot.observers
    return {
        "side": game.scenario.side_ids[plot.side],
        "gun": gun.word if gun.piece != NOBODY else [gun.word, gun.name, gun.attack, gun.weapon, gun.rule],
        "hex": game.grid.names[plot.hex],
        "bridge": _piece_id(game, plot.bridge),
        "due": plot.due,
        "observers": None
        if observers is None
        else {game.pieces[index].id: game.grid.names[hex_] for index, hex_ in observers.items()},
    }


def arrange(game: Battle, position: dict[str, Any]) -> None:
    sides = game.scenario.side_ids
    if "added" in position:
        game.enlist([(id_, sides.index(side), type_) for id_, side, type_ in position["added"]])
    hexes, index = game.grid.by_name, game.scenario.piece_index
    game.removed = [index[id_] for id_ in position.get("removed", [])]
    game.pontoons = {}
    for piece in game.pieces:
        piece.cargo = NOBODY
    for piece in game.pieces:
        _arrange_piece(game, piece, position["pieces"][piece.id])
    game.afloat = {hexes[name]: index[id_] for name, id_ in position.get("afloat", {}).items()}
    if any(piece.status == AT_SEA and piece.sea_hex not in game.afloat for piece in game.pieces):
        raise ValueError("a unit at sea is in no sea hex")
    game.minefields = [hexes[name] for name in position.get("minefields", [])]
    game.blocks = [hexes[name] for name in position.get("blocks", [])]
    game.blown = [hexes[name] for name in position.get("blown", [])]
    game.wrecks = {
        hexes[name]: whole(wrecks, "wrecks", 1000) for name, wrecks in position.get("wrecks", {}).items()
    }
    smoke = position.get("smoke", {})
    game.smoke = {
        hexes[name]: (sides.index(laid[0]), whole(laid[1], "a screen's turn")) for name, laid in smoke.items()
    }
    game.plots = [_plot(game, facts) for facts in position.get("plots", [])]
    control = position["control"]
    if len(control) != game.grid.size:
        raise ValueError("the map is of another size")
    game.owner = {hex_: "12".index(mark) for hex_, mark in enumerate(control) if mark != "0"}
    game.lost = by_side(position, "units_lost")
    game.segments = count(position, "segments")


def _hex(game: Battle, facts: dict[str, Any], key: str) -> int:
    return game.grid.by_name[facts[key]] if facts.get(key) else NO_HEX


def _piece(game: Battle, facts: dict[str, Any], key: str) -> int:
    return game.scenario.piece_index[facts[key]] if facts.get(key) else NOBODY


def _arrange_piece(game: Battle, piece: Piece, facts: dict[str, Any]) -> None:
    piece.status = STATUSES.index(facts.get("status", STATUSES[0]))
    piece.hex = _hex(game, facts, "hex")
    piece.side = 1 - piece.counter.side if facts.get("captured") else piece.counter.side
    if piece.status == ON_MAP:
        if piece.kind.sort == UNIT:
            game.stacks[piece.hex] = [*game.stacks.get(piece.hex, []), piece.index]
        elif piece.kind.sort == FORT:
            game.forts[piece.hex] = piece.index
        elif piece.kind.sort == PONTOON:
            game.pontoons[piece.hex] = piece.index
    piece.carrier = _piece(game, facts, "aboard")
    if piece.aboard:
        game.pieces[piece.carrier].cargo = piece.index
    piece.inside = flag(facts, "inside")
    game.mark(piece, [game.scenario.piece_index[id_] for id_ in facts.get("witnesses", [])])
    piece.braved = flag(facts, "braved")
    piece.sea_turn = count(facts, "sea_turn")
    piece.sea_hex = _hex(game, facts, "sea_hex")
    piece.face_up = flag(facts, "face_up")
    piece.equipment = _piece(game, facts, "equipment")
    piece.task = str(facts.get("task", ""))
    piece.site = _hex(game, facts, "site")
    piece.progress = count(facts, "progress")
    piece.failures = count(facts, "failures")
    piece.has_built = flag(facts, "has_built")
    piece.load = word(facts.get("load", ""), "load", ["", *piece.kind.loads])
    piece.bursts = count(facts, "bursts")
    piece.dispersed = flag(facts, "dispersed")
    piece.fired = flag(facts, "fired")
    piece.fired_flak = flag(facts, "fired_flak")
    piece.withheld = flag(facts, "withheld")
    piece.moved = flag(facts, "moved")
    piece.hexes_moved = count(facts, "hexes_moved")
    piece.carried = flag(facts, "carried")
    piece.storms = _hex(game, facts, "storms")


def _plot(game: Battle, facts: dict[str, Any]) -> Plot:
    index, named, seen_by = game.scenario.piece_index, facts["gun"], facts["observers"]
    if isinstance(named, str):
        gun = game.pieces[index[named]].counter.gun
    else:
        gun = Gun(NOBODY, str(named[0]), str(named[1]), whole(named[2], "gun"), str(named[3]), str(named[4]))
    observers = None if seen_by is None else {index[id_]: game.grid.by_name[h] for id_, h in seen_by.items()}
    side = game.scenario.side_ids.index(facts["side"])
    return Plot(
        side, gun, _hex(game, facts, "hex"), _piece(game, facts, "bridge"), count(facts, "due"), observers
    )
