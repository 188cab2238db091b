"""Panzer Grenadier's attacks as the calculator asks about them, and the positions that they stand for."""

from collections.abc import Sequence

from hexside.engine.decisions import NOBODY
from hexside.engine.errors import BadInput
from hexside.engine.game import Game
from hexside.engine.views import Face
from hexside.files.documents import Document
from hexside.systems.calculating import (
    Army,
    AttackKind,
    Engagement,
    Entry,
    Layout,
    Pick,
    Role,
    UnitKind,
    carrier_of,
    named,
)
from hexside.systems.panzer_grenadier.rules.battle import Battle
from hexside.systems.panzer_grenadier.rules.pieces import STATES
from hexside.systems.panzer_grenadier.rules.units import PieceType
from hexside.systems.panzer_grenadier.schema.units import build_nations

# The firers stand due south of the target. Even columns lie half a hex lower than odd ones.
TARGET, BEHIND, BESIDE, NEARBY = "0303", "0302", "0203", "0202"
SOUTH_OF_TARGET = "0203 0304 0403"
OFF_BOARD = "oba"
# Each piece under fire multiplies the work of exact odds, and a leader most of all.
MOST_TARGETS = 6
MOST_LEADERS = 2  # of a side
PACES = ("forced-march", "high-profile")

_MORALES = {
    f"{full}/{low}": f"{full}/{low}" for full in range(10, 4, -1) for low in range(full, full - 4, -1)
}
_OWN_MORALE = Entry("own_morale", "Attacker's morale", "8/7", choices=_MORALES)
_MORALE = Entry("morale", "Defender's morale", "8/7", choices=_MORALES)
_RANGE = Entry("range", "Range in hexes", 2, 1, 40)
_LIGHT = Entry(
    "light", "Light", "day", choices={"day": "Day"} | {str(n): f"Night, visibility {n}" for n in range(1, 5)}
)
_HILLS = {"none": "None", "target": "Target higher", "firers": "Firers higher", "both": "Both on one level"}
_HILL = Entry("hill", "Hills", "none", choices=_HILLS)
_SMOKE = Entry("smoke", "Smoke in the hex", False)
_TRENCH = Entry("entrenched", "Entrenchment", False)
_SPOTTED = Entry("spotted", "Spotted marker", False)

_REDUCED = Entry("reduced", "Reduced", False)
_STATE = Entry("state", "State", STATES[0], choices={state: state.capitalize() for state in STATES})
_LEADER = (
    Entry("morale", "Morale", 9, 6, 12),
    Entry("fire_bonus", "Fire bonus", 1, 0, 2),
    Entry("morale_bonus", "Morale bonus", 0, 0, 2),
)
_STANDS = {"first": "First", "second": "Second", "third": "Third"}
_STAND = Entry("stand", "Hex", "first", choices=_STANDS | {"farther": "One farther"}, among_several=True)
_DUG_IN = Entry("dug_in", "Dug in", False)
_ABOARD = Entry("aboard", "Aboard the unit above", False, after="carries")
_NEARBY = Entry("nearby", "In an adjacent hex", False, among_several=True)
_FIRER = (_STATE, _STAND, *_LEADER, _REDUCED)
_TARGET = (_STATE, *_LEADER, _REDUCED, _DUG_IN, _NEARBY, _ABOARD)
_DICE = ("laskas-four-dice", "laskas-step-losses", "laskas-leader-casualties")
_HEXES = "Firers in other hexes are next to the first."


def _kind(kind: PieceType) -> UnitKind:
    fire = kind.values[-1]
    entries = {
        "state": True,
        "stand": True,
        "reduced": kind.steps > 1,
        "dug_in": not kind.leader,
        "nearby": kind.officer,
        "aboard": kind.rides,
        "carries": kind.transport,
    } | {entry.id: kind.leader for entry in _LEADER}
    attacks = {
        "direct": fire.direct or kind.officer,
        "opportunity": fire.direct or kind.officer,
        "bombardment": fire.bombard or kind.officer,
        "anti-tank": fire.anti_tank,
        "assault": kind.combat or kind.officer,
    }
    return UnitKind(
        kind.id,
        "Leaders" if kind.leader else "Vehicles" if kind.vehicle else "Weapons" if kind.weapon else "Troops",
        [id_ for id_, has in entries.items() if has],
        [id_ for id_, makes in attacks.items() if makes],
    )


