"""The forces and the position of a rules case."""

from typing import Any

from pydantic import Field

from hexside.board.grid import NO_HEX
from hexside.engine.decisions import NOBODY
from hexside.engine.errors import BadInput, unknown
from hexside.files.cases import CaseFile
from hexside.files.documents import Document, Table
from hexside.files.maps import Hexes, hex_set, one_hex
from hexside.files.scenarios import MOST_COUNTERS, Id, side_index
from hexside.systems.panzer_grenadier.rules import hiding
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.deployment import DrawLeaders, StakeClaims
from hexside.systems.panzer_grenadier.rules.pieces import STATES, Piece, waiting_stack
from hexside.systems.panzer_grenadier.rules.stacking import overfills
from hexside.systems.panzer_grenadier.rules.transport import no_seat
from hexside.systems.panzer_grenadier.schema.tables import SideSettings
from hexside.systems.panzer_grenadier.schema.units import LeaderText, MoraleText

_PLAIN_LEADER = "8-0-0"
_RANKS = ("cpl", "sgt", "lt", "capt", "maj", "ltc", "col", "kom")


class CaseSide(SideSettings):
    """The pieces of a side that wait off the map arrive as one group."""

    arrives: int = Field(default=1, ge=1, le=200)
    entry: Hexes = []
    roll: int = Field(default=1, ge=1, le=6)
    easier_every: int = Field(default=0, ge=0, le=200)


class CasePiece(Table):
    side: str
    type: str = ""  # by default, its id up to the last hyphen
    hex: str = ""
    waiting: int = Field(default=0, ge=0, le=999)
    aboard: str = ""
    values: LeaderText | None = None
    morale: MoraleText | None = None
    efficient: bool | None = None
    reduced: bool = False
    lost: int = Field(default=0, ge=0, le=2)
    state: str = STATES[0]
    tank_leader: bool = False
    dug_in: bool = False
    spotted: bool = False
    hidden: bool = False
    acted: bool = False
    bank: str = ""


class CaseMinefield(Table):
    side: str = ""  # that laid it, if it is still face down
    strength: int = Field(ge=0, le=3)


class CaseMarkers(Table):
    smoke: Hexes = []
    wrecks: Hexes = []
    entrenchments: Hexes = []
    minefields: dict[str, CaseMinefield] = {}


class GrenadierCase(CaseFile):
    night: bool = False
    visibility: int = 99
    night_visibility: int = 1
    crossing: int = 7
    markers: CaseMarkers = CaseMarkers()
    sides: dict[Id, CaseSide] = {}
    pieces: dict[Id, CasePiece] = Field(default={}, max_length=MOST_COUNTERS)


def scenario_of(case: GrenadierCase, source: str) -> Document:
    named = [*case.sides, *(piece.side for piece in case.pieces.values())]
    ids = list(dict.fromkeys(named))
    if len(ids) > 2:
        raise BadInput(f"{source}: names {len(ids)} sides ({', '.join(ids)}); a game has two")
    ids = sorted(
        [*ids, *(id_ for id_ in ("german", "soviet") if id_ not in ids)][:2], key=lambda id_: id_ != "german"
    )
    shared = {"system", "turns", "map", "units", "charts", "objectives", "verdicts"}
    return case.model_dump(include=shared | {"visibility", "night_visibility", "crossing"}) | {
        "id": "case",
        "title": case.title or "A rules case",
        "night": [[1, case.turns]] if case.night else [],
        "sides": [_side(case, id_, source) for id_ in ids],
    }


def _side(case: GrenadierCase, id_: str, source: str) -> Document:
    side = case.sides.get(id_, CaseSide())
    if side.entrenchments or side.minefields:
        raise BadInput(f"{source}: sides.{id_}: a case gives entrenchments and minefields under [markers]")
    arrival = {"arrives", "entry", "roll", "easier_every"}
    standing: list[Document] = []
    waiting: list[Document] = []
    for name, piece in case.pieces.items():
        if piece.side == id_:
            entry: dict[str, Any] = piece.model_dump(include={"values", "morale", "efficient", "reduced"})
            entry |= {"id": name, "type": piece.type or name.rpartition("-")[0] or name}
            if entry["type"].lower().removeprefix("cav-") in _RANKS:
                entry["values"] = piece.values or _PLAIN_LEADER
            carrier = case.pieces.get(piece.aboard, piece)
            (waiting if carrier.waiting else standing).append(entry)
    if waiting and not side.entry:
        raise BadInput(f"{source}: sides.{id_}.entry: is missing, and some of the side's pieces are waiting")
    # Those on the map need no zone, so they count as a group that has come already.
    groups = [{"pieces": standing, "arrives": 1, "entry": "west edge"}] if standing else []
    groups += (
        [side.model_dump(include=arrival) | {"name": "the column", "pieces": waiting}] if waiting else []
    )
    return side.model_dump(exclude=arrival) | {"id": id_, "groups": groups}


