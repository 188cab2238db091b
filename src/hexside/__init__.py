"""Hexside plays WWII platoon-level hex wargames with every rule enforced.

What this module exports is the public interface; see docs/python.md.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from hexside.api import Game, load, new_game
    from hexside.engine.decisions import Action, Decision
    from hexside.engine.errors import BadInput, HexsideError, IllegalAction, NeedsRoll
    from hexside.engine.events import Event
    from hexside.engine.victory import Outcome
    from hexside.reports.report import write_report
    from hexside.reports.spreadsheet import write_csv

__all__ = [
    "Action",
    "BadInput",
    "Decision",
    "Event",
    "Game",
    "HexsideError",
    "IllegalAction",
    "NeedsRoll",
    "Outcome",
    "load",
    "new_game",
    "write_csv",
    "write_report",
]

_HOMES = (
    *("engine.errors", "engine.decisions", "engine.events", "engine.victory", "api"),
    *("reports.spreadsheet", "reports.report"),
)


def __getattr__(name: str) -> Any:
    # Imported on first use, so that `hexside --help` need not load a game.
    if name in ("lab", "plugins", "rl"):
        return import_module(f"hexside.{name}")
    if name in __all__:
        for home in _HOMES:
            module = import_module(f"hexside.{home}")
            if hasattr(module, name):
                return getattr(module, name)
    raise AttributeError(f"module 'hexside' has no attribute '{name}'")