def _increment(colour: str) -> UnitKind:
    face = Face(
        colour=colour, symbol="artillery", name="Off-board", tag="", values=[], reduced=False, marks=[]
    )
    return UnitKind(OFF_BOARD, "Weapons", ["strength"], ["bombardment"], face)


class GrenadierCalculator:
    def armies(self, units: Document) -> list[Army]:
        armies = []
        for id_, nation in build_nations(units, "units").items():
            table = nation.table
            types = [t for t in nation.types.values() if not t.cavalry_leader]
            kinds = [_kind(t) for t in types if table.kommissars or not t.kommissar]
            kinds.sort(key=lambda kind: kind.group == "Leaders")
            armies.append(Army(id_, table.name, table.colour, [*kinds, _increment(table.colour)]))
        return armies

    def attacks(self, charts: Document, system: str) -> list[AttackKind]:
        terrain = Entry("terrain", "Terrain", "clear", choices={t: t.capitalize() for t in charts["terrain"]})
        fire = (_RANGE, terrain, _HILL, _LIGHT, _MORALE, _SMOKE, _SPOTTED)
        in_the_hex = Role("In the target hex", MOST_TARGETS, _TARGET)
        spotters = {"firers": "The firers", "leader": "A leader only"}
        return [
            AttackKind(
                "direct",
                "Direct fire",
                "10.0",
                f"Nothing blocks the line of sight. {_HEXES}",
                Role("Firers", 10, _FIRER),
                in_the_hex,
                (*fire, _TRENCH),
                (*_DICE, "ammo-limits"),
            ),
            AttackKind(
                "bombardment",
                "Bombardment",
                "9.0",
                f"A leader spots the hex, and none of the firers' own units is next to it. {_HEXES}",
                Role("Firers", 10, (*_FIRER, Entry("strength", "Strength", 16, 1, 99))),
                in_the_hex,
                (
                    Entry("range", "Range in hexes", 4, 1, 40),
                    terrain,
                    Entry("spotter", "Seen by", "leader", choices=spotters),
                    *fire[3:],
                    _TRENCH,
                ),
                (*_DICE, "ammo-limits"),
            ),
            AttackKind(
                "anti-tank",
                "Anti-tank fire",
                "11.0",
                "One shot at the first target, with nothing in the line of sight.",
                Role("Firer", 1, (_STATE, _REDUCED)),
                Role("Target, and its passengers", 3, _TARGET),
                (*fire, Entry("crossfire", "Crossfire", False), Entry("moving", "Opportunity fire", False)),
                (*_DICE, "laskas-burst", "ammo-limits", "high-profile"),
            ),
            AttackKind(
                "assault",
                "Assault",
                "12.0",
                "The attackers have been activated by a leader or a tank leader. List him if he goes in too.",
                Role(
                    "Attackers",
                    6,
                    (
                        _STATE,
                        Entry("stand", "Hex", "first", choices=_STANDS, among_several=True),
                        *_FIRER[2:],
                    ),
                ),
                Role("Defenders", MOST_TARGETS, _TARGET),
                (
                    terrain,
                    _OWN_MORALE,
                    _MORALE,
                    Entry("uphill", "Defenders higher", False),
                    _TRENCH,
                    Entry("river", "Bridge of a major river", False),
                    Entry("engaged", "Attackers in the hex already", False),
                ),
                (*_DICE, "laskas-assault"),
            ),
            AttackKind(
                "opportunity",
                "Opportunity fire",
                "13.0",
                "Direct fire at the first unit listed as it enters the hex, with any leaders listed. "
                "Other units stand there already. For a shot at armour, see anti-tank fire.",
                Role("Firers", 5, (_STATE, *_LEADER, _REDUCED)),
                Role(
                    "The mover, and others in the hex",
                    MOST_TARGETS,
                    (_STATE, *_LEADER, _REDUCED, _NEARBY, _ABOARD),
                ),
                (*fire, _TRENCH),
                (*_DICE, "ammo-limits", *PACES),
            ),
        ]

    def lay_out(self, engagement: Engagement, units: Document) -> Layout:
        values, attack = engagement.values, engagement.attack
        for picks in (engagement.firers, engagement.targets):
            if len([pick for pick in picks if _is_leader(pick)]) > MOST_LEADERS:
                raise BadInput(f"the calculator takes {MOST_LEADERS} leaders a side at most")
        stands = _stands(int(values.get("range", 1)))
        movers = _movers(engagement)
        pieces = _targets(engagement, movers) | _firers(engagement, stands)
        increments = [pick.values["strength"] for pick in engagement.firers if pick.type == OFF_BOARD]
        dark = values.get("light", "day") != "day"
        case = {
            "map": _map(engagement, stands),
            "night": dark,
            "night_visibility": int(values["light"]) if dark else 1,
            "markers": {
                "smoke": [TARGET] if values.get("smoke") else [],
                "entrenchments": [TARGET] if values.get("entrenched") else [],
            },
            "sides": {
                engagement.attacker: {
                    "morale": values.get("own_morale", "8/7"),
                    "artillery": increments,
                    "tank_leaders": "all",
                },
                engagement.defender: {"morale": values["morale"], "tank_leaders": "all"},
            },
            "pieces": pieces,
            "dice": {"morale": [2] * (1 + MOST_LEADERS)},  # for hasty movers at whom nobody can fire
        }
        firers = named(engagement.firers)
        order = {
            "bombardment": f"bombard {firers} at {TARGET}",
            "anti-tank": f"shoot {firers} at {engagement.targets[0].id}",
            "assault": f"assault {firers} into {TARGET}",
        }.get(attack, f"fire {firers} at {TARGET}")
        layout = Layout(case, TARGET, order, adjust=_crossfire if values.get("crossfire") else None)
        if movers:
            paces = "".join(f" by {pace}" for pace in PACES if pace in engagement.rules)
            if paces.count(" by ") > 1:
                raise BadInput("a move has one pace at most: tick forced march or high profile")
            layout.lead_up, layout.interrupts = [f"move {named(movers)} to {TARGET}{paces}"], True
        return layout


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
    if engagement.attack != "opportunity" and not engagement.values.get("moving"):
        return []
    afoot = [
        pick for pick in engagement.targets if not pick.values.get("aboard") and not pick.values.get("nearby")
    ]
    return [pick for pick in afoot if not _is_leader(pick)][:1] + [pick for pick in afoot if _is_leader(pick)]


