"""Switches by id."""

from collections.abc import Iterable, Mapping
from typing import Any

from hexside.catalog.systems import SYSTEMS
from hexside.engine.errors import BadInput, unknown
from hexside.engine.events import listed
from hexside.engine.switches import Setting, Switch, in_order
from hexside.systems.system import System


def switch_cards() -> list[dict[str, Any]]:
    return [
        {fact: getattr(switch, fact) for fact in ("id", "title", "summary", "article", "author", "preset")}
        | {fact: list(getattr(switch, fact)) for fact in ("systems", "needs", "excludes")}
        | {
            "parameters": [
                {fact: getattr(p, fact) for fact in ("name", "summary", "default", "least", "most")}
                | {"choices": list(p.choices)}
                for p in switch.parameters
            ]
        }
        for switch in dict.fromkeys(switch for system in SYSTEMS.values() for switch in system.switches)
    ]


def chosen_switches(system: System, rules: Iterable[str | type[Switch[Any]]]) -> dict[str, type[Switch[Any]]]:
    """By id, those that `rules` names, singly or by preset."""
    known = {switch.id: switch for switch in system.switches}
    chosen: dict[str, type[Switch[Any]]] = {}
    for rule in [rules] if isinstance(rules, str) else rules:
        for name in rule.lower().replace(",", " ").split() if isinstance(rule, str) else ():
            named = {id_: switch for id_, switch in known.items() if name in (id_, switch.preset)}
            if not named:
                homes = [
                    s.title for s in SYSTEMS.values() if any(name in (w.id, w.preset) for w in s.switches)
                ]
                if homes:
                    raise BadInput(f"there is no {system.id} switch '{name}'; it belongs to {listed(homes)}")
                presets = [switch.preset for switch in system.switches if switch.preset]
                raise BadInput(unknown(f"{system.id} switch", name, [*known, *dict.fromkeys(presets)]))
            chosen |= named
        if isinstance(rule, type) and issubclass(rule, Switch):
            chosen[rule.id] = rule
        elif not isinstance(rule, str):
            raise BadInput(unknown(f"{system.id} switch", repr(rule), known))
    return chosen


def switches(
    system: System, rules: Iterable[str | type[Switch[Any]]], settings: Mapping[str, object]
) -> list[Switch[Any]]:
    """Those that `rules` names, ready to be played together. `settings` has keys such as "id.name"."""
    known, chosen = {switch.id for switch in system.switches}, chosen_switches(system, rules)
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
