"""Panzer Leader's scenario file, as the editor puts it to a person."""

from dataclasses import replace

from hexside.board.map import Map
from hexside.engine.views import Face
from hexside.files.documents import Document
from hexside.systems import drafting
from hexside.systems.calculating import own_face
from hexside.systems.drafting import MORE, RULES, SUPPORT, Arsenal, Choices, Inks, Stock, Word, Words
from hexside.systems.panzer_leader.display.counters import unit_values
from hexside.systems.panzer_leader.rules.ground import Ground
from hexside.systems.panzer_leader.rules.situation import COLOURS
from hexside.systems.panzer_leader.rules.units import FORT, GUN, NOTHING, UnitType
from hexside.systems.panzer_leader.schema import tables
from hexside.systems.panzer_leader.schema.charts import build_charts
from hexside.systems.panzer_leader.schema.units import WORKS, Army, PiecesEntry, build_armies, work_type

_GROUPS = Word("Groups", one="group", caption=["name"], ways=drafting.WAYS_IN | {"sea": "Lands"})
# PL 22.2
_NOT_IN_BLITZ = ("bridges", "aircraft", "most_aircraft", "naval", "sinks_on", "sea", "until")


def _shorthand(entry: Document) -> str:
    type_ = ":".join(filter(None, (entry.get("nation"), entry["type"])))
    carrier = entry.get("carrier")
    return drafting.counted_entry(entry, type_, entry.get("defence"), carrier and f"in {carrier}")


_WORDS: Words = {
    tables.LeaderScenario: {
        "start": drafting.START,
        "sides": drafting.SIDES,
        "sets_up_first": drafting.SETS_UP_FIRST,
        "moves_first": Word("Moves first", source="sides", blank="The first side", part=RULES),
        "open_set_up": Word("Open set-up", "Whoever sets up second may start in sight", part=RULES),
        "bridges": Word("Temporary bridges", part=RULES, one="temporary bridge", caption=["hex"]),
    },
    tables.BridgeTable: {
        "hex": Word("Its stream hex", kind="hex"),
        "side": Word("Belongs to", source="sides"),
        "kind": Word("Bears", choices={"tank": "Tanks", "truck": "Trucks"}),
        "id": drafting.PIECE_ID,
    },
    tables.SideTable: {
        "nation": drafting.SIDE["nation"],
        "quality": Word("Quality", "Of its units outside companies, from 1 to 6"),
        "groups": _GROUPS,
        "aircraft": Word("Aircraft", part=SUPPORT, one="flight", caption=["type"], write=drafting.type_alone),
        "most_aircraft": Word("Most aircraft over the map at once", blank="All", part=SUPPORT),
        "naval": Word("Naval fire", "Attack points a turn, with the rule for naval support", part=SUPPORT),
        "sinks_on": Word("A swimming tank sinks on", "The lowest roll", part=SUPPORT),
        **drafting.SIDE,
        "may_exit": Word("Only these may leave", source="fielded", blank="All", part=MORE),
        "exits_from": Word("May leave from turn", part=MORE),
        "id": drafting.SIDE_ID,
    },
    tables.GroupTable: {
        "name": Word("Name"),
        "pieces": Word("Units and works", kind="pieces", write=_shorthand),
        "companies": Word("Companies", one="company", caption=["name"]),
        "zone": drafting.ZONE,
        "arrives": drafting.ARRIVES,
        "until": Word("Until turn", blank="Same", when=["sea"]),
        "entry": drafting.ENTRY,
        "sea": Word("Sea hexes", "Next to a beach; each takes one unit a turn", when=["sea"]),
    },
    tables.CompanyTable: {
        "name": Word("Name"),
        "pieces": Word("Its units", kind="pieces", start=[], write=_shorthand),
        "quality": Word("Quality", "Its die, from 1 to 6", start=4),
        "colour": Word("Colour of its die", choices={n: n.capitalize() for n in COLOURS}, blank="Any"),
        "id": Word("Id", "Parts of one company in several groups have the same id", part=MORE),
    },
    PiecesEntry: {
        **drafting.PIECE,
        "nation": Word("Nation", kind="kept"),
        "carrier": Word("Each is carried by", source="carriers", blank="Nothing"),
        "defence": Word("Defence"),
        "id": drafting.PIECE_ID,
        "aboard": Word("Aboard", "The id of a carrier in this group", part=MORE),
    },
    tables.FlightTable: {
        "type": Word("Aircraft", source="aircraft"),
        "count": Word("How many"),
        "arrives": Word("From turn"),
        "load": Word("Load", blank="Any"),
        "id": drafting.PIECE_ID,
    },
}