def _piece(pick: Pick, side: str) -> Document:
    values = pick.values
    piece: Document = {"side": side, "type": pick.type}
    piece |= {key: values[key] for key in ("state", "reduced", "dug_in") if key in values}
    if _is_leader(pick):
        piece["values"] = "-".join(str(values[entry.id]) for entry in _LEADER)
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
        if pick.type != OFF_BOARD
    }
    # A leader whom the player has not listed spots the hex, or sends the attackers in.
    if engagement.attack == "bombardment":
        pieces["col-0"] = {"side": side, "hex": BEHIND}
    elif engagement.attack == "assault" and not engaged:
        pieces["col-0"] = {"side": side, "hex": stands["first"]}
    return pieces


def _map(engagement: Engagement, stands: dict[str, str]) -> Document:
    values = engagement.values
    hill, range_ = values.get("hill"), int(values.get("range", 1))
    high = [TARGET] if values.get("uphill") or hill in ("target", "both") else []
    if hill in ("firers", "both"):
        high += [stands[str(pick.values.get("stand", "first"))] for pick in engagement.firers]
    screened = values.get("spotter") == "leader" and range_ > 1
    return {
        "columns": 5,
        "rows": range_ + 4,
        "terrain": {} if values["terrain"] == "clear" else {values["terrain"]: TARGET},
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
