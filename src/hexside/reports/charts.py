"""The charts that a batch was played with, as tables, read from its chart file."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from hexside import catalog
from hexside.catalog.provenance import provenance_of
from hexside.engine.events import signed
from hexside.files.documents import Document

_ODDS = ["1-4", "1-3", "1-2", "1-1", "2-1", "3-1", "4-1"]  # the file's format fixes them
_HEADINGS = {
    "anti_tank": "Anti-tank",
    "direct": "Direct fire",
    "screen": "Blocks sight",
    "raises": "Raises",
    "seen_within": "Seen within",
    "digging": "Digging in",
    "open": "Overrun",
}
_MARKS = {"-": "·", "–": "·", "—": "·"}


@dataclass(frozen=True)
class Chart:
    """Each row starts with its heading. A `combat` table's cells are results."""

    title: str
    columns: list[str]
    rows: list[list[str]]
    note: str = ""
    combat: bool = False


@dataclass(frozen=True)
class Charts:
    """`own` and `own_units` name the user's files, where those are used in place of ours."""

    own: str
    own_units: str
    combat: list[Chart]
    terrain: Chart
    numbers: dict[str, str]


def charts_of(box: catalog.Box) -> Charts:
    document, whose = box.documents["charts"], provenance_of(box)
    by_odds = "results" in document
    movers = ("Foot", "Vehicle", "Truck") if by_odds else ("Foot", "Motorized", "Mechanized")
    extra = "A gully bank" if by_odds else "A hill"
    return Charts(
        whose.charts,
        whose.units,
        _odds_tables(document) if by_odds else _fire_tables(document),
        _terrain(document, movers, extra),
        _numbers(document),
    )


def _words(key: str) -> str:
    return _HEADINGS.get(key, key.replace("_", " ").capitalize())


def _results(title: str, columns: list[str], rows: Iterable[tuple[int, str]], note: str) -> Chart:
    cells = [
        [str(roll).replace("-", "−"), *(_MARKS.get(cell, cell) for cell in row.upper().split())]
        for roll, row in sorted(rows)
    ]
    return Chart(title, ["Roll", *columns], cells, note, combat=True)


def _strengths(least: list[int]) -> list[str]:
    return [*map(str, least[:-1]), f"{least[-1]}+"]


def _fire_tables(document: Document) -> list[Chart]:
    checks = "M, M1 and M2 are morale checks."
    tables = [
        ("direct", 2, f"Two dice, by strength. {checks} Each X is a step lost."),
        ("bombardment", 2, "Two dice, by strength. The results are those of direct fire."),
        ("assault", 1, f"One die, by strength. {checks} A number is so many steps lost."),
    ]
    return [
        _results(
            _words(key), _strengths(document[key]["columns"]), enumerate(document[key]["rows"], dice), note
        )
        for key, dice, note in tables
    ]


def _odds_tables(document: Document) -> list[Chart]:
    def by_roll(rows: Mapping[str, str]) -> list[tuple[int, str]]:
        return [(int(roll), row) for roll, row in rows.items()]

    flak = document["anti_aircraft"]
    results = "One modified die, by odds. X destroys, D disperses, and DD destroys what is dispersed already."
    driven = "One die, by strength. A drives the aircraft off, and X destroys it."
    return [
        _results("Combat results", _ODDS, by_roll(document["results"]), results),
        _results("Anti-aircraft fire", _strengths(flak["strengths"]), by_roll(flak["results"]), driven),
    ]


def _terrain(document: Document, movers: tuple[str, ...], extra: str) -> Chart:
    listed = [*document["terrain"].items(), *document["features"].items()]
    rows = [(name, row if isinstance(row, dict) else {"costs": row}) for name, row in listed]
    keys = list(dict.fromkeys(key for _, row in rows for key in row if key != "costs"))
    cells = [
        [_words(name), *map(str, row["costs"]), *(_cell(key, row.get(key, "")) for key in keys)]
        for name, row in rows
    ]
    note = f"First the costs to move: P is prohibited. {extra} costs extra. Signed figures modify an attack."
    return Chart("Terrain", ["", *movers, *map(_words, keys)], cells, note)


def _cell(key: str, value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(map(str, value))
    return signed(value) if isinstance(value, int) and key not in ("screen", "seen_within") else str(value)


def _numbers(document: Document) -> dict[str, str]:
    """The rest of the file, a line for each of its tables."""

    def told(figures: Mapping[str, object], modifiers: bool) -> str:
        return ", ".join(
            f"{key.replace('_', ' ')} {signed(value) if modifiers or value < 0 else value}"
            for key, value in figures.items()
            if isinstance(value, int) and key != "version"
        )

    modifiers = document["modifiers"]
    lines = {
        f"{_words(key)} modifiers": told(row, True) for key, row in modifiers.items() if isinstance(row, dict)
    }
    lines["Die modifiers"] = told(modifiers, True)
    lines |= {f"{_words(key)} rolls": told(document.get(key, {}), False) for key in ("anti_tank", "mines")}
    lines["Other figures"] = told(document.get("figures", document), False)
    return {title: line for title, line in lines.items() if line}
