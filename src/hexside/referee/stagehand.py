"""Setting up the position that a case describes."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from hexside import catalog
from hexside.api import Game
from hexside.engine.dice import GivenDice
from hexside.engine.errors import BadInput, unknown
from hexside.engine.game import ACTION, BETWEEN_TURNS
from hexside.engine.journal import Journal
from hexside.engine.switches import Switch
from hexside.files.cases import CaseFile
from hexside.files.documents import Document, parse
from hexside.referee.free_order import FreeOrder
from hexside.systems.system import System

_DEFAULT_MAP = {"columns": 12, "rows": 17}


def _in_the_cases_terms(message: str, scenario: Document) -> str:
    """Name a place in the case, and not in the scenario that is made from it."""

    def place(match: re.Match[str]) -> str:
        side = scenario["sides"][int(match[1]) - 1]
        if match[4]:
            holder = side["groups"][int(match[2]) - 1]
            holder = holder["companies"][int(match[3]) - 1] if match[3] else holder
            return f": pieces.{holder['pieces'][int(match[4]) - 1]['id']}"
        return f": sides.{side['id']}"

    within = r"(?:\.groups\[(\d+)\](?:\.companies\[(\d+)\])?(?:\.pieces\[(\d+)\])?)?"
    return re.sub(rf": sides\[([12])\]{within}", place, message)


@dataclass(frozen=True)
class Stagehand:
    """The files that a case names lie beside `path`. `rules` and `settings` are added to its own."""

    system: System
    path: Path
    furnish: catalog.Furnish | None
    rules: Sequence[str] = ()
    settings: Mapping[str, str] = field(default_factory=dict)

    def set_up(self, document: Document, source: str) -> tuple[CaseFile, Game]:
        umpire = self.system.umpire
        case = parse(umpire.case_file, document, source)
        if case.turn > case.turns:
            raise BadInput(f"{source}: turn: is after the last turn, {case.turns}")
        for number, step in enumerate(case.orders, 1):
            for kind in [unwanted["kind"] for unwanted in step.no_events if "kind" in unwanted]:
                if kind not in umpire.event_kinds:
                    problem = unknown("kind of event", str(kind), umpire.event_kinds)
                    raise BadInput(f"{source}: orders[{number}].no_events: {problem}")
        map_ = (
            _DEFAULT_MAP | case.map if isinstance(case.map, dict) and "boards" not in case.map else case.map
        )
        scenario = umpire.scenario_of(case, source) | {"map": map_}
        box, switches = self._switched(catalog.pack(scenario, self.path), case, source)
        try:
            core = box.blueprint(switches).start(switches)
        except BadInput as error:
            raise BadInput(_in_the_cases_terms(str(error), scenario)) from None
        umpire.lay_out(core, case, source)
        for id_, noted in case.noted.items():
            on = {switch.id: switch for switch in switches}
            problem = on[id_].misnoted(core, noted) if id_ in on else unknown("switch that is on", id_, on)
            if problem:
                raise BadInput(f"{source}: noted.{id_}: {problem}")
            core.slots[id_] = dict(noted)
        core.journal, core.dice = Journal(), GivenDice()
        core.turn, core.phase = (case.turn - 1, BETWEEN_TURNS) if case.sequence else (case.turn, ACTION)
        if not case.sequence:
            core.rules.order = FreeOrder()
        return case, Game(box, core, None)

    def _switched(
        self, box: catalog.Box, case: CaseFile, source: str
    ) -> tuple[catalog.Box, list[Switch[Any]]]:
        carried = catalog.listed_rules(case.house_rules, source, "file", self.system)
        box = (self.furnish(box) if self.furnish else box).with_own(carried)
        try:
            box, own = box.taking(case.rules, self.path.parent)
            box, added = box.taking(self.rules)
            switches = box.only([*own, *added, *(r.id for r in carried)], case.settings | dict(self.settings))
        except BadInput as error:
            together = ", together with those of --rules and --set" if self.rules or self.settings else ""
            raise BadInput(f"{source}: rules{together}: {error}") from None
        return box.pinned(switches), switches
