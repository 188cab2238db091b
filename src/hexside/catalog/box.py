"""A scenario with all that it refers to."""

import copy
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from hexside.catalog.library import LIBRARY
from hexside.catalog.switching import switches
from hexside.catalog.systems import SYSTEMS, system_of
from hexside.engine.errors import BadInput
from hexside.engine.switches import Switch, defines
from hexside.files.scenarios import Documents
from hexside.systems.system import Blueprint, System


@dataclass(frozen=True)
class Box:
    """A scenario's files, read, with the name of each for messages."""

    documents: Documents
    sources: dict[str, str]

    @property
    def system(self) -> System:
        return system_of(self.documents["scenario"], self.sources["scenario"])

    @property
    def is_ours(self) -> bool:
        """Nothing in it is the user's, so it never changes."""
        return all(LIBRARY in Path(source).parents for source in self.sources.values())

    @property
    def rules(self) -> list[str]:
        """The switches that are always on in it."""
        self.blueprint()  # the file is sound
        rules = [str(rule) for rule in self.documents["scenario"].get("rules", [])]
        try:
            return [switch.id for switch in switches(self.system, rules, {})]
        except BadInput as error:
            raise BadInput(f"{self.sources['scenario']}: rules: {error}") from None

    def switches(
        self, rules: Iterable[str | type[Switch[Any]]], settings: Mapping[str, object]
    ) -> list[Switch[Any]]:
        """Those named, with its own."""
        named: list[str | type[Switch[Any]]] = [rules] if isinstance(rules, str) else list(rules)
        own = self.rules if "rules" in self.documents["scenario"] else []
        return switches(self.system, [*own, *named], settings)

    def blueprint(self, switches: Iterable[Switch[Any]] = ()) -> Blueprint:
        documents = self.documents
        for switch in switches:
            if defines(switch, Switch, "transform"):
                self.blueprint()  # a switch is handed only a sound file
                documents = documents | {"scenario": switch.transform(copy.deepcopy(documents["scenario"]))}
        return _build(self.system.id, json.dumps([documents, self.sources], default=str))


@lru_cache(maxsize=48)
def _build(system: str, text: str) -> Blueprint:
    """Games of one scenario share its map and what has been worked out about it."""
    return SYSTEMS[system].build(*json.loads(text))
