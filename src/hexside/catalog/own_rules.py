"""House rules without code, each with the table from which a record or a worker can make it again."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from hexside.catalog.house_rules import house_rule
from hexside.catalog.vetting import Class
from hexside.engine.errors import BadInput
from hexside.files.documents import Document, read_toml
from hexside.files.problems import Problems
from hexside.systems.system import System

MOST_CARRIED = 100
Kept = Literal["cupboard", "file", "scenario", "record"]


@dataclass(frozen=True)
class WrittenRule:
    """A house rule without code. `source` names its table in messages."""

    switch: Class
    source: str
    kept: Kept

    @property
    def id(self) -> str:
        return self.switch.id

    @property
    def definition(self) -> Document:
        """Its table, tidied. Do not change it."""
        assert self.switch.table is not None
        return self.switch.table

    def __reduce__(self) -> tuple[Any, ...]:
        return written_rule, (self.definition, self.source, self.kept)


def written_rule(
    table: Document, source: str, kept: Kept = "file", system: System | None = None
) -> WrittenRule:
    return WrittenRule(house_rule(system, table, source), source, kept)


def read_rule(path: Path, kept: Kept = "file") -> WrittenRule:
    return written_rule(read_toml(path), str(path), kept)


def listed_rules(tables: object, source: str, kept: Kept, system: System) -> list[WrittenRule]:
    """Those of a file's `house_rules`."""
    where = f"{source}: house_rules"
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise BadInput(f"{where}: must be tables, each under the heading [[house_rules]]")
    if len(tables) > MOST_CARRIED:
        raise BadInput(f"{where}: there are more than the limit of {MOST_CARRIED}")
    rules, problems = list[WrittenRule](), Problems()
    for number, table in enumerate(tables, 1):
        with problems.noted():
            rule = written_rule(table, f"{where}[{number}]", kept, system)
            refuse_taken(rule, {other.id: other.source for other in rules})
            rules.append(rule)
    problems.refuse_any()
    return rules


def refuse_taken(rule: WrittenRule, sources: Mapping[str, str]) -> None:
    if rule.id in sources:
        raise BadInput(f"{rule.source}: id: '{rule.id}' is taken by {sources[rule.id]}; choose another id")
