"""A piece as its counter and its card show it."""

from hexside.engine.decisions import NOBODY
from hexside.engine.views import Face, PieceView, Value, Where
from hexside.systems.panzer_leader.rules import aircraft, engineers
from hexside.systems.panzer_leader.rules.battle import Battle
from hexside.systems.panzer_leader.rules.pieces import (
    AT_SEA,
    CLEARING,
    ELIMINATED,
    EXITED,
    LAID,
    ON_MAP,
    Piece,
)
from hexside.systems.panzer_leader.rules.units import (
    AIRCRAFT,
    FORT,
    MOBILITIES,
    PONTOON,
    RIDERS,
    UNIT,
    UnitType,
)


def piece_view(game: Battle, piece: Piece) -> PieceView:
    where = _where(game, piece)
    hex_ = piece.sea_hex if piece.status == AT_SEA else piece.hex
    return {
        "id": piece.id,
        "side": game.scenario.side_ids[piece.side],
        "name": piece.name,
        "where": where,
        "hex": game.place_name(hex_) if where in ("map", "marker") else None,
        "carrier": game.pieces[piece.carrier].id if piece.aboard else None,
        "steps": int(piece.status != ELIMINATED),
        "state": "dispersed" if piece.dispersed else "good order",
        "leader": False,
        "opportunity_fire": bool(game.hooks.entered and piece.kind.attack) and piece.status != ELIMINATED,
        "face": _face(game, piece),
        "details": _printed(game, piece) + _state(game, piece),
    }


def _where(game: Battle, piece: Piece) -> Where:
    if piece.status in (ON_MAP, AT_SEA, LAID):
        return "map" if piece.kind.sort in (UNIT, AIRCRAFT) else "marker"
    if piece.status in (ELIMINATED, EXITED):
        return "eliminated" if piece.status == ELIMINATED else "exited"
    return "waiting" if game.group(piece).turn else "undeployed"


def _face(game: Battle, piece: Piece) -> Face:
    moving = game.march is not None and game.march.piece == piece.index
    marks = {
        "acted": piece.moved or piece.carried,
        "moving": moving,
        "fired": piece.fired,
        "dispersed": piece.dispersed,
        "loaded": piece.cargo != NOBODY,
        "aboard": piece.aboard,
        "inside": piece.inside,
        "spotted": bool(piece.witnesses),
        "working": bool(piece.task),
        "plotted": game.under_orders(piece),
        "afloat": piece.status == AT_SEA,
        "flying": piece.kind.sort == AIRCRAFT and piece.status == ON_MAP,
    }
    side, nation = game.scenario.sides[piece.side], piece.counter.nation
    own = game.situation.counters[game.situation.of_side[piece.counter.side][0]].nation
    return {
        "colour": side.colour if nation.name in (side.name, own.name) else nation.colour,
        "symbol": piece.kind.symbol,
        "name": piece.kind.name,
        "tag": piece.id.rpartition("-")[2][:2],
        "values": _values(game, piece),
        "reduced": False,
        "marks": [mark for mark, shown in marks.items() if shown],
    }


def _armament(attack: int, weapon: str) -> list[Value]:
    return [
        {"text": str(attack), "corner": "top-left", "style": "dark"},
        {"text": weapon, "corner": "top-middle", "style": "dark"},
    ]


def _values(game: Battle, piece: Piece) -> list[Value]:
    kind = piece.kind
    if kind.sort == AIRCRAFT:
        guns = aircraft.weapons(game, piece)
        return _armament(guns[0].attack, guns[0].weapon) if guns else []
    return unit_values(kind)


def unit_values(kind: UnitType) -> list[Value]:
    defence: Value = {"text": str(kind.defence), "corner": "bottom-left", "style": "dark"}
    if kind.sort != UNIT:
        return [defence] if kind.sort in (FORT, PONTOON) else []
    return [
        *_armament(kind.attack, kind.printed),
        {"text": f"{kind.range}{'*' * kind.starred}", "corner": "top-right", "style": "dark"},
        defence,
        {"text": str(kind.movement), "corner": "bottom-right", "style": "dark"},
    ]


def _printed(game: Battle, piece: Piece) -> list[str]:
    kind = piece.kind
    if kind.sort == AIRCRAFT:
        bursts = game.charts.figures["bursts"] - piece.bursts
        arms = [
            f"{gun.word.split()[1].capitalize()} {gun.attack}, class {gun.weapon}"
            + (f", {bursts} bursts left" if gun.weapon == "I" else ", once")
            for gun in aircraft.weapons(game, piece)
        ]
        return arms or ["Nothing left to attack with" if kind.loads else "Observes for indirect fire"]
    if kind.sort != UNIT:
        return [f"Defence {kind.defence}, armoured"] if kind.defence else []
    stretch = f", or {kind.reach} at half strength" if kind.starred else ""
    lines = (
        [f"Attack {kind.attack}, class {kind.printed}, range {kind.range}{stretch}"] if kind.attack else []
    )
    lines += [
        f"Defence {kind.defence}, {'armoured' if kind.armoured else 'soft'}",
        f"Movement {kind.movement}, {MOBILITIES[kind.mobility]}",
    ]
    abilities = {
        "overruns": "OR" in kind.flags,
        "overruns soft targets": "ORs" in kind.flags,
        "close assaults": kind.assaults,
        "fires indirectly": kind.indirect,
        "fires at aircraft": "AA" in kind.flags,
        "takes riders": kind.carries == RIDERS,
        "a heavy load": kind.heavy,
        "stacks as two": kind.size > 1,
    }
    able = ", ".join(text for text, holds in abilities.items() if holds)
    return [*lines, able.capitalize()] if able else lines


def _state(game: Battle, piece: Piece) -> list[str]:
    lines = [
        f"{word} {game.pieces[index].name}"
        for word, index in (
            ("Carries", piece.cargo),
            ("Aboard", piece.carrier),
            ("Equipment:", piece.equipment),
        )
        if index != NOBODY
    ]
    lines += [
        f"Under orders to fire at {game.place_name(plot.hex)} on turn {plot.due}"
        for plot in game.plots
        if plot.gun.piece == piece.index
    ]
    if piece.sea_turn:
        lines.append(
            f"Appears in {game.place_name(piece.sea_hex)} on turn {piece.sea_turn}, and lands a turn later"
        )
    if piece.task:
        count = (
            ""
            if piece.task == CLEARING
            else f", {piece.progress} of {engineers.turns_needed(game, piece)} turns"
        )
        lines.append(f"{piece.task.capitalize()} {game.place_name(piece.site)}{count}")
    facts = {
        "Dispersed, until the end of its own segment": piece.dispersed,
        "Has fired": piece.fired,
        "Inside the fortification": piece.inside,
        "Spotted: it has fired from cover": bool(piece.witnesses),
    }
    return lines + [line for line, holds in facts.items() if holds]
