"""Panzer Leader's attacks as the calculator asks about them."""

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
from hexside.systems.panzer_leader import staging
from hexside.systems.panzer_leader.rules.aircraft import WEAPONS
from hexside.systems.panzer_leader.rules.charts import FORBIDDEN
from hexside.systems.panzer_leader.rules.units import FOOT, GUN, UnitType
from hexside.systems.panzer_leader.schema.charts import build_charts
from hexside.systems.panzer_leader.schema.units import build_armies

COMPANY_DICE = "company-dice"

_HEIGHTS = {"ground": "Ground level", "slope": "Slope", "hilltop": "Hilltop"}
_HEIGHT = Entry("height", "Target's height", "ground", choices=_HEIGHTS)
_FORT = Entry("fort", "Fortification's defence, or 0", 0, 0, 99)
_QUALITIES = (
    Entry("own_quality", "Attacker's quality", 4, 1, 6, switch=COMPANY_DICE),
    Entry("quality", "Defender's quality", 4, 1, 6, switch=COMPANY_DICE),
)
_WEAPON = Entry("weapon", "Weapon", "bombs", choices={name: name.capitalize() for name in WEAPONS})
_HIGH = Entry("hilltop", "On a hilltop", False)
_STAND = Entry("stand", "Hex", 1, 1, 5, among_several=True)
_TARGET = (
    Entry("dispersed", "Dispersed", False),
    Entry("aboard", "Aboard the unit above", False, after="carries"),
)
_AIMED_AT = Entry("aimed_at", "Fired at", True, among_several=True)


def _kind(kind: UnitType, blitz: bool) -> UnitKind:
    attacks = {
        "direct": kind.attack,
        "indirect": kind.attack if blitz else kind.indirect,
        "assault": kind.assaults,
        "overrun": kind.overruns,
        "opportunity": kind.attack,
        "flak": "AA" in kind.flags,
    }
    return UnitKind(
        kind.id,
        "Vehicles" if kind.vehicle else "Guns" if kind.mobility == GUN else "Troops",
        [
            "range",
            "hilltop",
            "stand",
            "dispersed",
            "aimed_at",
            *["aboard"] * kind.portable,
            *["carries"] * bool(kind.carries),
        ],
        [id_ for id_, makes in attacks.items() if makes],
        ["direct", "indirect", "assault", "overrun", "opportunity", "air"],
    )


def _aircraft(kind: UnitType, colour: str) -> UnitKind:
    heaviest = [name for name in WEAPONS if name in kind.loads][:1]
    values = [Value(text=str(kind.loads[name]), corner="top-left", style="dark") for name in heaviest]
    face = own_face(colour, kind.symbol, kind.name, values)
    return UnitKind(kind.id, "Aircraft", ["weapon"], ["air"] if kind.loads else [], ["flak"], face)


class LeaderCalculator:
    def armies(self, units: Document) -> list[Army]:
        blitz = units["system"] == "panzerblitz"
        armies = []
        for id_, army in build_armies(units, "units").items():
            kinds = [_kind(kind, blitz) for kind in army.types.values()]
            kinds += [_aircraft(kind, army.nation.colour) for kind in army.aircraft.values()]
            armies.append(Army(id_, army.nation.name, army.nation.colour, kinds))
        return sorted(armies, key=lambda army: army.id != "german")

    def attacks(self, charts: Document, units: Document) -> list[AttackKind]:
        blitz, rows = units["system"] == "panzerblitz", build_charts(charts, "charts").terrain
        terrain = terrain_entry(name for name, row in rows.items() if row.costs[FOOT] != FORBIDDEN)
        reaches = [
            kind.reach for army in build_armies(units, "units").values() for kind in army.types.values()
        ]
        range_ = range_entry("Range", 2, reaches)
        ground = (terrain, _HEIGHT, _FORT, *_QUALITIES)
        firers = Role("Firers", 10, (range_, _HIGH))
        stack, picked = (
            Role("In the target hex", 8, _TARGET),
            Role("In the target hex", 8, (_AIMED_AT, *_TARGET)),
        )
        switches = (COMPANY_DICE,) if blitz else ("1940", COMPANY_DICE)
        plotted = AttackKind(
            "indirect",
            "Indirect fire",
            "PL 11",
            "The fire was plotted last turn, with an observer.",
            Role("Guns", 10, (range_entry("Range", 10, reaches),)),
            stack,
            (*ground, Entry("unobserved", "The observers are lost", False)),
            switches,
        )
        joining = AttackKind(
            "indirect",
            "Indirect fire",
            "PL 22.17",
            "A command post sees the target. Units that may fire through it do so; the rest fire directly.",
            firers,
            picked,
            ground,
            switches,
        )
        later = [  # PL 22.2: PanzerBlitz has none of these
            AttackKind(
                "opportunity",
                "Opportunity fire",
                "PL 19.2",
                "The first unit listed is spotted as it enters the hex, and has moved far enough in the "
                "firers' sight. To fire at its riders alone, tick only them. "
                "A quick march ends here, with its roll.",
                firers,
                Role("The mover, and its passenger", 2, (_AIMED_AT, _TARGET[1])),
                (terrain, _HEIGHT),
                ("1940", staging.QUICK_MARCH),
            ),
            AttackKind(
                "air",
                "Air attack",
                "PL 17.6",
                "The target is sighted, and the planes have come through any anti-aircraft fire.",
                Role("Aircraft", 10, (_WEAPON,)),
                picked,
                (terrain, _FORT, *_QUALITIES),
                switches,
            ),
            AttackKind(
                "flak",
                "Anti-aircraft fire",
                "PL 17.7",
                "No smoke is in the way.",
                Role("Guns", 10, (range_,)),
                Role("Aircraft", 1, ()),
                (),
            ),
        ]
        return [
            AttackKind(
                "direct",
                "Direct fire",
                "PL 10",
                "The target is spotted, and nothing blocks the line of sight.",
                firers,
                picked,
                ground,
                switches,
            ),
            joining if blitz else plotted,
            AttackKind(
                "assault",
                "Close assault",
                "PL 14",
                "Attackers with the same hex number are stacked together.",
                Role("Attackers", 10, (_STAND, _HIGH)),
                stack,
                ground,
                switches,
            ),
            AttackKind(
                "overrun",
                "Overrun",
                "PL 13",
                "The vehicles start next to the hex, and the far side is clear.",
                Role("Vehicles", 6, ()),
                stack,
                (terrain, _HEIGHT, *_QUALITIES),
                switches,
            ),
            *([] if blitz else later),
        ]

    def lay_out(self, engagement: Engagement, units: Document) -> Layout:
        return staging.lay_out(engagement, units)
