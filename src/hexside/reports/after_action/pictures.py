"""The map of each turn, and single counters."""

from markupsafe import Markup

from hexside.drawing import COUNTER, counter_svg, positions
from hexside.drawing.svg import document
from hexside.engine.views import PieceView
from hexside.reports.after_action.chronicle import Chronicle, Turn
from hexside.reports.after_action.losses import Loss
from hexside.reports.frames import frame_svg
from hexside.reports.sheets import Sheets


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
    return sheets.picture(game.scenario.map, f"The map: {turn.title}", layers, crosses)


def counter_picture(piece: PieceView, sheets: Sheets) -> Markup:
    art = sheets.stamps.use(counter_svg({**piece["face"], "marks": []}), 1 + 1j)
    return Markup(document(COUNTER + 4, COUNTER + 4, piece["name"], art))
