"""Panzer Grenadier's scenario file, as the editor puts it to a person."""

from collections import Counter
from itertools import groupby

from hexside.board.map import Map
from hexside.files.documents import Document
from hexside.systems import drafting
from hexside.systems.calculating import own_face
from hexside.systems.drafting import MORE, RULES, SUPPORT, Arsenal, Choices, Inks, Stock, Word, Words
from hexside.systems.panzer_grenadier.display.counters import unit_values
from hexside.systems.panzer_grenadier.rules.situation import counter_name, id_stem
from hexside.systems.panzer_grenadier.rules.units import PieceType
from hexside.systems.panzer_grenadier.schema import support, tables
from hexside.systems.panzer_grenadier.schema.units import ANY_AIRCRAFT, build_nations

_MORALE = "At full strength and reduced, as in 8/7"


def _shorthand(entry: Document) -> str:
    return drafting.counted_entry(
        entry, entry["type"], entry.get("values"), entry.get("reduced") and "reduced"
    )


def _dark_turns(nights: list[tuple[int, int]]) -> list[int]:
    return sorted({turn for first, last in nights for turn in range(first, last + 1)})


def _nights(turns: list[int]) -> list[list[int]]:
    runs = ([turn for _, turn in run] for _, run in groupby(enumerate(turns), lambda at: at[1] - at[0]))
    return [[run[0], run[-1]] for run in runs]


_WORDS: Words = {
    tables.GrenadierScenario: {
        "start": drafting.START,
        "minutes_a_turn": Word("Minutes a turn", part=RULES),
        "sides": drafting.SIDES,
        "sets_up_first": drafting.SETS_UP_FIRST,
        "night": Word("Night turns", kind="turns", part=RULES, read=_dark_turns, write=_nights),
        "visibility": Word("Visibility by day", "In hexes", blank="Any", part=RULES),
        "night_visibility": Word("Visibility at night", "In hexes", part=RULES),
        "crossing": Word("River crossing number", "The highest roll that crosses with engineers", part=RULES),
    },
    tables.SideTable: {
        "nation": drafting.SIDE["nation"],
        "morale": Word("Morale", _MORALE),
        "initiative": Word("Initiative"),
        "steps_per_initiative": Word("It drops by one for every", "Steps lost; 0 for never"),
        "groups": Word("Groups", one="group", caption=["name"], ways=drafting.WAYS_IN),
        "artillery": Word("Off-board artillery", "Each increment's strength, as in 16 16 12", part=SUPPORT),
        "aircraft": Word("Air strikes", part=SUPPORT, one="air strike", write=drafting.type_alone),
        "smoke": Word("Smoke markers", part=SUPPORT),
        "tank_leaders": Word("Tank leaders", part=SUPPORT),
        "entrenchments": Word("Entrenchments", part=SUPPORT),
        "minefields": Word("Minefields", part=SUPPORT),
        "spotters": Word("Limits on spotting", part=SUPPORT, one="limit on spotting"),
        **drafting.SIDE,
        "edge": Word("Friendly edge", "Its pieces flee that way", blank="West, then east", part=MORE),
        "efficient": Word("Efficient armour", "Two anti-tank shots a turn (11.2)", part=MORE),
        "combined_arms": Word("Combined arms", "Infantry with tanks", blank="As its nation", part=MORE),
        "id": drafting.SIDE_ID,
    },
    tables.GroupTable: {
        "name": Word("Name"),
        "pieces": Word("Units and leaders", kind="pieces", start=[], write=_shorthand),
        "zone": drafting.ZONE,
        "dug_in": Word("Dug in", when=["zone"]),
        "hidden": Word("Hidden", when=["zone"]),
        "arrives": drafting.ARRIVES,
        "entry": drafting.ENTRY,
        "roll": Word("On a roll of at least", when=["entry"]),
        "easier_every": Word("One easier every", "Turns; 0 for never", when=["entry"]),
        "morale": Word("Its own morale", _MORALE, blank="The side's", part=MORE),
    },
    tables.PiecesEntry: {
        **drafting.PIECE,
        "values": Word("Values", "Morale, fire bonus and morale bonus, as in 9-1-1", blank="By lot"),
        "reduced": Word("Reduced"),
        "morale": Word("Its own morale", _MORALE, blank="The group's", part=MORE),
        "efficient": Word("Efficient", blank="As its side", part=MORE),
        "id": drafting.PIECE_ID,
    },
    support.SortieEntry: {
        "type": Word("Aircraft", source="aircraft", start=ANY_AIRCRAFT),
        "arrives": Word("From turn"),
    },
    support.SpotterEntry: {
        "guns": Word("For these guns", source="guns", start=[]),
        "leaders": Word("Only these may spot", source="leaders", start=[]),
    },
    support.TrenchTable: {
        "zone": Word("Where they may be dug", start=[]),
        "count": Word("How many", blank="All"),
    },
    support.MineTable: {
        "zone": Word("Where they may be laid", start=[]),
        "strengths": Word("Strengths", "One for each marker, as in 3 2 1 0; 0 is a dummy", start=[1]),
    },
}


