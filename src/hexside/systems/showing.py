"""The parts of views and previews that are the same in every system."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Protocol, runtime_checkable

from hexside.engine.decisions import NOBODY
from hexside.engine.game import Game
from hexside.engine.reminders import reminder_views
from hexside.engine.victory import leading, stated_objectives, verdicts_in_words
from hexside.engine.views import (
    Button,
    Chance,
    Forecast,
    Marker,
    Offers,
    PendingView,
    PieceChances,
    PieceView,
    Preview,
    SideView,
    View,
)


@runtime_checkable
class Routing(Protocol):
    """The display of a system in which a drafted move cannot be carried on by a second order."""

    def beyond(self, selection: Sequence[str], via: Sequence[str], manner: str) -> list[str]:
        """Where the selection can end a move by way of these hexes."""


@runtime_checkable
class Sparing(Protocol):
    """The display of a system whose rules can ask a question that decides nothing."""

    def foregone(self) -> str | None:
        """The answer to the pending question, if it is such a one."""


def game_view(
    game: Game,
    side: int,
    clock: str,
    night: bool,
    pieces: list[PieceView],
    sides: list[SideView],
    markers: list[Marker],
    plain: Callable[[str], str] = str,
) -> View:
    """With what the switches add. `plain` turns the ids in a text into names."""
    scenario, names = game.scenario, game.grid.names
    ids: list[str | None] = [*scenario.side_ids, None]  # NOBODY is the last
    notes: dict[str, list[str]] = {}
    for switch in game.rules.notes:
        for subject, note in switch.notes(game).items():
            notes.setdefault(subject, []).append(plain(note))
    flagged = [hex_ for objective in scenario.objectives if objective.flagged for hex_ in objective.hexes]
    view: View = {
        "scenario": scenario.id,
        "side": ids[side],
        "rules": [switch.id for switch in game.rules.switches],
        "turn": game.turn,
        "turns": scenario.turns,
        "clock": clock,
        "night": night,
        "pending": _pending(game, plain),
        "pieces": pieces,
        "sides": sides,
        "control": {names[hex_]: ids[game.controller(hex_)] for hex_ in flagged},
        "notes": notes,
        "markers": markers,
        "territory": {},
        "edges": {},
        "ties": [],
        "ledgers": [],
        "phases": [],
        "companies": [],
        "bag": None,
        "objectives": [objective.view(game) for objective in stated_objectives(scenario)],
        "verdicts": verdicts_in_words(scenario),
        "leading": leading(game).view(),
        "outcome": game.outcome.view() if game.outcome else None,
    }
    if scenario.reminders:
        view["reminders"] = reminder_views(game, side)
    for switch in game.rules.mark:
        switch.mark(game, view)
    for ledger in view["ledgers"]:
        ledger["lines"] = [plain(line) for line in ledger["lines"]]
    return view


def _pending(game: Game, plain: Callable[[str], str]) -> PendingView | None:
    pending = game.pending
    if pending is None:
        return None
    name = game.side_name(game.scenario.side_ids.index(pending.side))
    return {
        "side": pending.side,
        "kind": pending.kind,
        "prompt": plain(pending.prompt) or f"The {name} side is to decide.",
        "actions": [action.text for action in pending.actions],
        "pieces": [game.scenario.piece_ids[index] for index in pending.pieces if index != NOBODY],
    }


def tidy(game: Game, orders: Sequence[str]) -> list[str]:
    """Each order by itself, in small letters but for the names of hexes."""
    parts = [" ".join(part.lower().split()) for order in orders for part in order.split(";") if part.strip()]
    return [game.grid.naming.spelt(part, game.scenario.piece_index) for part in parts]


def blank_offers(prompt: str, selection: list[str]) -> Offers:
    return {
        "prompt": prompt,
        "notice": "",
        "drafting": False,
        "setting_up": False,
        "suggestion": "",
        "ready": [],
        "idle": {},
        "selection": selection,
        "hexes": [],
        "buttons": [],
        "pickers": [],
        "manners": [],
        "trays": [],
        "complete": False,
        "draft": None,
    }


def button(label: str, order: str, hint: str = "", at_once: bool = False) -> Button:
    return {"label": label, "order": order, "hint": hint, "at_once": at_once}


def blank_preview(order: str, label: str) -> Preview:
    return {
        "order": order,
        "label": label,
        "refusal": None,
        "warnings": [],
        "notes": [],
        "paths": [],
        "shots": [],
        "forecasts": [],
        "places": {},
        "markers": [],
    }


def bare_forecast(title: str, rule: str, pieces: list[PieceChances]) -> Forecast:
    return {
        "title": title,
        "rule": rule,
        "chart": None,
        "detail": [],
        "modifiers": [],
        "results": [],
        "pieces": pieces,
    }


def chance_of(label: str, chance: Fraction) -> Chance:
    return {"label": label, "exact": str(chance), "percent": round(float(chance) * 100, 1)}
