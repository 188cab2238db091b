"""The position that the calculator's answers stand for, as a rules case."""

from collections.abc import Sequence

from hexside.engine.decisions import NOBODY
from hexside.engine.errors import BadInput
from hexside.engine.game import Game
from hexside.files.documents import Document
from hexside.systems.calculating import Engagement, Layout, Pick, carrier_of, named
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.schema.units import Nation, build_nations

# The firers stand due south of the target. Even columns lie half a hex lower than odd ones.
TARGET, BEHIND, BESIDE, NEARBY = "0303", "0302", "0203", "0202"
SOUTH_OF_TARGET = "0203 0304 0403"
OFF_BOARD = "oba"
MOST_LEADERS = 2  # of a side, since each multiplies the work of exact odds
PACES = ("forced-march", "high-profile")
LEADERS_VALUES = ("morale", "fire_bonus", "morale_bonus")


def lay_out(engagement: Engagement, units: Document) -> Layout:
    values, attack = engagement.values, engagement.attack
    for picks in (engagement.firers, engagement.targets):
        if len([pick for pick in picks if _is_leader(pick)]) > MOST_LEADERS:
            raise BadInput(f"the calculator takes {MOST_LEADERS} leaders a side at most")
    nations = build_nations(units, "units")
    stands = _stands(_range(engagement))
    movers = _movers(engagement)
    pieces = _targets(engagement, movers) | _firers(engagement, stands)
    if values.get("flak"):
        pieces["flak-0"] = _flak(engagement.defender, nations[engagement.defender])
    increments = [pick.values["strength"] for pick in engagement.firers if pick.type == OFF_BOARD]
    dark = values.get("light", "day") != "day"
    case = {
        "map": _map(engagement, stands),
        "night": dark,
        "night_visibility": int(values["light"]) if dark else 1,
        "markers": {
            "smoke": [TARGET] if values.get("smoke") else [],
            "entrenchments": [TARGET] if values.get("entrenched") else [],
            "minefields": {TARGET: {"strength": values["mines"]}} if attack == "mines" else {},
        },
        "sides": {
            engagement.attacker: {
                "morale": values.get("own_morale", "8/7"),
                "artillery": increments,
                "aircraft": [pick.type for pick in engagement.firers if attack == "air"],
                "tank_leaders": "all",
            },
            engagement.defender: {"morale": values["morale"], "tank_leaders": "all"},
        },
        "pieces": pieces,
        "dice": {"morale": [2] * (1 + MOST_LEADERS)},  # for hasty movers at whom nobody can fire
    }
    order = _order(engagement, nations[engagement.attacker])
    layout = Layout(case, TARGET, order, adjust=_crossfire if values.get("crossfire") else None)
    if movers and attack != "mines":
        paces = "".join(f" by {pace}" for pace in PACES if pace in engagement.rules)
        if paces.count(" by ") > 1:
            raise BadInput("a move has one pace at most: tick forced march or high profile")
        layout.lead_up, layout.interrupts = [f"move {named(movers)} to {TARGET}{paces}"], "opportunity"
    return layout


def _order(engagement: Engagement, nation: Nation) -> str:
    firers, first = named(engagement.firers), engagement.targets[0].id
    if engagement.attack == "air":
        (plane,) = engagement.firers
        at_armour = plane.values.get("anti_tank") or not nation.aircraft[plane.type].direct
        return f"strike air-1 at {first if at_armour else TARGET}"
    return {
        "bombardment": f"bombard {firers} at {TARGET}",
        "anti-tank": f"shoot {firers} at {first}",
        "assault": f"assault {firers} into {TARGET}",
        "charge": f"charge {firers} into {TARGET}",
        "mines": f"move {named(_movers(engagement))} to {TARGET}",
    }.get(engagement.attack, f"fire {firers} at {TARGET}")


def _range(engagement: Engagement) -> int:
    return int(engagement.values.get("range", 2 if engagement.attack == "charge" else 1))


def _flak(side: str, nation: Nation) -> Document:
    guns = [id_ for id_, kind in nation.types.items() if kind.anti_aircraft]
    if not guns:
        raise BadInput(f"the {nation.table.name} unit list has no anti-aircraft gun")
    return {"side": side, "type": guns[0], "hex": NEARBY}


