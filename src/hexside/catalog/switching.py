"""Switches by id: ours, and the user's."""

from collections.abc import Iterable, Mapping
from typing import Any

from hexside.catalog.own_rules import WrittenRule
from hexside.catalog.plugins import PLUGINS, PluginRule
from hexside.catalog.systems import SYSTEMS
from hexside.catalog.vetting import Class
from hexside.engine.errors import BadInput, unknown
from hexside.engine.events import listed
from hexside.engine.switches import Setting, Switch, in_order
from hexside.systems.system import System

OwnRule = WrittenRule | PluginRule
Named = str | Class  # ids or presets, separated by commas; or a class


def switch_cards() -> list[dict[str, Any]]:
    """Ours."""
    ours = dict.fromkeys(switch for system in SYSTEMS.values() for switch in system.switches)
    return [_card(switch) for switch in ours]


def own_card(rule: OwnRule) -> dict[str, Any]:
    """A user's rule is in no preset. Its `origin` is "plugin", "scenario" or "house rule"."""
    if isinstance(rule, PluginRule):
        origin, article = "plugin", rule.plugin.name
    elif rule.kept == "scenario":
        origin, article = "scenario", "This scenario's house rules"
    else:
        origin, article = "house rule", "Your house rules"
    return _card(rule.switch) | {"preset": "", "origin": origin, "article": article}


def _card(switch: Class) -> dict[str, Any]:
    return (
        {fact: getattr(switch, fact) for fact in ("id", "title", "summary", "article", "author", "preset")}
        | {fact: list(getattr(switch, fact)) for fact in ("systems", "needs", "excludes")}
        | {
            "origin": "",
            "parameters": [
                {fact: getattr(p, fact) for fact in ("name", "summary", "default", "least", "most")}
                | {"choices": list(p.choices)}
                for p in switch.parameters
            ],
        }
    )


def names_in(rule: str) -> list[str]:
    return rule.lower().replace(",", " ").split()


def chosen_switches(
    system: System,
    rules: Iterable[Named],
    own: Iterable[OwnRule] = (),
    spoilt: Mapping[str, str] | None = None,
) -> dict[str, Class]:
    """By id, those that `rules` names, singly or by preset. No name leads to a file."""
    theirs = {rule.id: rule.switch for rule in own}
    chosen: dict[str, Class] = {}
    for rule in [rules] if isinstance(rules, str) else rules:
        if isinstance(rule, str):
            for name in names_in(rule):
                named = [theirs[name]] if name in theirs else _ours(system, name, theirs, spoilt or {})
                chosen |= {switch.id: switch for switch in named}
        elif isinstance(rule, type) and issubclass(rule, Switch):
            chosen[rule.id] = rule
        else:
            raise BadInput(unknown(f"{system.id} switch", repr(rule), [s.id for s in system.switches]))
    for id_, switch in chosen.items():
        if id_ in theirs and system.id not in switch.systems:
            raise _misplaced(system, id_, [SYSTEMS[home] for home in switch.systems])
    return chosen


def _ours(system: System, name: str, theirs: dict[str, Class], spoilt: Mapping[str, str]) -> list[Class]:
    if named := [switch for switch in system.switches if name in (switch.id, switch.preset)]:
        return named
    if homes := [s for s in SYSTEMS.values() if any(name in (w.id, w.preset) for w in s.switches)]:
        raise _misplaced(system, name, homes)
    if name in spoilt:
        raise BadInput(spoilt[name])
    if name.endswith(".py"):
        raise BadInput(
            f"'{name[:80]}' is no switch; load a plugin with --plugin, and name its rule by its id"
        )
    presets = dict.fromkeys(switch.preset for switch in system.switches if switch.preset)
    known = [*(switch.id for switch in system.switches), *presets, *theirs]
    raise BadInput("\n".join([unknown(f"{system.id} switch", name, known), *PLUGINS.troubles()]))


def _misplaced(system: System, name: str, homes: list[System]) -> BadInput:
    return BadInput(
        f"there is no {system.id} switch '{name}'; it belongs to {listed([s.title for s in homes])}"
    )


def switches(
    system: System,
    rules: Iterable[Named],
    settings: Mapping[str, object],
    own: Iterable[OwnRule] = (),
    spoilt: Mapping[str, str] | None = None,
) -> list[Switch[Any]]:
    """Those that `rules` names, ready to be played together. `settings` has keys such as "id.name"."""
    own = list(own)
    known = {switch.id for switch in system.switches} | {rule.id for rule in own}
    chosen = chosen_switches(system, rules, own, spoilt)
    parameters = {f"{id_}.{p.name}": p for id_, switch in chosen.items() for p in switch.parameters}
    for key in settings:
        if key.partition(".")[0] in known - chosen.keys():
            raise BadInput(f"'{key}' is set, but the switch '{key.partition('.')[0]}' is not on")
        if key not in parameters:
            raise BadInput(unknown("parameter", key, parameters))
    values: dict[str, Setting] = {
        key: p.read(settings.get(key, p.default), key) for key, p in parameters.items()
    }
    return in_order(
        [cls({p.name: values[f"{id_}.{p.name}"] for p in cls.parameters}) for id_, cls in chosen.items()]
    )
