"""The unit list and the charts as a spreadsheet has them."""

from typing import Any

from hexside.files.sheets.cells import plain
from hexside.files.sheets.grids import Grid
from hexside.files.sheets.headed import Column, Entry
from hexside.files.sheets.listings import (
    MODIFIER,
    TERRAIN,
    VALUE,
    Figure,
    Figures,
    Listing,
    Roster,
    cost_columns,
    name_column,
    nations,
)
from hexside.files.sheets.notations import Choice, Notation, Pattern, Several, Tick, Whole
from hexside.files.sheets.tables import Heading, SheetTable
from hexside.systems.panzer_leader.rules.charts import COLUMNS
from hexside.systems.panzer_leader.rules.units import MOBILITIES
from hexside.systems.panzer_leader.schema.charts import FLAK_RESULTS, FLAK_ROLLS, RESULTS, ROLLS
from hexside.systems.panzer_leader.schema.units import FLAGS, SYMBOLS, WEAPONS, WORKS


class _Range(Pattern):
    nothing = 0

    def __init__(self) -> None:
        super().__init__(r"\d{1,2}(\*|[.,]0+)?", "2 or 2*")

    def read(self, text: str) -> int | str:
        range_: str = super().read(text.replace("∗", "*"))
        return range_ if range_.endswith("*") else Whole().read(range_)


class _Flags(Several):
    def __init__(self) -> None:
        super().__init__(Choice("flag", FLAGS), r"[,;\s]")
        self.nothing = ""

    def read(self, text: str) -> str:
        return " ".join(super().read(text))

    def write(self, value: Any) -> str:
        return str(value)


class _Piece(Notation):
    def read(self, text: str) -> str:
        return plain(text)


_SYMBOL = Column(
    "Symbol",
    ("symbol",),
    Choice("symbol", SYMBOLS),
    f"Its picture: {', '.join(SYMBOLS)}.",
    "picture",
    needed=True,
)
_FLAG_KEY = """What it can do, with spaces between:
OR overruns, and ORs only soft targets. CA close assaults, and CAs only with other infantry.
ENG is an engineer, IF fires indirectly, AA fires at aircraft, and CP is a command post.
Ci carries only infantry. Hv is a heavy load. C and Lt change nothing. SWIM is a swimming tank.
For optional rules: QM may quick-march, TUR has a turret, SSC has smoke shells, FOF has a field of fire, and \
FOFc needs a carrier to turn.
With the 1940 rules: x2 stacks as two, SLOPE pays 2 for a slope, and SUB lands submerged."""
_UNITS = Roster(
    "Units",
    "Attack to Movement are as on the counter. The other columns tell the rules what kind of unit it is.",
    "units",
    "Unit",
    [
        name_column(20),
        Column("Attack", ("attack",), Whole(), "0 or a dash if it has none.", "att,af,attack strength"),
        Column(
            "Weapon",
            ("weapon",),
            Choice("weapon class", WEAPONS, nothing="-"),
            f"Its class: {', '.join(WEAPONS[:-1])}, or a dash.",
            "class,weapon class",
        ),
        Column("Range", ("range",), _Range(), "With its star, if it has one: 2*.", "rng,rf"),
        Column("Defence", ("defence",), Whole(), "1 at least.", "def,df,defence strength", needed=True),
        Column("Movement", ("movement",), Whole(), "0 for a gun.", "move,ma,mf,mp,movement allowance"),
        Column(
            "Target",
            ("target",),
            Choice("kind of target", "AS", {"armoured": "A", "hard": "A", "soft": "S"}),
            "A for armoured, S for soft.",
            "target class",
            needed=True,
        ),
        Column(
            "Moves as",
            ("moves",),
            Choice("way of moving", MOBILITIES),
            f"One of {', '.join(MOBILITIES)}.",
            "moves",
            needed=True,
        ),
        Column("Flags", ("flags",), _Flags(), _FLAG_KEY, usual=""),
        _SYMBOL,
        Column(
            "In set", ("in_set",), Whole(nothing=None), "How many the game has. For information.", usual=None
        ),
        Column("Composition", ("composition",), Notation(), "For information.", usual=""),
    ],
)
_FORMATIONS = Roster(
    "Formations",
    "A scenario can name one in place of its counters. Its parts are ids of units and other formations.",
    "formations",
    "Formation",
    [
        Column("Name", ("name",), Notation(), "As the briefing prints it.", needed=True),
        Column(
            "Parts",
            ("parts",),
            Several(_Piece()),
            "With commas between: 3 rifle-company, hmg, 2 at37 in truck.",
            needed=True,
        ),
    ],
)
_AIRCRAFT = Roster(
    "Aircraft",
    "One without any strength is an observation plane.",
    "aircraft",
    "Aircraft",
    [
        name_column(20),
        *(
            Column(weapon.capitalize(), (weapon,), Whole(), "Its attack strength with them.", usual=0)
            for weapon in ("guns", "bombs", "rockets")
        ),
        _SYMBOL,
    ],
)
_NATIONS = nations(
    [
        Column("Stacking", ("stack",), Whole(), "How many units fit in a hex.", "stack", 4, needed=True),
        Column("Rout modifier", ("rout_modifier",), Whole(signed=True), "Added to a rout check.", usual=0),
    ]
)

