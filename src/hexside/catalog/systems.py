"""The game systems by id."""

from pathlib import Path

from hexside.catalog.library import LIBRARY
from hexside.engine.errors import BadInput, unknown
from hexside.files.documents import Document
from hexside.systems.panzer_grenadier.system import PanzerGrenadier
from hexside.systems.panzer_leader.system import PanzerBlitz, PanzerLeader
from hexside.systems.system import System

_SYSTEMS: tuple[System, ...] = (PanzerGrenadier(), PanzerLeader(), PanzerBlitz())
SYSTEMS = {system.id: system for system in _SYSTEMS}


def system_of(document: Document, source: str) -> System:
    name = document.get("system")
    if not isinstance(name, str):
        raise BadInput(f'{source}: system: is missing; write system = "{next(iter(SYSTEMS))}"')
    if name not in SYSTEMS:
        raise BadInput(f"{source}: system: {unknown('game system', name, SYSTEMS)}")
    return SYSTEMS[name]


def manual(system: str) -> dict[str, Path]:
    """The pages by name: the system's own, then those of its switches' articles."""
    if system not in SYSTEMS:
        raise BadInput(unknown("game system", system, SYSTEMS))
    names = [*SYSTEMS[system].pages, *(switch.page for switch in SYSTEMS[system].switches if switch.page)]
    return {name: path for name in names if (path := LIBRARY / "manual" / f"{name}.md").is_file()}
