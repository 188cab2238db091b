"""The forces and the position of a rules case."""

from typing import Literal

from pydantic import Field

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import NOBODY
from hexside.engine.errors import BadInput, unknown
from hexside.files.cases import CaseFile
from hexside.files.documents import Document, Table
from hexside.files.maps import WHOLE_MAP, Hexes, hex_set, one_hex
from hexside.files.scenarios import (
    MOST_COUNTERS,
    Id,
    Turn,
    side_index,
)
from hexside.systems.panzer_leader.rules import deployment, landing, plotting, stacking, transport
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.moving import shelter
from hexside.systems.panzer_leader.rules.pieces import ON_MAP, Piece, Plot
from hexside.systems.panzer_leader.rules.units import AIRCRAFT, FORT, PONTOON, UNIT
from hexside.systems.panzer_leader.schema.tables import Quality, SideSettings


class CaseSide(SideSettings):
    """The units of a side that wait off the map arrive as one group."""

    arrives: Turn | None = None
    entry: Hexes = []


class CaseCompany(Table):
    name: str = ""
    quality: Quality
    colour: str = ""


class CasePiece(Table):
    side: str
    type: str = ""  # by default, its id up to the last hyphen
    nation: str = ""
    hex: str = ""
    aboard: str = ""
    waiting: bool = False
    sea: str = ""  # it appeared there last turn, or is planned to on `appears`
    appears: Turn | None = None
    inside: bool = False
    dispersed: bool = False
    fired: bool = False
    spotted_by: list[str] = []
    company: str = ""
    equipment: str = ""
    plotted: str = ""  # the hex that it is to fire at in this turn
    observers: list[str] | None = None  # of that fire; by default, all who qualify now
    defence: int | None = None  # of a fortification
    bears: Literal["tank", "truck"] = "tank"  # of a temporary bridge
    aircraft: bool = False
    load: Literal["bombs", "rockets"] | None = None


class CaseSmoke(Table):
    side: str
    turn: int = Field(ge=0, le=200)


class CaseMarkers(Table):
    minefields: Hexes = []
    blocks: Hexes = []
    wrecks: dict[str, Literal[1, 2, 3]] = {}
    smoke: dict[str, CaseSmoke] = {}


class LeaderCase(CaseFile):
    moves_first: str = ""
    markers: CaseMarkers = CaseMarkers()
    sides: dict[Id, CaseSide] = {}
    companies: dict[Id, CaseCompany] = {}
    pieces: dict[Id, CasePiece] = Field(default={}, max_length=MOST_COUNTERS)


def _type(name: str, piece: CasePiece) -> str:
    stem = (piece.type or name.rpartition("-")[0] or name).lower()
    return FORT if stem == "fort" else stem


def scenario_of(case: LeaderCase, source: str) -> Document:
    ids = list(dict.fromkeys([*case.sides, *(piece.side for piece in case.pieces.values())]))
    if len(ids) > 2:
        raise BadInput(f"{source}: names {len(ids)} sides ({', '.join(ids)}); a game has two")
    usual = ("german", "soviet" if case.system == "panzerblitz" else "french")
    ids = sorted([*ids, *(id_ for id_ in usual if id_ not in ids)][:2], key=lambda id_: id_ != "german")
    invaders = {piece.side for piece in case.pieces.values() if piece.sea}
    shared = {"system", "turns", "map", "units", "charts", "objectives", "verdicts", "moves_first"}
    return case.model_dump(include=shared) | {
        "id": "case",
        "title": case.title or "A rules case",
        "sets_up_first": ids[0] if ids[1] in invaders else ids[1],
        "bridges": [
            {"id": name, "hex": piece.hex, "side": piece.side, "kind": piece.bears}
            for name, piece in case.pieces.items()
            if _type(name, piece) == PONTOON
        ],
        "sides": [_side(case, id_, source) for id_ in ids],
    }


def _side(case: LeaderCase, id_: str, source: str) -> Document:
    side = case.sides.get(id_, CaseSide())
    groups: dict[str, Document] = {}
    flights = []
    for name, piece in case.pieces.items():
        type_, carrier = _type(name, piece), case.pieces.get(piece.aboard, piece)
        if piece.side != id_ or type_ == PONTOON:
            continue
        if piece.aircraft:
            flights.append({"id": name, "type": type_, "arrives": piece.appears or 1, "load": piece.load})
            continue
        entry = {"id": name, "type": type_, "nation": piece.nation, "defence": piece.defence}
        if carrier.sea:
            place: Document = {"sea": carrier.sea, "arrives": 1, "until": case.turns}
        elif carrier.waiting and not side.entry:
            raise BadInput(
                f"{source}: sides.{id_}.entry: is missing, and some of the side's units are waiting"
            )
        elif carrier.waiting:
            place = {"entry": side.entry, "arrives": side.arrives or case.turn}
        else:
            place = {"zone": WHOLE_MAP}
        entry |= {} if "zone" in place else {"aboard": piece.aboard}
        group = groups.setdefault(str(place), place | {"pieces": [], "companies": []})
        if not piece.company:
            group["pieces"].append(entry)
        elif piece.company in case.companies:
            company = case.companies[piece.company].model_dump()
            group["companies"].append(company | {"id": piece.company, "pieces": [entry]})
        else:
            raise BadInput(f"{source}: pieces.{name}: {unknown('company', piece.company, case.companies)}")
    settings = side.model_dump(exclude={"arrives", "entry"})
    return settings | {"id": id_, "groups": list(groups.values()), "aircraft": flights}


