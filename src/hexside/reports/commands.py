"""The command that repeats a result."""

import re
import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from hexside import catalog
from hexside.lab.balancing import Balancing
from hexside.lab.comparison import Comparison
from hexside.lab.entrants import name_of
from hexside.lab.simulation import Simulation
from hexside.reports.privacy import file_name
from hexside.reports.results import Result, batches_of


def command_of(result: Result) -> str:
    """In Python if a player or a rule was an object, which no command can name."""
    first = next(iter(batches_of(result).values()))
    verb = {Simulation: "simulate", Comparison: "compare", Balancing: "balance"}[type(result)]
    options: dict[str, Any] = {"rules": first.batch.rules, "settings": first.batch.settings}
    if isinstance(result, Comparison):
        options |= _of_comparison(result)
    own = [rule for each in batches_of(result).values() for rule in each.batch.box.own]
    files = {
        r.id: file_name(r.source) for r in own if isinstance(r, catalog.WrittenRule) and r.kept == "file"
    }
    options |= {name: [files.get(r, r) for r in options.get(name, ())] for name in ("rules", "base")}
    plugins = [r.plugin for r in own if isinstance(r, catalog.PluginRule) and r.plugin.kind == "file"]
    players = [file_name(each) if isinstance(each, str) else each for each in first.batch.players]
    games = first.wanted if isinstance(result, Balancing) else first.games or first.wanted
    options = {name: value for name, value in options.items() if value or value is False}
    options |= {"players": players, "games": games, "seed": first.batch.seed}
    named = [each for name in ("rules", "base", "players") for each in options.get(name, ())]
    write = _in_shell if all(isinstance(each, str) for each in named) else _in_python
    return write(verb, _scenario(first), options, list(dict.fromkeys(plugin.name for plugin in plugins)))


def _of_comparison(comparison: Comparison) -> dict[str, Any]:
    before, after = comparison.before.batch, comparison.after.batch
    options: dict[str, Any] = {"settings": after.settings}
    if comparison.tested:
        options |= {"rules": after.rules[len(before.rules) :], "base": before.rules}
    else:
        options["versus"] = _scenario(comparison.after)
    if "doctrine" in before.players and not comparison.temperaments:
        options["temperaments"] = False
    return options


def _scenario(simulation: Simulation) -> str:
    source = simulation.batch.box.sources["scenario"]
    return Path(source).stem if catalog.LIBRARY in Path(source).parents else file_name(source)


def _in_shell(verb: str, scenario: str, options: dict[str, Any], plugins: list[str]) -> str:
    words = ["hexside", verb, scenario, *(word for name in plugins for word in ("--plugin", name))]
    for name, value in options.items():
        if name == "settings":
            words += [word for key, setting in value.items() for word in ("--set", f"{key}={setting}")]
        elif value is False:
            words.append(f"--no-{name}")
        else:
            words += [f"--{name}", ",".join(value) if isinstance(value, list | tuple) else str(value)]
    return " ".join(map(_quoted, words))


def _quoted(word: str) -> str:
    """Double quotes suit every shell, unless it would expand what is in them."""
    if re.fullmatch(r"[\w.,:=+-]+", word):
        return word
    return shlex.quote(word) if re.search(r'[$`"!\\]', word) else f'"{word}"'


def _in_python(verb: str, scenario: str, options: dict[str, Any], plugins: list[str]) -> str:
    def listed(items: Sequence[Any]) -> str:
        return f"[{', '.join(repr(each) if isinstance(each, str) else name_of(each) for each in items)}]"

    given = [f"{name}={listed(v) if isinstance(v, list | tuple) else repr(v)}" for name, v in options.items()]
    loading = "".join(f"hexside.plugins.load({name!r})\n" for name in plugins)
    return f"{loading}hexside.lab.{verb}({', '.join([repr(scenario), *given])})"