_MOVERS = ("Foot", "Vehicle,vehicles", "Truck,trucks")
_TERRAIN = Listing(
    "Terrain",
    "charts",
    "P is prohibited but along a road. Cavalry pays as vehicles do. A slope or a stream costs this "
    "or its terrain, whichever is more. A gully's bank costs extra.",
    TERRAIN,
    ("terrain",),
    [
        *cost_columns(("costs",), *_MOVERS),
        Column("Die", ("die",), Whole(signed=True), "Added to the attacker's roll.", "attacker's die,drm", 0),
        Column("Cover", ("cover",), Tick(), "Yes if units in it must be spotted.", usual=False),
        Column("Open", ("open",), Tick(), "Yes if it can be overrun.", "overrun", False),
        Column(
            "Bars",
            ("bars",),
            Several(Choice("work", WORKS), r"[,;\s]"),
            f"What cannot be placed there: {', '.join(WORKS)}.",
            usual=[],
        ),
    ],
    blank={},
    fixed=[
        Entry((key.replace("_", " ").capitalize(),), ("features", key), cost_columns((), *_MOVERS))
        for key in ("road", "slope", "stream", "gully_bank")
    ],
)
_RESULTS = Grid(
    "Combat results",
    "By the modified die. X destroys, D disperses, DD destroys the dispersed, and a dash is no effect.",
    ROLLS,
    RESULTS,
    ("results",),
    odds=COLUMNS,
    by_roll=True,
)
_FLAK = Grid(
    "Anti-aircraft fire",
    "Each column is headed by its least strength; add or remove columns as you need. "
    "X shoots down, A drives off, and a dash is no effect.",
    FLAK_ROLLS,
    FLAK_RESULTS,
    ("anti_aircraft", "results"),
    ("anti_aircraft", "strengths"),
    by_roll=True,
)
_MODIFIERS = Figures(
    "Modifiers",
    "They are added to the attacker's die. Those for the ground are in the terrain chart.",
    [Heading("Case", also="condition")],
    MODIFIER,
    [
        Figure(("A target is dispersed already",), ("modifiers", "dispersed"), "PL 12.3"),
        Figure(("Overrun",), ("modifiers", "overrun"), "PL 13.6"),
        Figure(("Close assault",), ("modifiers", "assault"), "PL 14.3"),
        Figure(("Target is a swimming tank",), ("modifiers", "swimming"), "PL 18.6"),
    ],
)
_OTHERS = Figures(
    "Other figures",
    "The other numbers that the charts and the rules give.",
    [Heading("Figure")],
    VALUE,
    [
        Figure((label,), ("figures", key), f"PL {rule}")
        for label, key, rule in (
            ("Class H: the range up to which it is not halved against armour", "shell_range", "10.4"),
            ("Mines: their odds, to 1", "mine_odds", "15.1"),
            ("Defence of a tank bridge", "tank_bridge", "16.7"),
            ("Defence of a truck bridge", "truck_bridge", "16.7"),
            ("Aircraft: sight into the open, in hexes", "air_open", "17.3"),
            ("Aircraft: sight of a unit that fires from cover", "air_cover", "17.3"),
            ("Aircraft: bursts of their machine guns", "bursts", "17.5"),
            ("Defence in a landing craft", "craft", "18.6"),
        )
    ],
)

SHEETS: tuple[SheetTable, ...] = (
    _UNITS,
    _FORMATIONS,
    _AIRCRAFT,
    _NATIONS,
    _TERRAIN,
    _RESULTS,
    _FLAK,
    _MODIFIERS,
    _OTHERS,
)
