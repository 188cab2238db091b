"""The map of each turn, and single counters."""

from markupsafe import Markup

from hexside.board.map import Map
from hexside.drawing import COUNTER, HEX, counter_svg, map_size, positions
from hexside.drawing.hexes import centre
from hexside.drawing.svg import document
from hexside.engine.views import PieceView
from hexside.reports.after_action.chronicle import Chronicle, Turn
from hexside.reports.after_action.losses import Loss
from hexside.reports.frames import frame_svg
from hexside.reports.sheets import Sheets, Window

_MARGIN, _NARROWEST = 2.5 * HEX, 20 * HEX


def turn_picture(chronicle: Chronicle, turn: Turn, losses: list[Loss], sheets: Sheets) -> Markup:
    """The position at its end, with its moves, its lines of fire and where counters were lost."""
    game = chronicle.game
    grid = game.scenario.map.grid
    shots = [
        (source, event.data["hex"])
        for event in turn.events
        if event.kind == "attack" and event.data.get("hex") in grid.by_name
        for source in event.data.get("sources", ())
        if source in grid.by_name
    ]
    fallen = [
        loss.hex for loss in losses if loss.turn == turn.turn and loss.final and loss.hex in grid.by_name
    ]
    layers = frame_svg(turn, game, sheets.stamps, positions.shots_svg(grid, shots))
    crosses = positions.crosses_svg(grid, fallen, sheets.stamps)
    window = _window(game.scenario.map, turn) if turn.turn else None
    return sheets.picture(game.scenario.map, f"The map: {turn.title}", layers, crosses, window=window)


def _window(map_: Map, turn: Turn) -> Window | None:
    """The part of the map that holds every counter, objective, move and attack."""
    grid, (width, height) = map_.grid, map_size(map_)
    names = [piece["hex"] for piece in turn.view["pieces"]] + list(turn.view["control"])
    for event in turn.events:
        if event.kind in ("step", "attack", "loss"):
            names += [event.data.get(key) for key in ("from", "to", "hex")] + event.data.get("sources", [])
    points = [centre(grid, grid.by_name[name]) for name in names if name in grid.by_name]
    if not points:
        return None
    xs, ys = [point.real for point in points], [point.imag for point in points]
    across, down = max(xs) - min(xs) + 2 * _MARGIN, max(ys) - min(ys) + 2 * _MARGIN
    across = min(width, max(across, _NARROWEST, down))
    down = min(height, max(down, across / 2))
    left = min(max(0, (min(xs) + max(xs) - across) / 2), width - across)
    top = min(max(0, (min(ys) + max(ys) - down) / 2), height - down)
    return complex(left, top), across, down


def counter_picture(piece: PieceView, sheets: Sheets) -> Markup:
    art = sheets.stamps.use(counter_svg({**piece["face"], "marks": []}), 1 + 1j)
    return Markup(document(COUNTER + 4, COUNTER + 4, piece["name"], art))