def _stock(kind: PieceType, colour: str) -> Stock:
    face = own_face(colour, kind.symbol, kind.name, [] if kind.leader else unit_values(kind, kind.values[-1]))
    if kind.leader:
        mounted = "Mounted" if kind.cavalry_leader else ""
        return Stock(kind.id, "Leaders", ["count", "values", "id"], kind.name, face, mounted)
    takes = ["count", "morale", "id", *["reduced"] * (kind.steps > 1), *["efficient"] * kind.afv]
    shelf = "Vehicles" if kind.vehicle else "Weapons" if kind.weapon else "Troops"
    return Stock(kind.id, shelf, takes, kind.name, face)


class GrenadierDrafter:
    file = tables.GrenadierScenario
    words = _WORDS
    nations = ("german", "soviet")
    inks = Inks(
        {"0": "Low ground"} | {str(level): f"Level {level}" for level in range(1, 21)},
        {"minor": "Minor river", "major": "Major river"},
    )

    def arsenals(self, units: Document) -> list[Arsenal]:
        arsenals = []
        for id_, nation in build_nations(units, "units").items():
            table = nation.table
            kinds = [kind for kind in nation.types.values() if table.kommissars or not kind.kommissar]
            kinds.sort(key=lambda kind: (kind.leader, kind.cavalry_leader, kind.kommissar))
            aircraft = {ANY_AIRCRAFT: "Drawn by lot"} | {n: row.name for n, row in table.aircraft.items()}
            stock = [_stock(kind, table.colour) for kind in kinds]
            arsenals.append(Arsenal(id_, table.name, table.colour, stock, {"aircraft": aircraft}))
        return arsenals

    def roll_call(self, sides: list[Document], units: Document) -> list[dict[str, Choices]]:
        nations, numbers = build_nations(units, "units"), Counter[str]()

        def next_id(stem: str) -> str:
            numbers[stem] += 1
            return f"{stem}-{numbers[stem]}"

        called: list[dict[str, Choices]] = []
        for side in sides:
            nation = nations.get(side.get("nation") or side.get("id", ""))
            guns = {next_id("oba"): f"Off-board {strength}" for strength in side.get("artillery", [])}
            leaders: dict[str, str] = {}
            for entry in (entry for group in side.get("groups", []) for entry in group.get("pieces", [])):
                if nation and (kind := nation.types.get(entry["type"])):
                    ids = [entry.get("id") or next_id(id_stem(kind)) for _ in range(entry.get("count", 1))]
                    names = {id_: counter_name(kind, id_) for id_ in ids}
                    guns |= names if kind.values[-1].bombard else {}
                    leaders |= names if kind.officer else {}
            called.append({"guns": guns, "leaders": leaders})
        return called

    def as_played(self, map_: Map, charts: Document) -> Map:
        return map_
