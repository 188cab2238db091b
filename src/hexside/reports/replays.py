"""The games that a report shows, played again: their frames for the page's player, and their records."""

import io
import json
import zipfile
import zlib
from base64 import b64encode
from dataclasses import dataclass

from markupsafe import Markup

from hexside.api import Game
from hexside.drawing.positions import Stamps
from hexside.drawing.svg import element
from hexside.engine.errors import BadInput
from hexside.reports.frames import Frame, frame_svg, frames_of
from hexside.reports.privacy import PARTS, file_name
from hexside.reports.sheets import Sheets, data_address
from hexside.reports.typical import Choice


@dataclass(frozen=True)
class Replay:
    """`picture` shows the `last` frame. The `reel` has them all, compressed, and `archive` the record."""

    picture: Markup
    last: Frame
    reel: str
    name: str
    archive: str


def replay_of(choice: Choice, number: int, sheets: Sheets) -> Replay | None:
    """None if the game comes out otherwise this time, as it may with a user's player."""
    batch, index = choice.simulation.batch, choice.played.index
    try:
        game = choice.simulation.replay(index)
    except BadInput:
        return None
    if game.outcome is None or game.digest() != choice.played.digest:
        return None
    frames, stamps = list(frames_of(game, batch.start(index))), Stamps(f"game-{number}-")
    if not frames:  # nobody had anything to decide
        return None
    stills = [_still(frame, game, stamps) for frame in frames]
    reel = json.dumps({"frames": stills, "art": stamps.defs()}, separators=(",", ":"))
    layer = element("g", frame_svg(frames[-1], game, sheets.stamps), data_position="")
    name = "-".join(filter(None, [game.scenario.id, choice.when, f"{batch.seed}-{index + 1:04}"]))
    return Replay(
        sheets.picture(game.scenario.map, f"The position in game {index + 1}", layer),
        frames[-1],
        b64encode(zlib.compress(reel.encode(), 9)).decode(),
        name,
        data_address("application/zip", _zipped(f"{name}.json", game)),
    )


def _still(frame: Frame, game: Game, stamps: Stamps) -> dict[str, object]:
    colours = {side["id"]: side["colour"] for side in frame.view["sides"]}
    return {
        "title": frame.title,
        "standing": frame.standing,
        "picture": frame_svg(frame, game, stamps),
        "log": [[event.kind, colours.get(event.side, ""), event.text, event.rule] for event in frame.log],
    }


def _zipped(name: str, game: Game) -> bytes:
    """The record holds its files whole, so the folders that they came from can go."""
    record = game.record()
    scenario = record["documents"]["scenario"]
    scenario |= {part: file_name(scenario[part]) for part in PARTS if isinstance(scenario.get(part), str)}
    entry, packed = zipfile.ZipInfo(name), io.BytesIO()  # dated 1980, so that the bytes repeat
    entry.create_system = 0
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr(entry, json.dumps(record, separators=(",", ":")) + "\n", zipfile.ZIP_DEFLATED, 9)
    return packed.getvalue()
