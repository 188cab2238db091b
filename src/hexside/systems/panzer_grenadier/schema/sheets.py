"""The unit list and the charts as a spreadsheet has them."""

import re

from hexside.files.documents import Document
from hexside.files.sheets.grids import Grid
from hexside.files.sheets.headed import Column, Entry
from hexside.files.sheets.listings import (
    MODIFIER,
    NATION,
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
from hexside.files.sheets.notations import Choice, Part, Pattern, Several, Tick, Unreadable, Whole
from hexside.files.sheets.tables import Heading, SheetTable
from hexside.systems.panzer_grenadier.rules.charts import MODIFIERS
from hexside.systems.panzer_grenadier.schema.charts import ASSAULT_RESULTS, FIRE_RESULTS
from hexside.systems.panzer_grenadier.schema.units import CLASSES, SYMBOLS

_FIGURE = "(0|[1-9][0-9]?)"
_FIRE = Pattern(f"{_FIGURE}-{_FIGURE}(/{_FIGURE}-{_FIGURE})?", "5-3, or with a reduced side 5-3/3-2")


class _Leader(Pattern):
    def __init__(self) -> None:
        super().__init__("[1-9][0-9]?-[0-9]-[0-9]", "9-1-1")

    def read(self, text: str) -> str:
        values: str = super().read(text)
        morale, *bonuses = map(int, values.split("-"))
        if morale <= max(bonuses):
            raise Unreadable(f"'{values}' should have the morale first, as in 9-1-1")
        return values


class _Pool(Several):
    def __init__(self) -> None:
        super().__init__(_Leader(), r"[,;\s]")

    def read(self, text: str) -> list[str]:
        pool: list[str] = super().read(re.sub(r" ?([-–—−]) ?", r"\1", text))
        return pool


class _Height(Part):
    wanted = "0, ½ or 1"

    def read(self, text: str) -> int | float:
        height = super().read(text)
        if height not in (0, "1/2", 1):
            raise Unreadable(f"'{text[:40]}' should be {self.wanted}")
        return 0.5 if isinstance(height, str) else height


def _unarmoured(unit: Document) -> None:
    """2.1: such a counter has no armour printed on it."""
    if unit.get("class") in ("truck", "wagon"):
        unit.setdefault("armour", -1)


_UNITS = Roster(
    "Units",
    "A fire value is strength-range, as on the counter. After a slash comes the reduced side's: 5-3/3-2.",
    "units",
    "Unit",
    [
        name_column(20),
        Column(
            "Class",
            ("class",),
            Choice("class", CLASSES),
            f"What the rules take it for: {', '.join(CLASSES)}.",
            "type",
            needed=True,
        ),
        Column(
            "Direct fire", ("direct",), _FIRE, "5-3, or for a unit of two steps 5-3/3-2.", "direct,df", ""
        ),
        Column("Bombardment", ("bombard",), _FIRE, "As for direct fire.", "bombard,indirect fire", ""),
        Column("Anti-tank", ("anti_tank",), _FIRE, "As for direct fire.", "at,anti-tank fire", ""),
        Column("Armour", ("armour",), Whole(), "For a vehicle. A truck or a wagon has -1.", usual=0),
        Column(
            "Movement", ("movement",), Whole(), "0 for a gun that must be towed.", "move,ma,mp", needed=True
        ),
        Column("Open top", ("open_top",), Tick(), "Yes for an open-top vehicle.", usual=False),
        Column(
            "Symbol",
            ("symbol",),
            Choice("symbol", SYMBOLS),
            "In place of its class's picture, such as smg, anti-tank-gun, light-tank or heavy-tank.",
            "picture",
            "",
        ),
    ],
    _unarmoured,
)
_LEADERS = Listing(
    "Leaders",
    "units",
    "List each leader counter's morale, fire bonus and morale bonus, as in 9-1-1, with commas between.",
    NATION,
    ("nations",),
    [
        Column("Leaders", ("leaders",), _Pool(), "They are drawn with equal chances.", needed=True),
        Column("Kommissars", ("kommissars",), _Pool(), "Likewise, if it has any.", "commissars", []),
    ],
)
_AIRCRAFT = Roster(
    "Aircraft",
    "Each has one strength, or both.",
    "aircraft",
    "Aircraft",
    [
        name_column(40),
        Column("Direct fire", ("direct",), Whole(), "Its strength.", "direct,df", 0),
        Column("Anti-tank", ("anti_tank",), Whole(), "Its strength against armour.", "at,anti-tank fire", 0),
    ],
)
_NATIONS = nations(
    [
        Column(
            "Friendly fire",
            ("friendly_fire",),
            Whole(),
            "The highest roll at which its bombardment hits its own units next to the target (9.5).",
            usual=2,
            needed=True,
        ),
        Column(
            "Combined arms",
            ("combined_arms",),
            Tick(),
            "Yes if its infantry with tanks gains a column in assaults, unless a scenario says otherwise.",
            usual=False,
        ),
    ]
)

_SHIFT = Whole(signed=True)
_COSTS = cost_columns(("costs",), "Foot", "Motorized,motor", "Mechanized,mech,mechanised")
_SEEN = Column(
    "Spotted within",
    ("seen_within",),
    Whole(),
    "Beyond this range a piece in it is not spotted.",
    "seen within",
    0,
)
_TERRAIN = Listing(
    "Terrain",
    "charts",
    "P is prohibited. A hill's cost is added to that of its terrain. The shifts for hills and rivers "
    "are among the modifiers.",
    TERRAIN,
    ("terrain",),
    [
        *_COSTS,
        Column("Blocks sight", ("screen",), _Height(), "How many levels high: 1 or 1/2.", "screen", 0),
        Column("Raises", ("raises",), Tick(), "Yes if those in it stand a level higher.", usual=False),
        _SEEN,
        Column("No digging", ("digging",), Tick(means=False), "Yes if nobody can dig in there.", usual=True),
        Column(
            "Direct fire", ("direct",), _SHIFT, "The shift in columns, against a target in it.", "direct", 0
        ),
        Column("Bombardment", ("bombardment",), _SHIFT, "Likewise.", "bombard", 0),
        Column("Anti-tank", ("anti_tank",), _SHIFT, "Added to the roll.", "at,anti-tank fire", 0),
        Column("Assault", ("assault",), _SHIFT, "The attacker's shift in columns.", usual=0),
    ],
    blank={},
    fixed=[
        Entry(("Hill",), ("features", "hill"), [*_COSTS, _SEEN]),
        Entry(("Road",), ("features", "road"), _COSTS),
        Entry(("Minor river",), ("features", "river"), _COSTS),
    ],
)

_COLUMNS = "Each column is headed by its least strength; add or remove columns as you need."
_CHECKS = "M, M1 and M2 are morale checks, and a dash is no effect."
_FIRE_KEY = f"{_COLUMNS} {_CHECKS} X, 2X and 3X are steps lost."
_GRIDS = [
    Grid(title, key, rolls, list(results), (table, "rows"), (table, "columns"))
    for title, key, rolls, results, table in (
        ("Direct fire", _FIRE_KEY, range(2, 13), FIRE_RESULTS, "direct"),
        ("Bombardment", _FIRE_KEY, range(2, 13), FIRE_RESULTS, "bombardment"),
        (
            "Assault",
            f"{_COLUMNS} {_CHECKS} 1, 2 and 3 are steps lost.",
            range(1, 7),
            ASSAULT_RESULTS,
            "assault",
        ),
    )
]

_ATTACKS = {
    "direct": "Direct fire",
    "bombardment": "Bombardment",
    "anti_tank": "Anti-tank",
    "assault": "Assault",
    "air": "Aircraft",
}
_MODIFIERS = Figures(
    "Modifiers",
    "Those for anti-tank fire and aircraft are added to the roll, and the others shift the column. "
    "Put 0 for one that your charts do not have.",
    [Heading("Attack", also="fire"), Heading("Case", also="condition")],
    MODIFIER,
    [
        Figure(
            (_ATTACKS[key.split(".")[0]], label[0].upper() + label[1:]),
            ("modifiers", *key.split(".")),
            f"§ {rule}",
        )
        for key, (label, rule) in MODIFIERS.items()
    ],
)
_OTHERS = Figures(
    "Other figures",
    "The other numbers that the charts and the rules give.",
    [Heading("Figure")],
    VALUE,
    [
        Figure((label,), tuple(key.split(".")), f"§ {rule}")
        for label, key, rule in (
            ("Sight by day, in hexes", "sight", "8.1"),
            ("More sight for each level above the target", "sight_per_level", "8.1"),
            ("Direct fire: the highest net shift", "most_direct_shift", "10.2"),
            ("Direct fire: the lowest net shift", "least_direct_shift", "10.2"),
            ("Friendly fire: its strength", "friendly_fire_strength", "9.5"),
            ("Anti-tank fire: the total that costs a step", "anti_tank.step", "11.1"),
            ("Anti-tank fire: the total that eliminates", "anti_tank.eliminated", "11.1"),
            ("Aircraft: the roll that finds the target", "aircraft_find_on", "15.2"),
            ("Aircraft: the range of anti-aircraft guns", "anti_aircraft_range", "15.2"),
            ("Mines: the roll that forces a check", "mines.check", "16.7"),
            ("Mines: the roll that costs a step", "mines.step", "16.7"),
        )
    ],
)

SHEETS: tuple[SheetTable, ...] = (
    _UNITS,
    _LEADERS,
    _AIRCRAFT,
    _NATIONS,
    _TERRAIN,
    *_GRIDS,
    _MODIFIERS,
    _OTHERS,
)