def lay_out(game: Battle, case: LeaderCase, source: str) -> None:
    game.every_phase = True
    game.turn = case.turn
    _lay_markers(game, case, f"{source}: markers")
    for side in (0, 1):
        game.owner |= dict.fromkeys(game.force(side).holds, side)
    for piece in sorted(game.pieces, key=lambda p: (p.kind.sort == UNIT, bool(case.pieces[p.id].aboard))):
        _lay(game, piece, case, f"{source}: pieces.{piece.id}")
    for piece in game.pieces:
        if piece.sea_hex != NO_HEX and piece.cargo == NOBODY and piece.sea_turn < case.turn:
            if piece.sea_hex in game.afloat:
                raise BadInput(f"{source}: pieces.{piece.id}: {landing.TAKEN.error(piece.name)}")
            landing.put_to_sea(game, piece)
        _relate(game, piece, case.pieces[piece.id], f"{source}: pieces.{piece.id}")


def _lay_markers(game: Battle, case: LeaderCase, where: str) -> None:
    grid, markers, places = game.grid, case.markers, game.scenario.map.places
    game.minefields = hex_set(grid, places, markers.minefields, f"{where}.minefields")
    game.blocks = hex_set(grid, places, markers.blocks, f"{where}.blocks")
    game.wrecks = {one_hex(grid, name, f"{where}.wrecks"): count for name, count in markers.wrecks.items()}
    for name, smoke in markers.smoke.items():
        side = side_index(game.scenario.sides, smoke.side, f"{where}.smoke.{name}.side")
        game.smoke[one_hex(grid, name, f"{where}.smoke")] = (side, smoke.turn)


def _piece(game: Battle, id_: str, where: str) -> Piece:
    if id_ not in game.scenario.piece_index:
        raise BadInput(f"{where}: {unknown('piece', id_, game.scenario.piece_ids)}")
    return game.pieces[game.scenario.piece_index[id_]]


def _lay(game: Battle, piece: Piece, case: LeaderCase, where: str) -> None:
    entry = case.pieces[piece.id]
    if [bool(entry.hex), bool(entry.aboard), entry.waiting, bool(entry.sea)].count(True) != 1:
        raise BadInput(f"{where}: needs one of `hex`, `aboard`, `waiting` and `sea`")
    piece.dispersed, piece.fired = entry.dispersed, entry.fired
    piece.face_up = entry.dispersed and bool(entry.sea)
    refusal = None
    if entry.aboard:
        carrier = _piece(game, entry.aboard, f"{where}.aboard")
        refusal = transport.seat_refusal(game, carrier, piece)
        if refusal is not None:
            raise BadInput(f"{where}: {refusal.error(carrier.name)}")
        if carrier.status == ON_MAP:
            game.put(piece, carrier.hex)
        transport.seat(carrier, piece)
        piece.dispersed = piece.dispersed or carrier.dispersed
        piece.sea_hex, piece.sea_turn, piece.face_up = carrier.sea_hex, carrier.sea_turn, carrier.face_up
    elif entry.sea:
        landing.book(game, piece, one_hex(game.grid, entry.sea, where), entry.appears or case.turn - 1)
    elif entry.hex and piece.kind.sort == AIRCRAFT:
        piece.status, piece.hex = ON_MAP, one_hex(game.grid, entry.hex, where)
    elif entry.hex:
        hex_ = one_hex(game.grid, entry.hex, where)
        if entry.inside and hex_ not in game.forts:
            raise BadInput(f"{where}.inside: there is no fortification in {entry.hex}")
        room = stacking.has_room_inside if entry.inside else stacking.has_room
        if piece.kind.sort == UNIT and not room(game, piece, hex_):
            raise BadInput(f"{where}: {stacking.FULL.error(piece.name)}")
        deployment.place(game, piece, hex_)
        if entry.inside:
            shelter(game, piece, True)


def _relate(game: Battle, piece: Piece, entry: CasePiece, where: str) -> None:
    """What names other pieces, once all are laid."""
    game.mark(piece, [_piece(game, id_, f"{where}.spotted_by").index for id_ in entry.spotted_by])
    if entry.equipment:
        carrier = _piece(game, entry.equipment, f"{where}.equipment")
        piece.equipment, carrier.equipment = carrier.index, piece.index
    if entry.plotted:
        if game.blitz or not piece.kind.indirect or piece.status != ON_MAP:
            raise BadInput(f"{where}.plotted: {plotting.NOT_INDIRECT.error(piece.name)}")
        hex_ = one_hex(game.grid, entry.plotted, f"{where}.plotted")
        watching = [p for p in plotting.lookouts(game, piece.side) if plotting.observes(game, p, hex_)]
        if entry.observers is not None:
            watching = [_piece(game, id_, f"{where}.observers") for id_ in entry.observers]
        observers = {lookout.index: lookout.hex for lookout in watching}
        game.plots = [*game.plots, Plot(piece.side, piece.counter.gun, hex_, NOBODY, game.turn, observers)]
