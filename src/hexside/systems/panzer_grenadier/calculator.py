"""Panzer Grenadier's attacks as the calculator asks about them."""

from collections.abc import Collection

from hexside.engine.events import counted
from hexside.engine.views import Value
from hexside.files.documents import Document
from hexside.systems.calculating import (
    Army,
    AttackKind,
    Engagement,
    Entry,
    Layout,
    Role,
    UnitKind,
    own_face,
    range_entry,
    terrain_entry,
)
from hexside.systems.panzer_grenadier import staging
from hexside.systems.panzer_grenadier.rules.pieces import STATES
from hexside.systems.panzer_grenadier.rules.situation import id_stem
from hexside.systems.panzer_grenadier.rules.units import AircraftType, PieceType
from hexside.systems.panzer_grenadier.schema.charts import build_charts
from hexside.systems.panzer_grenadier.schema.units import Nation, build_nations
from hexside.systems.panzer_grenadier.staging import LEADERS_VALUES, OFF_BOARD, PACES

MOST_TARGETS = 6  # each multiplies the work of exact odds
_ATTACKS = ("direct", "bombardment", "anti-tank", "assault", "opportunity", "charge", "air", "mines")

_MORALES = {
    f"{full}/{low}": f"{full}/{low}" for full in range(10, 4, -1) for low in range(full, full - 4, -1)
}
_OWN_MORALE = Entry("own_morale", "Attacker's morale", "8/7", choices=_MORALES)
_MORALE = Entry("morale", "Defender's morale", "8/7", choices=_MORALES)
_LIGHT = Entry(
    "light", "Light", "day", choices={"day": "Day"} | {str(n): f"Night, visibility {n}" for n in range(1, 5)}
)
_HILLS = {"none": "None", "target": "Target higher", "firers": "Firers higher", "both": "Both on one level"}
_HILL = Entry("hill", "Hills", "none", choices=_HILLS)
_UPHILL = Entry("uphill", "Defenders higher", False)
_SMOKE = Entry("smoke", "Smoke in the hex", False)
_TRENCH = Entry("entrenched", "Entrenchment", False)
_SPOTTED = Entry("spotted", "Spotted marker", False)

_REDUCED = Entry("reduced", "Reduced", False)
_STATE = Entry("state", "State", STATES[0], choices={state: state.capitalize() for state in STATES})
_STANDS = {"first": "First", "second": "Second", "third": "Third"}
_STAND = Entry("stand", "Hex", "first", choices=_STANDS | {"farther": "One farther"}, among_several=True)
_DUG_IN = Entry("dug_in", "Dug in", False)
_ABOARD = Entry("aboard", "Aboard the unit above", False, after="carries")
_NEARBY = Entry("nearby", "In an adjacent hex", False, among_several=True)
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
    } | dict.fromkeys(LEADERS_VALUES, kind.leader)
    attacks = {
        "direct": fire.direct or kind.officer,
        "opportunity": fire.direct or kind.officer,
        "bombardment": fire.bombard or kind.officer,
        "anti-tank": fire.anti_tank,
        "assault": kind.combat or kind.officer,
        "charge": kind.cavalry,
    }
    if kind.cavalry_leader:  # 6.9: in all else he is an ordinary leader
        return UnitKind(kind.id, "Leaders", ["state", *LEADERS_VALUES], ["charge"], stem=id_stem(kind))
    return UnitKind(
        kind.id,
        "Leaders" if kind.leader else "Vehicles" if kind.vehicle else "Weapons" if kind.weapon else "Troops",
        [id_ for id_, has in entries.items() if has],
        [id_ for id_, makes in attacks.items() if makes],
        _ATTACKS,
    )


def _aircraft(id_: str, aircraft: AircraftType, colour: str) -> UnitKind:
    direct = Value(text=str(aircraft.direct), corner="bottom-left", style="dark")
    anti_tank = Value(text=str(aircraft.anti_tank), corner="bottom-right", style="boxed")
    values = [value for value in (direct, anti_tank) if value["text"] != "0"]
    face = own_face(colour, "fighter-bomber", aircraft.name.removesuffix(" aircraft"), values)
    return UnitKind(id_, "Aircraft", ["anti_tank"] if len(values) > 1 else [], ["air"], face=face)


def _leader_entries(nations: Collection[Nation]) -> tuple[Entry, ...]:
    """The usual values, and any others that the unit list's leaders have."""
    pool = [text.split("-") for nation in nations for text in nation.table.leaders + nation.table.kommissars]
    morale, fire, help_ = ([int(values[n]) for values in pool] for n in range(3))
    return (
        Entry("morale", "Morale", 9, min(6, *morale), max(12, *morale)),
        Entry("fire_bonus", "Fire bonus", 1, 0, max(2, *fire)),
        Entry("morale_bonus", "Morale bonus", 0, 0, max(2, *help_)),
    )


