"""What the page is told: the odds, the account so far, and the next roll or choice."""

import re
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from hexside import drawing
from hexside.api import Game
from hexside.engine.dice import Roll, faces_of
from hexside.engine.errors import IllegalAction
from hexside.engine.views import Face, PieceView
from hexside.referee.calculation import Calculation, WantedChoice, WantedRoll
from hexside.server.calculator.forms import Form, umpire_of
from hexside.server.calculator.questions import Question, engagement_of
from hexside.systems.calculating import Engagement, Pick

_PROSE = ("title", "text", "detail", "reason", "prompt", "label")
_GONE = {"eliminated": "eliminated", "exited": "driven off"}
_OF_THE_TURN = ("acted", "moving", "firing", "fired", "opportunity", "plotted", "tank-leader", "spotted")


def answer(form: Form, question: Question) -> dict[str, Any]:
    """The odds come only before the first roll. A refusal by the rules is an answer like any other."""
    engagement = engagement_of(question, form)
    layout = umpire_of(form.system).calculator.lay_out(engagement, form.units)
    told: dict[str, Any] = {"refusal": None, "roll": None, "choice": None}
    told |= {"forecasts": [], "events": [], "firers": [], "targets": [], "changed": []}
    try:
        calculation = Calculation(form.system, engagement.rules, layout, form.furnish)
        before = _pieces(calculation.opening)
        told["firers"], told["targets"] = (
            _shown(engagement.firers, before),
            _shown(engagement.targets, before),
        )
        calculation.prepare()
        if not question.rolls and not question.choices:
            told["forecasts"] = calculation.forecasts()
        rolls = [Roll(rolled.purpose, "", rolled.faces) for rolled in question.rolls]
        progress = calculation.play(rolls, question.choices)
    except IllegalAction as error:
        told["refusal"] = {"reason": error.reason, "rule": error.rule}
    else:
        told["events"] = [event | {"data": {}} for event in progress.events]
        if isinstance(progress.wanted, WantedRoll):
            told["roll"] = _roll(progress.wanted, engagement)
        elif isinstance(progress.wanted, WantedChoice):
            told["choice"] = asdict(progress.wanted)
        else:
            told["changed"] = _changed(_pieces(calculation.game), _pieces(progress.game), progress.game)
    worded: dict[str, Any] = _reworded(told, layout.target, False)
    return worded


def _roll(wanted: WantedRoll, engagement: Engagement) -> dict[str, Any]:
    """A total is enough, but a switch may read each die."""
    totals = range(wanted.count, wanted.count * wanted.sides + 1)
    by_total = wanted.count > 1 and not engagement.rules
    return asdict(wanted) | {"totals": [faces_of(total, wanted.count) for total in totals if by_total]}


def _pieces(game: Game) -> dict[str, PieceView]:
    return {piece["id"]: piece for piece in game.view(None)["pieces"]}


def _art(face: Face) -> str:
    return drawing.counter_svg(
        {**face, "marks": [mark for mark in face["marks"] if mark not in _OF_THE_TURN]}
    )


def _shown(picks: Sequence[Pick], pieces: dict[str, PieceView]) -> list[dict[str, str] | None]:
    found = [pieces.get(pick.id) for pick in picks]
    return [{"name": piece["name"], "art": _art(piece["face"])} if piece else None for piece in found]


def _changed(before: dict[str, PieceView], after: dict[str, PieceView], game: Game) -> list[dict[str, Any]]:
    """The counters that the player must now turn, mark or take off."""
    sides = {side.id: side.name for side in game.scenario.sides}
    changed = []
    for id_, was in before.items():
        now = after[id_]
        gone = _GONE.get(now["where"], "") if now["where"] != was["where"] else ""
        words = ["reduced"] * (now["steps"] < was["steps"]) + [now["state"]] * (now["state"] != was["state"])
        words += ["routed"] * ("routed" in now["face"]["marks"])
        if gone or words:
            changed.append(
                {
                    "name": f"{sides[was['side']]} {was['name']}",
                    "fate": gone or " and ".join(words),
                    "gone": bool(gone),
                    "art": _art((was if gone else now)["face"]),
                }
            )
    return changed


def _reworded(told: Any, target: str, prose: bool) -> Any:
    """The made-up position's hex and turn numbers mean nothing at the player's table."""
    if isinstance(told, dict):
        return {key: _reworded(value, target, key in _PROSE) for key, value in told.items()}
    if isinstance(told, list):
        return [_reworded(value, target, prose) for value in told]
    if prose and isinstance(told, str):
        told = told.replace("until turn 3", "until the turn after next")  # a case opens on turn 1
        return re.sub(r"\b0\d{3}\b", lambda m: "the target hex" if m[0] == target else "another hex", told)
    return told
