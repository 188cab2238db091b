"""PL 12.4 to 12.7: dispersal, destruction and wrecks, with what they do to passengers and garrisons."""

from typing import Final

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import NOBODY
from hexside.systems.panzer_leader.rules import spotting, stacking
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.charts import DESTROYED, DOUBLY_DISPERSED, NO_EFFECT
from hexside.systems.panzer_leader.rules.pieces import AT_SEA, ELIMINATED, ON_MAP, Piece
from hexside.systems.panzer_leader.rules.units import FORT, PONTOON, RIDERS, UNIT

MOST_WRECKS: Final = 3


def with_load(game: Battle, piece: Piece) -> list[Piece]:
    """The piece and all that shares its results. At sea a passenger is shown for its carrier (PL 18.3)."""
    if piece.kind.sort == FORT:
        return [piece, *[unit for unit in game.at(piece.hex) if unit.inside]]
    if piece.cargo != NOBODY:
        return [piece, game.pieces[piece.cargo]]
    return [piece, game.pieces[piece.carrier]] if piece.aboard and piece.status == AT_SEA else [piece]


def suffer(game: Battle, piece: Piece, result: str) -> None:
    if result == NO_EFFECT or piece.status not in (ON_MAP, AT_SEA):
        return
    fatal = result == DESTROYED or (result == DOUBLY_DISPERSED and piece.dispersed)
    if piece.kind.sort == PONTOON:
        if fatal:
            drop_bridge(game, piece.hex, "PL 16.7")
    elif fatal:
        destroy(game, piece, "is destroyed", "PL 12.4", True)
    elif piece.kind.sort == FORT:
        piece.dispersed = True
        for unit in game.garrison(piece.hex):
            suffer(game, unit, result)
    else:
        disperse(game, piece, "is dispersed", "PL 12.4")


def _tell(
    game: Battle, pieces: list[Piece], hex_: int, what: str, state: str, rule: str, wrecks: int
) -> None:
    first = pieces[0]
    others = ", ".join([piece.name for piece in pieces[1:]])
    left = "" if not wrecks else ", leaving a wreck" if wrecks == 1 else ", leaving two wrecks"
    text = f"{game.named(first)}{f', with {others},' if others else ''} {what}{left}."
    data: dict[str, object] = {"pieces": [p.id for p in pieces], "states": {p.id: state for p in pieces}}
    if hex_ != NO_HEX:
        data["hex"] = game.place_name(hex_)
    if wrecks:
        data["wrecks"] = wrecks
    if wrecks > 1:
        data["cites"] = [first.kind.refitted]
    game.tell("loss", first.side, text, rule, data)


def _place(piece: Piece) -> int:
    return piece.sea_hex if piece.status == AT_SEA else piece.hex


def disperse(game: Battle, piece: Piece, what: str, rule: str) -> None:
    if piece.dispersed:
        return
    shaken = with_load(game, piece)
    _tell(game, shaken, _place(piece), what, "dispersed", rule, 0)
    for unit in shaken:
        _shake(game, unit)
    carrier = game.pieces[piece.carrier] if piece.aboard else piece
    if carrier.kind.carries == RIDERS and carrier.cargo != NOBODY and carrier.status == ON_MAP:
        _spill(game, carrier, game.pieces[carrier.cargo])


def _shake(game: Battle, unit: Piece) -> None:
    unit.dispersed = True
    spotting.review_witness(game, unit)
    game.cancel_orders(unit)
    if game.plots:
        game.plots = [plot.without(unit.index) for plot in game.plots]  # PL 11.5


def _spill(game: Battle, vehicle: Piece, rider: Piece) -> None:
    """PL 7.9 and 22.10."""
    if stacking.has_room_beside(game, rider, vehicle):
        rider.carrier = vehicle.cargo = NOBODY
        rider.carried = rider.side == game.acting
        text = f"{game.named(rider)} drops off {vehicle.name}."
        game.tell("unload", rider.side, text, "PL 7.9", {"pieces": [vehicle.id, rider.id]})
    elif game.blitz:
        destroy(game, rider, "has no room to get off, and is eliminated", "PL 22.10", False)
    elif not vehicle.dispersed:
        _tell(game, [vehicle], vehicle.hex, "is dispersed with its riders", "dispersed", "PL 7.9", 0)
        _shake(game, vehicle)


def destroy(game: Battle, piece: Piece, what: str, rule: str, may_wreck: bool) -> None:
    lost, hex_ = with_load(game, piece), _place(piece)
    wrecks = 0
    if may_wreck and piece.status == ON_MAP and piece.kind.armoured and not piece.inside:
        wrecks = min(piece.kind.size, MOST_WRECKS - game.wrecks.get(hex_, 0))
        game.wrecks[hex_] = game.wrecks.get(hex_, 0) + wrecks
    _tell(game, lost, hex_, what, "eliminated", rule, wrecks)
    if piece.kind.sort == FORT:
        del game.forts[hex_]
        game.lost[piece.side] += len(lost) > 1 and not game.blitz  # PL 21.0c, 22.24
    elif piece.status == AT_SEA:
        game.afloat.pop(hex_, NOBODY)
    for unit in lost:
        game.lost[unit.side] += unit.kind.sort != FORT and game.counts(unit)
    remove(game, lost, ELIMINATED)


def remove(game: Battle, pieces: list[Piece], status: int) -> None:
    """Take pieces of one side out of play."""
    for piece in pieces:
        if piece.aboard:
            game.pieces[piece.carrier].cargo = NOBODY
            piece.carrier = NOBODY
    for piece in pieces:
        if piece.kind.sort == UNIT:
            game.put(piece, NO_HEX)
        piece.hex = piece.sea_hex = NO_HEX
        piece.status = status
        piece.sea_turn = 0
        piece.face_up = False
        piece.turn_face_up()
        piece.drop_task()
        spotting.review_witness(game, piece)
    if game.plots:
        gone = [piece.index for piece in pieces]
        game.plots = [plot for plot in game.plots if plot.gun.piece not in gone]


def drop_bridge(game: Battle, hex_: int, rule: str) -> None:
    """PL 16.3 and 16.7."""
    where = game.place_name(hex_)
    game.blown = [*game.blown, hex_]
    if hex_ in game.pontoons:
        remove(game, [game.pieces[game.pontoons.pop(hex_)]], ELIMINATED)
    game.tell("bridge", NOBODY, f"The bridge in {where} is down.", rule, {"hex": where})
    for unit in game.at(hex_):
        if unit.kind.vehicle and unit.status == ON_MAP:
            destroy(game, unit, "goes down with the bridge", "PL 16.7", False)
