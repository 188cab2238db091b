"""House rules in Python. What this module exports is public; see docs/plugins.md."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar

from hexside.catalog import PLUGINS, kit
from hexside.catalog.guarding import run_later
from hexside.catalog.kit import (
    DEMORALIZED,
    DISRUPTED,
    GOOD_ORDER,
    Factor,
    GrenadierSwitch,
    LeaderSwitch,
    inflict,
    morale_check,
)
from hexside.catalog.plugins import is_switch
from hexside.engine.decisions import Refusal
from hexside.engine.dice import Throw
from hexside.engine.errors import BadInput, PluginError
from hexside.engine.events import Modifier
from hexside.engine.procedures import Deed, Procedure
from hexside.engine.switches import Parameter, Switch

__all__ = [
    "DEMORALIZED",
    "DISRUPTED",
    "GOOD_ORDER",
    "Factor",
    "GrenadierSwitch",
    "LeaderSwitch",
    "Modifier",
    "Parameter",
    "PluginError",
    "Refusal",
    "Throw",
    "inflict",
    "later",
    "load",
    "morale_check",
]


def load(plugin: str | os.PathLike[str] | type[Switch[Any]]) -> list[str]:
    """Run a plugin's file, or take one rule's class, as `--plugin` does. Returns the ids of its rules.

    From then on this process knows them by id, in new games and in records.
    """
    if isinstance(plugin, str | os.PathLike):
        return [rule.id for rule in PLUGINS.load(Path(plugin))]
    if not is_switch(plugin):
        raise BadInput(
            f"a plugin is a file, or a class on GrenadierSwitch or LeaderSwitch, not {plugin!r:.80}"
        )
    return [rule.id for rule in PLUGINS.load(plugin)]


def later(method: Callable[..., Any], *arguments: object) -> Procedure[Any]:
    """For a hook to return: `method(game, *arguments)` is called in play, where it may roll dice.

    A preview passes over it. It may be called in a clone, so each piece among `arguments` is found afresh.
    """
    switch = getattr(method, "__self__", None)
    if not isinstance(switch, Switch):
        raise TypeError(
            "later takes a method of the rule and then its arguments, as in later(self.check, piece)"
        )
    return _Later(switch.id, method, arguments)


class _Later(Deed[Any]):
    uncertain: ClassVar[bool] = True

    def __init__(self, id_: str, method: Callable[..., Any], arguments: tuple[object, ...]) -> None:
        super().__init__()
        self.id = id_
        self.method = method
        self.arguments = arguments

    def perform(self, game: Any) -> None:
        game.run(run_later(self.id, self.method, game, *(_in(game, each) for each in self.arguments)))


def _in(game: Any, argument: object) -> object:
    if isinstance(argument, list | tuple):
        return [_in(game, each) for each in argument]
    return game.pieces[argument.index] if isinstance(argument, kit.PIECES) else argument
