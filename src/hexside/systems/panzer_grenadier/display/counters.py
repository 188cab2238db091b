"""A piece as its counter and its card show it."""

from typing import Literal

from hexside.board.grid import NO_HEX
from hexside.engine.views import Face, PieceView, Value
from hexside.systems.panzer_grenadier.rules import anti_tank, command, movement
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.entrenchments import entrenched
from hexside.systems.panzer_grenadier.rules.ground import points
from hexside.systems.panzer_grenadier.rules.pieces import (
    FIRING,
    MOVING,
    SECOND_SHOT,
    STATES,
    Piece,
    stack_number,
)
from hexside.systems.panzer_grenadier.rules.units import MOBILITIES, Fire, FireValues, PieceType


def piece_view(game: Battle, piece: Piece) -> PieceView:
    return {
        "id": piece.id,
        "side": game.scenario.side_ids[piece.side],
        "name": piece.name,
        "where": _where(piece),
        "hex": game.grid.names[piece.hex] if piece.hex >= 0 else None,
        "carrier": game.pieces[piece.carrier].id if piece.aboard else None,
        "steps": piece.steps,
        "state": STATES[piece.state],
        "leader": piece.kind.leader,
        "opportunity_fire": piece.steps > 0 and bool(piece.values.direct or piece.values.anti_tank),
        "face": _face(game, piece),
        "details": _details(game, piece),
    }


def _where(
    piece: Piece,
) -> Literal["map", "undeployed", "waiting", "hidden", "eliminated", "exited", "merged"]:
    if piece.hex != NO_HEX:
        return "map" if piece.hex >= 0 else "waiting"
    if piece.hidden or piece.merged:
        return "hidden" if piece.hidden else "merged"
    return "exited" if piece.exited else "undeployed" if piece.steps else "eliminated"


def _shown(piece: Piece) -> FireValues:
    return piece.kind.values[max(1, piece.steps)]


def _text(fire: Fire) -> str:
    return f"{fire.strength}-{fire.range}"


def _face(game: Battle, piece: Piece) -> Face:
    acting = piece.role in (MOVING, FIRING, SECOND_SHOT)
    marks = {
        "acted": piece.acted and not acting,
        "moving": piece.role == MOVING,
        "firing": acting and piece.role != MOVING,
        STATES[piece.state]: piece.state > 0,
        "dug-in": piece.dug_in,
        "digging": piece.dug_on > 0,
        "loaded": bool(game.riders(piece)),
        "aboard": piece.aboard,
        "spotted": piece.spotted,
        "hidden": piece.hidden,
        "tank-leader": piece.tank_leader and game.may_hide_tank_leader(piece),
        "opportunity": not piece.kind.leader and piece.direct_shots + piece.anti_tank_shots > 0,
        "crossing": piece.bank != NO_HEX,
    }
    return {
        "colour": game.scenario.sides[piece.side].colour,
        "symbol": piece.kind.symbol,
        "name": piece.kind.name,
        "tag": piece.id.rpartition("-")[2][:2],
        "values": _values(piece),
        "reduced": 0 < piece.steps < piece.kind.steps,
        "marks": [mark for mark, shown in marks.items() if shown],
    }


def _values(piece: Piece) -> list[Value]:
    if piece.kind.leader:
        leader = piece.leader
        return [
            {"text": str(leader.morale), "corner": "top-right", "style": "ring"},
            {"text": str(leader.fire_bonus), "corner": "bottom-left", "style": "dark"},
            {"text": str(leader.morale_bonus), "corner": "bottom-right", "style": "dark"},
        ]
    return unit_values(piece.kind, _shown(piece))


def unit_values(kind: PieceType, fire: FireValues) -> list[Value]:
    values: list[Value] = [{"text": str(kind.movement), "corner": "top-right", "style": "dark"}]
    if kind.afv:
        values.append({"text": str(kind.armour), "corner": "top-left", "style": "shield"})
    if fire.direct:
        values.append({"text": _text(fire.direct), "corner": "bottom-left", "style": "dark"})
    if fire.bombard:
        values.append(
            {
                "text": _text(fire.bombard),
                "corner": "middle-left" if fire.direct else "bottom-left",
                "style": "light",
            }
        )
    if fire.anti_tank:
        values.append({"text": _text(fire.anti_tank), "corner": "bottom-right", "style": "boxed"})
    return values


def _movement(game: Battle, piece: Piece) -> str:
    by_road, across = (points(movement.allowance(game, piece, None, road)) for road in (True, False))
    printed = "" if by_road == str(piece.kind.movement) else f" (printed {piece.kind.movement})"
    dark = "" if across == by_road else f"; {across} off the road at night"
    return f"Movement {by_road}{printed}, {MOBILITIES[piece.kind.mobility]}{dark}"


def _details(game: Battle, piece: Piece) -> list[str]:
    kind, fire = piece.kind, _shown(piece)
    fires = (("Direct fire", fire.direct), ("Bombardment", fire.bombard), ("Anti-tank", fire.anti_tank))
    lines = [f"{name} {value.strength}, range {value.range}" for name, value in fires if value]
    if kind.leader:
        lines.append(f"Fire bonus {piece.leader.fire_bonus}, morale bonus {piece.leader.morale_bonus}")
    if kind.vehicle:
        lines.append(f"Armour {kind.armour}{', open-top' if kind.open_top else ''}")
    lines += [
        _movement(game, piece),
        f"Morale {piece.morale}, {STATES[piece.state]}",
    ]
    unready = command.unready(game, piece) if game.turn and piece.hex != NO_HEX else None
    riders = ", ".join(rider.name for rider in game.riders(piece))
    facts = {
        "Efficient: two anti-tank shots": anti_tank.efficient(piece) and fire.anti_tank is not None,
        "May open a segment by activating any one leader": kind.headquarters,
        "Has a tank leader": piece.tank_leader,
        f"Carries {riders}": bool(riders),
        f"Aboard {game.pieces[piece.carrier].name}": piece.aboard,
        f"Waits off the map in stack {stack_number(piece.hex)}": piece.hex < NO_HEX,
        "Hidden, until it moves, fires or is spotted": piece.hidden,
        "Entrenched": entrenched(game, piece),
        "Dug in": piece.dug_in,
        "Digging in": piece.dug_on > 0,
        "Spotted: it has fired from cover": piece.spotted,
        f"{unready.reason.capitalize() if unready else ''}": unready is not None,
    }
    return lines + [line for line, holds in facts.items() if holds]
