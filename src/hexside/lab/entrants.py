"""Who plays a side in a batch: one of ours by name, or a user's own player."""

import inspect
import sys
import traceback
from collections.abc import Callable
from functools import cache
from importlib import import_module, util
from pathlib import Path
from typing import Any

from hexside import catalog
from hexside.api import Game
from hexside.engine.decisions import Action, Decision
from hexside.engine.errors import BadInput, unknown
from hexside.engine.views import EventView, View
from hexside.players.player import Player

# One of our names, "file.py:Class" or "module:Class", or something to call with a seed.
Entrant = str | Callable[[int], Any]


class Seat:
    """What a user's player is handed: its decision, and whatever else its side may know."""

    def __init__(self, game: Game, adviser: Player) -> None:
        pending = game.pending
        assert pending is not None
        self.decision: Decision = pending
        self.side: str = pending.side
        self._game = game
        self._adviser = adviser
        self._advice = ""

    def view(self) -> View:
        return self._game.view(self.side)

    def log(self) -> list[EventView]:
        return self._game.log(self.side)

    def advice(self) -> str:
        """The notation of the action that `doctrine` would take."""
        self._advice = self._advice or self._game.answer(self._adviser)
        return self._advice


def is_ours(name: str) -> bool:
    head, colon, tail = name.rpartition(":")
    return not colon or not tail.isidentifier() or head.lower() in catalog.PLAYERS


def name_of(entrant: Entrant) -> str:
    return entrant if isinstance(entrant, str) else getattr(entrant, "__name__", type(entrant).__name__)


def source_of(code: object) -> str:
    """The text of the file that defines a user's player or switch, as far as it can be found."""
    if isinstance(code, str):
        if is_ours(code):
            return ""
        code = _imported(code)
    try:
        file = inspect.getsourcefile(
            code if inspect.isclass(code) or inspect.isfunction(code) else type(code)
        )
        return Path(file or "").read_text(encoding="utf-8", errors="replace")
    except (OSError, TypeError):
        return ""


def fault_of(error: Exception) -> str:
    """With the last line of the user's own code that it passed through, if any."""
    ours, told = catalog.LIBRARY.parent, f"{type(error).__name__}: {error}"
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        path = Path(frame.filename)
        if path.is_file() and not {ours, Path(sys.prefix), Path(sys.base_prefix)} & set(path.parents):
            return f"{told} ({path.name}, line {frame.lineno})"
    return told


@cache
def _imported(name: str) -> Callable[[int], Any]:
    place, _, attribute = name.rpartition(":")
    try:
        if place.lower().endswith(".py"):
            spec = util.spec_from_file_location(f"_player_{len(sys.modules)}", place)
            assert spec is not None and spec.loader is not None
            module = sys.modules[spec.name] = util.module_from_spec(spec)
            sys.path.append(str(Path(place).resolve().parent))  # for the modules beside it
            spec.loader.exec_module(module)
        else:
            module = import_module(place)
    except OSError as error:
        raise BadInput(f"the player {name}: {place} cannot be read: {error.strerror}") from None
    except Exception as error:
        raise BadInput(f"the player {name}: {place} fails: {fault_of(error)}") from None
    found = {key: value for key, value in vars(module).items() if callable(value) and key[0] != "_"}
    if attribute not in found:
        raise BadInput(f"{place}: {unknown('class', attribute, found)}")
    maker: Callable[[int], Any] = found[attribute]
    return maker


def seat_at(entrant: Entrant, game: Game, seed: int) -> Callable[[], Action | str]:
    """Something to call whenever the decision is the entrant's."""
    system = game.scenario.system
    if isinstance(entrant, str) and entrant.lower().endswith(".py"):
        raise BadInput(f"the player {entrant}: name its class too, as in {entrant}:MyPlayer")
    if isinstance(entrant, str) and is_ours(entrant):
        player: Any = catalog.player(entrant, system, seed)
    else:
        maker = _imported(entrant) if isinstance(entrant, str) else entrant
        try:
            inspect.signature(maker).bind(seed)
        except (TypeError, ValueError):
            raise BadInput(
                f"the player {name_of(entrant)} must be a class that is made with a seed"
            ) from None
        player = maker(seed)
    if hasattr(player, "choose"):
        adviser = catalog.player("doctrine", system, seed)
        return lambda: player.choose(Seat(game, adviser))
    if not hasattr(player, "answer"):
        raise BadInput(f"the player {name_of(entrant)} needs a method choose(self, seat)")
    return lambda: game.answer(player)
