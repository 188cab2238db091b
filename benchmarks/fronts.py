"""Scenarios of any size at one density: a sector with 100 counters on 912 hexes, repeated."""

import json
from pathlib import Path
from random import Random

COLUMNS, ROWS = 48, 19  # of a sector. The columns are even, so that every sector has the same shape.
ACROSS = 2

FORCES = {
    "panzer-grenadier": {
        "german": "18 inf, 5 hmg, 2 eng, 2 mortar81, 2 at75, 4 truck, 7 pz4f2, 2 stug3g, maj, 2 capt, 5 lt",
        "soviet": "20 guards, 4 hmg, 2 eng, 2 mortar82, gun76, 4 truck, 7 t34m43, 2 t70, maj, 2 capt, 5 lt",
    },
    "panzer-leader": {
        "german": "16 rifle, 4 hmg, 4 at37, 2 how105, 8 truck, 8 pz2, 8 pz3",
        "french": "16 rifle, 4 hmg, 4 at25, 2 gun75, 8 truck, 8 h35, 8 s35",
    },
}
SIDE_TERMS = {
    "panzer-grenadier": {"morale": "8/7", "initiative": 3, "artillery": [16, 16]},
    "panzer-leader": {},
}


def write(system: str, sectors: int, folder: Path, layout: str = "close") -> Path:
    """Write the scenario with its map, and return its path.

    The sides set up "close" to each other, anywhere in their "halves", or far "apart" and with aircraft.
    """
    corners = [(n % ACROSS * COLUMNS, n // ACROSS * ROWS) for n in range(sectors)]
    aircraft = {"aircraft": [{"type": "any", "arrives": 1}] * 6} if layout == "apart" else {}
    sides = [
        {
            "id": side,
            **SIDE_TERMS[system],
            **aircraft,
            **({"edge": ("west", "east")[number]} if system == "panzer-grenadier" else {}),
            "groups": [
                {
                    "name": f"Sector {n + 1}",
                    "zone": _zone(layout, corners, corner, number),
                    "pieces": pieces.split(", "),
                }
                for n, corner in enumerate(corners)
            ],
        }
        for number, (side, pieces) in enumerate(FORCES[system].items())
    ]
    first, second = FORCES[system]
    scenario = {
        "kind": "scenario",
        "version": 1,
        "system": system,
        "title": f"A front of {sectors} sectors",
        "turns": 8,
        "sets_up_first": first,
        **({} if system == "panzer-grenadier" else {"moves_first": second}),
        "map": _map(corners),
        "sides": sides,
        "objectives": {"lead": {"kind": "loss-lead", "side": first, "at_least": 1}},
        "verdicts": [{"winner": first, "met": ["lead"]}, {"winner": second}],
    }
    path = folder / f"{system}-{layout}-{sectors}.toml"
    path.write_text("".join(f"{key} = {_toml(value)}\n" for key, value in scenario.items()), encoding="utf-8")
    return path


def _zone(layout: str, corners: list[tuple[int, int]], corner: tuple[int, int], side: int) -> str:
    width, height = max(corners)[0] + COLUMNS, max(top for _, top in corners) + ROWS
    if layout == "halves":
        start = (side * (width // 2 + 2), 0)
        return f"{_name(start, 1, 1)}..{_name(start, width // 2 - 2, height)}"
    left = corner[0] + 16 + 10 * side if layout == "close" else corner[0] // 8 + side * (width - 12)
    return f"{_name((left, corner[1]), 1, 3)}..{_name((left, corner[1]), 6, 17)}"


def _map(corners: list[tuple[int, int]]) -> dict[str, object]:
    """Every sector has the same scatter of woods, villages and hills, and one road across it."""
    hexes = [(column, row) for column in range(1, COLUMNS + 1) for row in range(1, ROWS + 1)]
    Random(0).shuffle(hexes)

    def everywhere(part: slice) -> str:
        return " ".join(_name(corner, *hex_) for corner in corners for hex_ in hexes[part])

    return {
        "version": 1,
        "columns": max(left for left, _ in corners) + COLUMNS,
        "rows": max(top for _, top in corners) + ROWS,
        "terrain": {"woods": everywhere(slice(0, 90)), "town": everywhere(slice(90, 120))},
        "levels": {"1": everywhere(slice(120, 160))},
        "roads": [{"path": f"{_name(corner, 1, 10)} {_name(corner, COLUMNS, 10)}"} for corner in corners],
    }


def _name(corner: tuple[int, int], column: int, row: int) -> str:
    return f"{corner[0] + column:02}{corner[1] + row:02}"


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_toml(each)}" for key, each in value.items()) + " }"
    return f"[{', '.join(map(_toml, value))}]" if isinstance(value, list) else json.dumps(value)
