"""A plugin's code is run under guard, so that a fault in it is told as the plugin's."""

import inspect
import traceback
from collections.abc import Callable, Iterator
from functools import wraps
from pathlib import Path
from typing import Any

from hexside.catalog.kit import Factor, keep_odds_exact
from hexside.catalog.vetting import Class, base_of, hooks_of, written_in
from hexside.engine.decisions import Refusal
from hexside.engine.errors import HexsideError, PluginError
from hexside.engine.events import Modifier
from hexside.engine.procedures import Procedure
from hexside.engine.switches import Switch

Code = Callable[..., Any]
_GIVES: dict[str, tuple[type, str]] = {
    **dict.fromkeys(
        ("modifiers", "own_modifiers", "shifts", "explain_move"), (Modifier, "a list of Modifier")
    ),
    **dict.fromkeys(("bars_step", "bars_move", "bars_attack", "bars_aim"), (Refusal, "a Refusal or None")),
    **dict.fromkeys(
        ("set_up", "turn_started", "turn_ended", "entered", "step_started", "move_ended", "aftermath"),
        (Procedure, "a list of what later, inflict or morale_check make"),
    ),
    "weakness": (Factor, "a Factor or None"),
    "prospects": (str, "a list of texts"),
}


def fault_in(error: BaseException, file: str) -> str:
    """With the last line of that file that it passed through."""
    if isinstance(error, SyntaxError) and error.filename:
        return f"{type(error).__name__}: {error.msg} ({Path(error.filename).name}, line {error.lineno})"
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file]
    return f"{type(error).__name__}: {error}" + (f" ({Path(file).name}, line {lines[-1]})" if lines else "")


def _run(id_: str, code: Code, *arguments: object) -> Any:
    try:
        result = code(*arguments)
        return list(result) if isinstance(result, Iterator) else result
    except HexsideError:
        raise
    except (Exception, SystemExit) as error:
        name, file = getattr(code, "__name__", "its code"), getattr(code, "__code__", None)
        fault = fault_in(error, file.co_filename if file else "")
        raise PluginError(f"the plugin '{id_}' fails in {name}: {fault}") from error


def guard(switch: Class) -> None:
    base, written = base_of(switch), written_in(switch)
    for name in hooks_of(base):
        if inspect.isfunction(code := written.get(name)) and not hasattr(code, "guarded"):
            setattr(switch, name, _guarded(name, code, getattr(base, name)))
    keep_odds_exact(switch)


def run_later(id_: str, method: Code, *arguments: object) -> list[Procedure[Any]]:
    steps: list[Procedure[Any]] = _run(id_, method, *arguments) or []
    _check(id_, method.__name__, _wanted("turn_started", steps, []))
    return steps


def _check(id_: str, name: str, wanted: str) -> None:
    if wanted:
        raise PluginError(f"the plugin '{id_}' fails in {name}: it must return {wanted}")


def _guarded(name: str, code: Code, default: Code) -> Code:
    """A hook that returns nothing changes nothing."""

    @wraps(code)
    def hook(switch: Switch[Any], *arguments: object) -> Any:
        result, usual = _run(switch.id, code, switch, *arguments), default(switch, *arguments)
        if result is None:
            return usual
        _check(switch.id, name, _wanted(name, result, usual))
        return result

    vars(hook)["guarded"] = True
    return hook


def _wanted(name: str, result: object, usual: object) -> str:
    """What the hook should have returned, if the result is not that. `usual` is what it does by default."""
    if name not in _GIVES:
        fits = usual is None or isinstance(result, type(usual))
        return "" if fits else f"{type(usual).__name__}, not {type(result).__name__}"
    kind, words = _GIVES[name]
    if usual is None and kind is Procedure:
        return "nothing"
    items = result if isinstance(result, list) else [result]
    if isinstance(result, list) != isinstance(usual, list) or not all(isinstance(i, kind) for i in items):
        return words
    whole = all(isinstance(item.value, int) for item in items if isinstance(item, Modifier))
    return "" if whole else f"{words}, whose values are whole numbers"
