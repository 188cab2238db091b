"""A scenario with all that it refers to."""

import copy
import json
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from hashlib import blake2b
from pathlib import Path
from typing import Any

from hexside.catalog.library import LIBRARY
from hexside.catalog.own_rules import WrittenRule, listed_rules, read_rule, refuse_taken
from hexside.catalog.plugins import PLUGINS, PluginRule, class_rule, is_switch
from hexside.catalog.switching import Named, OwnRule, chosen_switches, names_in, switches
from hexside.catalog.systems import system_of
from hexside.catalog.vetting import Class
from hexside.engine.errors import BadInput
from hexside.engine.switches import Switch, defines
from hexside.files.documents import Document
from hexside.files.scenarios import Documents
from hexside.systems.system import Blueprint, System

Rule = Named | os.PathLike[str]  # as a user gives it, who may name a house rule's file


@dataclass(frozen=True)
class Box:
    """A scenario's files, read, with the name of each for messages.

    `own` are the user's rules that go with it, and `spoilt` says by id why others cannot be used.
    """

    documents: Documents
    sources: dict[str, str]
    own: tuple[OwnRule, ...] = ()
    spoilt: dict[str, str] = field(default_factory=dict)

    @property
    def system(self) -> System:
        return system_of(self.documents["scenario"], self.sources["scenario"])

    @property
    def is_ours(self) -> bool:
        """Nothing in it is the user's, so it never changes."""
        return all(LIBRARY in Path(source).parents for source in self.sources.values())

    @cached_property
    def carried(self) -> list[WrittenRule]:
        """The house rules that the scenario holds."""
        tables = self.documents["scenario"].get("house_rules", [])
        return listed_rules(tables, self.sources["scenario"], "scenario", self.system)

    @property
    def own_rules(self) -> list[OwnRule]:
        """All of the user's that can be named. Of two with one id, that nearer the scenario counts."""
        return list({rule.id: rule for rule in (*PLUGINS.rules(), *self.own, *self.carried)}.values())

    @property
    def offered(self) -> list[Class]:
        theirs = [rule.switch for rule in self.own_rules if self.system.id in rule.switch.systems]
        return [*self.system.switches, *theirs]

    @cached_property
    def plugins(self) -> list[PluginRule]:
        """Those among `own`. In a game's box, they are those that are on."""
        return [rule for rule in self.own if isinstance(rule, PluginRule)]

    @property
    def rules(self) -> list[str]:
        """The switches that are always on in it."""
        self.blueprint()  # the file is sound
        rules = [*map(str, self.documents["scenario"].get("rules", [])), *(r.id for r in self.carried)]
        try:
            return [switch.id for switch in self.only(rules, {})]
        except BadInput as error:
            raise BadInput(f"{self.sources['scenario']}: rules: {error}") from None

    def chosen(self, rules: Iterable[Named]) -> dict[str, Class]:
        return chosen_switches(self.system, rules, self.own_rules, self.spoilt)

    def only(self, rules: Iterable[Named], settings: Mapping[str, object]) -> list[Switch[Any]]:
        return switches(self.system, rules, settings, self.own_rules, self.spoilt)

    def switches(self, rules: Iterable[Named], settings: Mapping[str, object]) -> list[Switch[Any]]:
        """Those named, with its own."""
        named: list[Named] = [rules] if isinstance(rules, str) else list(rules)
        own = self.rules if {"rules", "house_rules"} & self.documents["scenario"].keys() else []
        return self.only([*own, *named], settings)

    def with_own(self, rules: Iterable[OwnRule]) -> "Box":
        own = tuple({rule.id: rule for rule in (*self.own, *rules)}.values())
        return self if own == self.own else replace(self, own=own)

    def taking(self, rules: Iterable[Rule] | Rule | None, beside: Path = Path()) -> tuple["Box", list[Named]]:
        """With the files and classes among `rules`, and the names to turn them on by.

        It reads files, so `rules` must not come from a scenario, a record or a request.
        """
        taken, names = dict[str, OwnRule](), list[Named]()
        held = {rule.id: rule for rule in self.carried}
        for part in _parts(rules, beside):
            rule: OwnRule
            if isinstance(part, Path):
                rule = read_rule(part)
                names.append(rule.id)
                if rule.id in held and held[rule.id].switch is rule.switch:
                    continue
                others = [*PLUGINS.rules(), *self.carried, *taken.values()]
                refuse_taken(rule, {each.id: each.source for each in others if each.source != rule.source})
            else:
                names.append(part)
                if not isinstance(part, type) or not is_switch(part):
                    continue
                rule = class_rule(part)
            taken[rule.id] = rule
        return self.with_own(taken.values()), names

    def pinned(self, switches: Iterable[Switch[Any]]) -> "Box":
        """Its `own` are just those that are on, so that it needs no cupboard and no loaded plugin."""
        on = {type(switch) for switch in switches}
        own = tuple(rule for rule in self.own_rules if rule.switch in on and rule not in self.carried)
        return self if own == self.own and not self.spoilt else Box(self.documents, self.sources, own)

    def without(self, ids: Iterable[str]) -> "Box":
        """A scenario that does not itself turn on those of the user's rules."""
        dropped = set(ids) & {rule.id for rule in self.own_rules} & set(self.rules)
        if not dropped:
            return self
        scenario = self._scenario_with([rule for rule in self.carried if rule.id not in dropped], dropped)
        return replace(self, documents=self.documents | {"scenario": scenario})

    def portable_scenario(self) -> Document:
        """Its table, carrying each rule of the cupboard's that it only names."""
        on = self.rules
        written = [rule for rule in self.own_rules if isinstance(rule, WrittenRule) and rule.id in on]
        if len(written) == len(self.carried):
            return self.documents["scenario"]
        return self._scenario_with(written, {rule.id for rule in written})

    def _scenario_with(self, carried: list[WrittenRule], unnamed: set[str]) -> Document:
        scenario = self.documents["scenario"]
        names = [name for rule in scenario.get("rules", []) for name in names_in(str(rule))]
        return scenario | {
            "rules": [name for name in names if name not in unnamed],
            "house_rules": [rule.definition for rule in carried],
        }

    def blueprint(self, switches: Iterable[Switch[Any]] = ()) -> Blueprint:
        documents = self.documents
        for switch in switches:
            if defines(switch, Switch, "transform"):
                self.blueprint()  # a switch is handed only a sound file
                documents = documents | {"scenario": switch.transform(copy.deepcopy(documents["scenario"]))}
        text = json.dumps([documents, self.sources], default=str)
        built = _built(blake2b(text.encode()).digest())  # the text may hold a picture, too large for a key
        if not built:
            built.append(self.system.build(*json.loads(text)))
        return built[0]


def _parts(rules: Iterable[Rule] | Rule | None, beside: Path) -> list[Named | Path]:
    """A file is told by its ending. Commas part a list, unless they are in a file's name."""
    parts: list[Named | Path] = []
    for rule in [rules] if isinstance(rules, str | type | os.PathLike) else rules or ():
        if isinstance(rule, os.PathLike):
            parts.append(beside / rule)
        elif isinstance(rule, str) and ".toml" in rule.lower() and "\0" not in rule:
            words = [rule] if os.path.isfile(beside / rule) else map(str.strip, rule.split(","))  # noqa: PTH113
            parts += [beside / word if word.lower().endswith(".toml") else word for word in words if word]
        else:
            parts.append(rule)
    return parts


@lru_cache(maxsize=48)
def _built(digest: bytes) -> list[Blueprint]:
    """Games of one scenario share its map and what has been worked out about it."""
    return []


Furnish = Callable[[Box], Box]  # puts the user's own things in a box; `open_box` leaves it as it is
