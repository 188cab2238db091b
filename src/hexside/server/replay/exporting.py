"""The files that a seat can download."""

import json
import re

from fastapi.responses import Response

from hexside.server.errors import Forbidden
from hexside.server.match import Match
from hexside.server.replay.shelf import Shelf
from hexside.server.replay.timeline import Onlooker
from hexside.server.seats import COMPUTERS


def _download(onlooker: Onlooker, ending: str, text: str, media_type: str) -> Response:
    stem = "-".join(re.findall("[a-z0-9]+", onlooker.game.scenario.title.lower()))[:60] or "game"
    disposition = f'attachment; filename="{stem}{ending}"'
    return Response(text, media_type=media_type, headers={"Content-Disposition": disposition})


def export(onlooker: Onlooker, shelf: Shelf) -> Response:
    whole = onlooker.sees_all
    text = json.dumps(onlooker.game.record() if whole else shelf.viewing(onlooker), separators=(",", ":"))
    return _download(onlooker, ".json" if whole else ".viewing.json", text + "\n", "application/json")


def player_names(match: Match) -> dict[str, str]:
    return {
        seat.side: f"Computer ({COMPUTERS[seat.computer].name})" if seat.computer else seat.name
        for seat in match.seats
        if seat.side and (seat.computer or seat.name)
    }


def report(onlooker: Onlooker, names: dict[str, str]) -> Response:
    if onlooker.game.outcome is None:
        raise Forbidden("the after-action report is written once the game is over")
    from hexside.reports.after_action import after_action_html  # slow to import

    return _download(onlooker, "-report.html", after_action_html(onlooker.game, names), "text/html")
