"""A side's view as text."""

from hexside.board.grid import Grid
from hexside.board.map import Map
from hexside.engine.views import PieceView, View


def as_text(view: View, ground: Map) -> str:
    letters = {side["id"]: letter for side, letter in zip(view["sides"], "AB", strict=True)}
    shown = [piece for piece in view["pieces"] if piece["where"] == "map"]
    lines = [
        f"{view['scenario']}, turn {view['turn']} of {view['turns']}",
        *_map(view, ground, letters, shown),
        *_corners(ground.grid),
    ]
    for side, letter in letters.items():
        lines.append(f"{letter} {side}: {'; '.join(_piece(p) for p in shown if p['side'] == side)}")
    lines += [f"{marker['hex']}: {marker['title']}" for marker in view["markers"]]
    lines += [f"{objective['text']}: {objective['standing']}" for objective in view["objectives"]]
    if view["pending"]:
        lines.append(f"{view['pending']['side']}: {view['pending']['prompt']}")
    if view["outcome"]:
        lines.append(view["outcome"]["text"])
    return "\n".join(line.rstrip() for line in lines)


def _piece(piece: PieceView) -> str:
    marks = ["reduced"] * piece["face"]["reduced"] + piece["face"]["marks"]
    return f"{piece['id']} {piece['hex']}" + (f" ({', '.join(marks)})" if marks else "")


def _map(view: View, ground: Map, letters: dict[str, str], shown: list[PieceView]) -> list[str]:
    """Two lines to a row, since every other column sits half a hex lower."""
    grid = ground.grid
    lines = [["    "] * grid.columns for _ in range(2 * grid.rows)]
    for hex_, name in enumerate(grid.names):
        stack = [letters[piece["side"]] for piece in shown if piece["hex"] == name]
        sides = "".join(sorted(set(stack)))
        pieces = f"{sides}{min(len(stack), 9)}"[:2] if stack else "*" * (name in view["control"])
        lines[grid.depth(hex_)][grid.column(hex_) - 1] = f"{_ground(ground, hex_)}{pieces:3}"
    return [
        "   " + "".join(f"{column + 1:02}  " for column in range(grid.columns)),
        *(("   " if n % 2 else f"{n // 2 + 1:02} ") + "".join(line) for n, line in enumerate(lines)),
    ]


def _corners(grid: Grid) -> list[str]:
    """Unless the margins spell the hexes' names."""
    first, last = grid.names[0], grid.names[-1]
    return [] if first == "0101" else [f"{first} is at the top left, and {last} at the bottom right"]


def _ground(ground: Map, hex_: int) -> str:
    if ground.river_size[hex_]:
        return "=" if ground.is_bridge(hex_) else "~"
    if ground.terrain[hex_] != "clear":
        return ground.terrain[hex_][0]
    return "+" if ground.road_links[hex_] else "."