def lay_out(game: Battle, case: GrenadierCase, source: str) -> None:
    DrawLeaders().perform(game)
    for sortie in game.force(0).support.sorties + game.force(1).support.sorties:
        if len(sortie.pool) > 1:
            raise BadInput(f"{source}: sides: a case names the type of each aircraft")
        game.aircraft[sortie.id] = 0
    carriers_first = sorted(game.pieces, key=lambda piece: bool(case.pieces[piece.id].aboard))
    for piece in carriers_first:
        _lay(game, piece, case, f"{source}: pieces.{piece.id}")
    for number, group in enumerate(game.situation.groups):
        standing = any(p.counter.group == number and p.hex >= NO_HEX for p in game.pieces)
        if standing or (group.turn <= case.turn and group.roll == 1 and not case.sequence):
            game.arrived.append(number)
    _lay_markers(game, case, f"{source}: markers")
    StakeClaims().perform(game)


def _lay_markers(game: Battle, case: GrenadierCase, where: str) -> None:
    def hexes(key: str) -> list[int]:
        return hex_set(game.grid, game.scenario.map.places, getattr(case.markers, key), f"{where}.{key}")

    game.smoke = dict.fromkeys(hexes("smoke"), case.turn)
    game.wrecks = sorted(hexes("wrecks"))
    for hex_ in hexes(
        "entrenchments"
    ):  # in an assault hex, the side of the piece listed first was there first
        present = [
            case.pieces[id_].side for id_ in case.pieces if case.pieces[id_].hex == game.grid.names[hex_]
        ]
        game.entrenchments[hex_] = game.scenario.side_ids.index(present[0]) if present else 0
    for name, field in case.markers.minefields.items():
        hex_ = one_hex(game.grid, name, f"{where}.minefields")
        game.minefields[hex_] = field.strength
        if field.side or not field.strength:
            game.face_down[hex_] = side_index(
                game.scenario.sides, field.side, f"{where}.minefields.{name}.side"
            )


def _lay(game: Battle, piece: Piece, case: GrenadierCase, where: str) -> None:
    entry = case.pieces[piece.id]
    if entry.state not in STATES:
        raise BadInput(f"{where}.state: {unknown('state', entry.state, STATES)}")
    if entry.lost > piece.steps:
        raise BadInput(f"{where}.lost: is more than the piece's steps")
    if entry.tank_leader and not piece.kind.afv:
        raise BadInput(f"{where}.tank_leader: {piece.name} is not an armoured fighting vehicle (6.8)")
    piece.steps -= entry.lost
    game.lost[piece.side] += entry.lost * piece.kind.loss_weight
    if not piece.steps:
        return
    if [bool(entry.hex), bool(entry.waiting), bool(entry.aboard)].count(True) != 1:
        raise BadInput(f"{where}: needs one of `hex`, `aboard` and `waiting`")
    if entry.aboard:
        index = game.scenario.piece_index.get(entry.aboard, NOBODY)
        if index == NOBODY or game.pieces[index].hex == NO_HEX:
            raise BadInput(
                f"{where}.aboard: {unknown('transport in play', entry.aboard, game.scenario.piece_ids)}"
            )
        place, refusal = game.pieces[index].hex, no_seat(game, game.pieces[index], piece)
        piece.carrier = index
    else:
        place = (
            one_hex(game.grid, entry.hex, where)
            if entry.hex
            else waiting_stack(piece.counter.group, entry.waiting)
        )
        refusal = overfills(game, piece, place)
    if refusal is not None:
        raise BadInput(f"{where}: {refusal.error(piece.name)}")
    game.put(piece, place)
    piece.state = STATES.index(entry.state)
    piece.tank_leader = piece.kind.afv and (piece.tank_leader or entry.tank_leader)
    piece.dug_in, piece.spotted, piece.acted = entry.dug_in, entry.spotted, entry.acted
    if entry.hidden:
        if place < 0 or piece.state:
            raise BadInput(f"{where}.hidden: is for a piece on the map, in good order")
        waiting = [p.counter.group for p in game.pieces if p.side != piece.side and case.pieces[p.id].waiting]
        if any(place in game.situation.groups[group].hexes for group in waiting):
            raise BadInput(f"{where}.hidden: cannot be in a hex by which the enemy enters")
        hiding.hide(game, piece)
    if entry.bank:
        piece.bank = one_hex(game.grid, entry.bank, f"{where}.bank")
        if (
            place < 0
            or not game.scenario.map.river_size[place]
            or piece.bank not in game.grid.neighbours[place]
        ):
            raise BadInput(
                f"{where}.bank: is for a piece in a river hex, and names the hex that it came from"
            )