def _reaches(nations: Collection[Nation]) -> list[int]:
    """Anti-tank fire goes half as far again as its printed range (11.3), so twice that is ample."""
    faces = [face for nation in nations for kind in nation.types.values() for face in kind.values]
    ranges = [fire.range for face in faces for fire in (face.direct, face.bombard) if fire]
    return ranges + [2 * face.anti_tank.range for face in faces if face.anti_tank]


class GrenadierCalculator:
    def armies(self, units: Document) -> list[Army]:
        armies = []
        for id_, nation in build_nations(units, "units").items():
            table = nation.table
            kinds = [_kind(t) for t in nation.types.values() if table.kommissars or not t.kommissar]
            kinds.sort(key=lambda kind: kind.group == "Leaders")
            battery = own_face(table.colour, "artillery", "Off-board")
            kinds.append(UnitKind(OFF_BOARD, "Weapons", ["strength"], ["bombardment"], face=battery))
            kinds += [_aircraft(type_, each, table.colour) for type_, each in nation.aircraft.items()]
            armies.append(Army(id_, table.name, table.colour, kinds))
        return armies

    def attacks(self, charts: Document, units: Document) -> list[AttackKind]:
        built, nations = build_charts(charts, "charts"), build_nations(units, "units").values()
        terrain, leader, reaches = terrain_entry(built.terrain), _leader_entries(nations), _reaches(nations)
        firer = (_STATE, _STAND, *leader, _REDUCED)
        target = (_STATE, *leader, _REDUCED, _DUG_IN, _NEARBY, _ABOARD)
        mover = (_STATE, *leader, _REDUCED, _NEARBY, _ABOARD)
        fire = (range_entry("Range in hexes", 2, reaches), terrain, _HILL, _LIGHT, _MORALE, _SMOKE, _SPOTTED)
        flak = Entry("flak", f"Anti-aircraft gun within {counted(built.anti_aircraft_range, 'hex')}", False)
        in_the_hex = Role("In the target hex", MOST_TARGETS, target)
        spotters = {"firers": "The firers", "leader": "A leader only"}
        return [
            AttackKind(
                "direct",
                "Direct fire",
                "10.0",
                f"Nothing blocks the line of sight. {_HEXES}",
                Role("Firers", 10, firer),
                in_the_hex,
                (*fire, _TRENCH),
                (*_DICE, "ammo-limits"),
            ),
            AttackKind(
                "bombardment",
                "Bombardment",
                "9.0",
                f"A leader spots the hex, and none of the firers' own units is next to it. {_HEXES}",
                Role("Firers", 10, (*firer, Entry("strength", "Strength", 16, 1, 99))),
                in_the_hex,
                (
                    range_entry("Range in hexes", 4, reaches),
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
                Role("Target, and its passengers", 3, target),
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
                        *leader,
                        _REDUCED,
                    ),
                ),
                Role("Defenders", MOST_TARGETS, target),
                (
                    terrain,
                    _OWN_MORALE,
                    _MORALE,
                    _UPHILL,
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
                "Other units stand there already. For a shot at armour, see anti-tank fire. "
                "A forced march or a high-profile move ends here, with its morale check.",
                Role("Firers", 5, (_STATE, *leader, _REDUCED)),
                Role("The mover, and others in the hex", MOST_TARGETS, mover),
                (*fire, _TRENCH),
                (*_DICE, "ammo-limits", *PACES),
            ),
            AttackKind(
                "charge",
                "Charge",
                "15.4",
                "A cavalry leader has ordered it. List those who have come through any opportunity fire.",
                Role("Cavalry", 5, (_STATE, *leader, _REDUCED)),
                Role("Defenders", MOST_TARGETS, target),
                (terrain, _OWN_MORALE, _MORALE, _UPHILL, _TRENCH),
                (*_DICE, "laskas-assault"),
            ),
            AttackKind(
                "air",
                "Air strike",
                "15.2",
                "It is day, and a friendly piece spots the hex.",
                Role("Aircraft", 1, (Entry("anti_tank", "Anti-tank fire at the first target", False),)),
                in_the_hex,
                (terrain, _MORALE, Entry("uphill", "On a hill", False), _SMOKE, _TRENCH, flak),
                _DICE,
            ),
            AttackKind(
                "mines",
                "Mines",
                "16.7",
                "The first unit listed enters the minefield, with any leaders listed.",
                Role("Firers", 0, ()),
                Role("The mover", MOST_TARGETS, mover),
                (Entry("mines", "Minefield's strength", 2, 1, 3), _MORALE),
                _DICE,
            ),
        ]

    def lay_out(self, engagement: Engagement, units: Document) -> Layout:
        return staging.lay_out(engagement, units)