def _is_leader(pick: Pick) -> bool:
    return "fire_bonus" in pick.values


def _stands(range_: int) -> dict[str, str]:
    row = 3 + range_
    return {
        "first": f"03{row:02}",
        "second": f"02{row - 1:02}",
        "third": f"04{row - 1:02}",
        "farther": f"04{row:02}",
    }


def _movers(engagement: Engagement) -> list[Pick]:
    if engagement.attack not in ("opportunity", "mines") and not engagement.values.get("moving"):
        return []
    afoot = [
        pick for pick in engagement.targets if not pick.values.get("aboard") and not pick.values.get("nearby")
    ]
    if not afoot:
        raise BadInput("list a piece that enters the hex")
    return [pick for pick in afoot if not _is_leader(pick)][:1] + [pick for pick in afoot if _is_leader(pick)]


def _piece(pick: Pick, side: str) -> Document:
    values = pick.values
    piece: Document = {"side": side, "type": pick.type}
    piece |= {key: values[key] for key in ("state", "reduced", "dug_in") if key in values}
    if _is_leader(pick):
        piece["values"] = "-".join(str(values[key]) for key in LEADERS_VALUES)
    return piece


def _targets(engagement: Engagement, movers: Sequence[Pick]) -> Document:
    pieces: Document = {}
    for pick in engagement.targets:
        piece = _piece(pick, engagement.defender) | {"spotted": bool(engagement.values.get("spotted"))}
        if pick.values.get("aboard"):
            piece["aboard"] = carrier_of(pick, engagement.targets)
        elif pick.values.get("nearby"):
            piece["hex"] = NEARBY
        else:  # a mover comes no closer to the firers, so it needs no leader
            piece["hex"] = BESIDE if pick in movers else TARGET
        pieces[pick.id] = piece
    return pieces


def _firers(engagement: Engagement, stands: dict[str, str]) -> Document:
    side, engaged = engagement.attacker, engagement.values.get("engaged")
    pieces: Document = {
        pick.id: _piece(pick, side)
        | {"hex": TARGET if engaged else stands[str(pick.values.get("stand", "first"))]}
        for pick in engagement.firers
        if pick.type != OFF_BOARD and engagement.attack != "air"
    }
    # A leader whom the player has not listed spots the hex, or sends the attackers in.
    if engagement.attack in ("bombardment", "air", "mines"):
        pieces["col-0"] = {"side": side, "hex": BEHIND}
    elif engagement.attack == "assault" and not engaged:
        pieces["col-0"] = {"side": side, "hex": stands["first"]}
    elif engagement.attack == "charge":
        pieces["cav-col-0"] = {"side": side, "hex": stands["first"]}
    return pieces


def _map(engagement: Engagement, stands: dict[str, str]) -> Document:
    values = engagement.values
    hill, range_ = values.get("hill"), _range(engagement)
    high = [TARGET] if values.get("uphill") or hill in ("target", "both") else []
    if hill in ("firers", "both"):
        high += [stands[str(pick.values.get("stand", "first"))] for pick in engagement.firers]
    screened = values.get("spotter") == "leader" and range_ > 1
    terrain = values.get("terrain", "clear")
    return {
        "columns": 5,
        "rows": range_ + 4,
        "terrain": {} if terrain == "clear" else {terrain: TARGET},
        "levels": {"1": high, "9": [SOUTH_OF_TARGET] if screened else []},
        "rivers": [{"size": "major", "path": f"{NEARBY} {TARGET} 0402"}] if values.get("river") else [],
        "roads": [{"path": f"{BEHIND} {stands['first']}"}] if values.get("river") else [],
    }


def _crossfire(game: Game) -> None:
    """Another unit has just shot at the target from the far side."""
    assert isinstance(game, Battle)
    hex_, source = game.grid.by_name[TARGET], game.grid.by_name[BEHIND]
    there = game.at(hex_, 0) + game.at(hex_, 1)
    game.shots_at_armour = [(piece.index, hex_, NOBODY, source) for piece in there]
