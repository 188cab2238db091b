"""A finished game as a run of stills, each with the log that led to it."""

from collections.abc import Iterator
from dataclasses import dataclass

from hexside.api import Game
from hexside.drawing import positions
from hexside.drawing.markers import UNKNOWN
from hexside.drawing.positions import Stamps
from hexside.engine.events import Event
from hexside.engine.views import Marker, PieceView, View

_FRAMES = 40  # about as many, and at least one a turn
_FEWEST_EVENTS = 8
_OPENINGS = ("turn", "segment", "activation")


@dataclass(frozen=True)
class Frame:
    """`view` has what either side knows."""

    turn: int
    view: View
    events: list[Event]

    @property
    def log(self) -> list[Event]:
        return [event for event in self.events if event.kind != "step"]

    @property
    def title(self) -> str:
        return f"Turn {self.turn} of {self.view['turns']}" if self.turn else "Set-up"

    @property
    def standing(self) -> str:
        outcome = self.view["outcome"]
        return outcome["text"] if outcome else f"If it ended now: {self.view['leading']['text']}"


def frames_of(finished: Game, fresh: Game) -> Iterator[Frame]:
    """`fresh` is the same game before its first action, and is played through."""
    core, events, shown = fresh.core, fresh.journal.events, 0
    enough = max(_FEWEST_EVENTS, len(finished.journal.events) / _FRAMES)
    for action in finished.journal.actions:
        turn, rests = core.turn, core.rests
        core.play(action)
        ended = core.turn != turn or core.outcome is not None
        if ended or (turn and core.rests != rests and len(events) - shown >= enough):
            told = events[shown:] if core.outcome else _less_opening(events[shown:], turn, ended)
            if told:
                shown += len(told)
                yield Frame(turn, open_view(fresh), told)


def _less_opening(events: list[Event], turn: int, ended: bool) -> list[Event]:
    """The rules run on to the next decision. What only announces that belongs to the next frame."""
    cut = len(events)
    for place in reversed(range(len(events))):
        event = events[place]
        if event.kind in ("step", "attack") or "states" in event.data or (ended and event.turn == turn):
            break
        if event.kind in _OPENINGS:
            cut = place
    return events[:cut]


def open_view(game: Game) -> View:
    """What either side knows."""
    views = [game.view(side) for side in game.sides]
    pieces: list[PieceView] = [p for view in views for p in view["pieces"] if p["side"] == view["side"]]
    markers: list[Marker] = []
    for hex_ in dict.fromkeys(marker["hex"] for view in views for marker in view["markers"]):
        accounts = [[marker for marker in view["markers"] if marker["hex"] == hex_] for view in views]
        markers += max(accounts, key=lambda here: (len(here), sum(m["text"] != UNKNOWN for m in here)))
    return {**views[0], "pieces": pieces, "markers": markers}


def frame_svg(frame: Frame, game: Game, stamps: Stamps, beneath: str = "") -> str:
    """The position, with the moves and attacks since the frame before. The counters lie on `beneath`."""
    grid, view = game.scenario.map.grid, frame.view
    colours = {side["id"]: side["colour"] for side in view["sides"]}
    steps = [
        (event.side, (event.data["from"], event.data["to"]))
        for event in frame.events
        if event.kind == "step" and all(event.data.get(end) in grid.by_name for end in ("from", "to"))
    ]
    attacked = [event.data.get("hex", "") for event in frame.events if event.kind == "attack"]
    holders = {hex_: colours.get(side or "") for hex_, side in view["control"].items()}
    layers = [
        positions.ground_svg(grid, view["markers"], view["pieces"], stamps),
        *(positions.trail_svg(grid, [s for by, s in steps if by == side], c) for side, c in colours.items()),
        positions.targets_svg(grid, [hex_ for hex_ in attacked if hex_ in grid.by_name]),
        beneath,
        positions.flags_svg(grid, holders, stamps),
        positions.stacks_svg(grid, view["pieces"], stamps),
    ]
    return "".join(layers)