def _face(army: Army, kind: UnitType) -> Face:
    return own_face(army.nation.colour, kind.symbol, kind.name, unit_values(kind))


def _unit(army: Army, kind: UnitType) -> Stock:
    shelf = "Vehicles" if kind.vehicle else "Guns" if kind.mobility == GUN else "Troops"
    return Stock(
        kind.id, shelf, ["count", "id", *["carrier", "aboard"] * kind.portable], kind.name, _face(army, kind)
    )


def _formation(army: Army, id_: str) -> Stock:
    formations = army.table.formations
    names = {n: kind.name for n, kind in army.types.items()} | {n: f.name for n, f in formations.items()}
    parts = [
        f"{part.count} × " * (part.count > 1)
        + names[part.type]
        + (f" in {names[part.carrier]}" if part.carrier else "")
        for part in formations[id_].parts
    ]
    first = id_
    while first in formations:
        first = formations[first].parts[0].type
    return Stock(id_, "Formations", ["count"], names[id_], _face(army, army.types[first]), ", ".join(parts))


def _arsenal(army: Army) -> Arsenal:
    stock = [_unit(army, kind) for kind in army.types.values()]
    for work in WORKS:
        start = {"defence": 20} if work == FORT else {}
        kind = work_type(work)
        face = own_face(army.nation.colour, kind.symbol, kind.name)
        stock.append(Stock(work, "Works", ["count", "id", *start], kind.name, face, start=start))
    stock += [_formation(army, id_) for id_ in army.table.formations]
    choices = {
        "aircraft": {id_: kind.name for id_, kind in army.aircraft.items()},
        "carriers": {id_: kind.name for id_, kind in army.types.items() if kind.carries != NOTHING},
    }
    return Arsenal(army.nation.id, army.nation.name, army.nation.colour, stock, choices)


class LeaderDrafter:
    file = tables.LeaderScenario

    def __init__(self, blitz: bool) -> None:
        self.blitz = blitz
        self.words = _WORDS
        self.nations = ("german", "soviet" if blitz else "french")
        if blitz:
            overland = replace(_GROUPS, ways=drafting.WAYS_IN)
            self.words = {
                table: {
                    key: None if key in _NOT_IN_BLITZ else overland if word is _GROUPS else word
                    for key, word in words.items()
                }
                for table, words in _WORDS.items()
            }
        self.inks = Inks(
            {"0": "Low ground", "1": "Slope", "2": "Hilltop"},
            {"minor": "Stream", "major": "River", "gully": "Gully"},
            {"green": "Green", "brown": "Brown", "cliff": "Cliff", "open": "Open in woods"},
            {"plateau": "Plateau"} | ({"ford": "Ford"} if blitz else {}),
        )

    def arsenals(self, units: Document) -> list[Arsenal]:
        armies = sorted(build_armies(units, "units").values(), key=lambda army: army.nation.id != "german")
        return list(map(_arsenal, armies))

    def roll_call(self, sides: list[Document], units: Document) -> list[dict[str, Choices]]:
        armies = build_armies(units, "units")

        def types(own: str, entry: Document) -> dict[str, str]:
            army = armies.get(entry.get("nation") or own)
            if army is None:
                return {}
            if formation := army.table.formations.get(entry["type"]):
                parts = (
                    types(army.nation.id, part.model_dump(exclude={"nation"})) for part in formation.parts
                )
                return {id_: name for part in parts for id_, name in part.items()}
            named = (entry["type"], entry.get("carrier", ""))
            return {id_: army.types[id_].name for id_ in named if id_ in army.types}

        called: list[dict[str, Choices]] = []
        for side in sides:
            fielded: dict[str, str] = {}
            for group in side.get("groups", []):
                for body in (group, *group.get("companies", [])):
                    for entry in body.get("pieces", []):
                        fielded |= types(side.get("nation") or side.get("id", ""), entry)
            called.append({"fielded": fielded})
        return called

    def as_played(self, map_: Map, charts: Document) -> Map:
        built = build_charts(charts, "charts")
        return Ground(map_, built, self.blitz, []).map if built.terrain.keys() >= set(map_.terrain) else map_
