"""Systems, switches, scenarios and players by id."""

import copy
import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from hexside.engine.errors import BadInput, unknown
from hexside.engine.events import listed
from hexside.engine.scenario import Scenario
from hexside.engine.switches import Setting, Switch, defines, in_order
from hexside.engine.victory import verdicts_in_words
from hexside.files.balances import fingerprint, read_balances
from hexside.files.documents import Document, read_toml
from hexside.files.scenarios import Documents
from hexside.players import search
from hexside.players.forecast import Coefficients
from hexside.players.player import Player
from hexside.players.yardsticks import IdlePlayer, RandomPlayer
from hexside.systems.panzer_grenadier.system import PanzerGrenadier
from hexside.systems.panzer_leader.system import PanzerBlitz, PanzerLeader
from hexside.systems.system import Blueprint, System

LIBRARY = Path(__file__).parent / "library"
BALANCES = LIBRARY / "balance.json"
FORECASTS = LIBRARY / "forecasts.json"
_SYSTEMS: tuple[System, ...] = (PanzerGrenadier(), PanzerLeader(), PanzerBlitz())
SYSTEMS = {system.id: system for system in _SYSTEMS}
TEMPERAMENTS = ("bold", "cautious")
PLAYERS = ("doctrine", *TEMPERAMENTS, "novice", "search", "random", "idle")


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


def system_of(document: Document, source: str) -> System:
    name = document.get("system")
    if not isinstance(name, str):
        raise BadInput(f'{source}: system: is missing; write system = "{next(iter(SYSTEMS))}"')
    if name not in SYSTEMS:
        raise BadInput(f"{source}: system: {unknown('game system', name, SYSTEMS)}")
    return SYSTEMS[name]


def _shipped(folder: str) -> dict[str, Path]:
    return {path.stem: path for path in sorted((LIBRARY / folder).glob("*.toml"))}


def _find(folder: str, name: str, beside: Path, where: str) -> Path:
    """One of ours by its id, or a user's file by its path."""
    shipped = _shipped(folder)
    if name in shipped:
        return shipped[name]
    if name.lower().endswith(".toml") or os.path.isfile(beside / name):  # noqa: PTH113 (never raises)
        return beside / name
    titled = [id_ for id_ in shipped if folder == "scenarios" and _is_titled(shipped[id_], name)]
    if titled and name.lower() not in shipped:
        raise BadInput(f"{where}there is no scenario '{name[:80]}'; did you mean '{titled[0]}'?")
    names = [*shipped, *([f"{name}.toml"] if os.path.isfile(beside / f"{name}.toml") else [])]  # noqa: PTH113
    raise BadInput(
        where + unknown({"scenarios": "scenario", "maps": "map"}.get(folder, f"{folder} file"), name, names)
    )


def _is_titled(path: Path, name: str) -> bool:
    title = str(_read_shipped(path)["title"]).lower()
    return name.lower().strip() in (title, *title.split(": "))


@lru_cache(maxsize=128)
def _read_shipped(path: Path) -> Document:
    return read_toml(path)


def _read(path: Path) -> Document:
    return _read_shipped(path) if LIBRARY in path.parents else read_toml(path)


def shipped_ids() -> list[str]:
    return list(_shipped("scenarios"))


def scenario_ids() -> list[str]:
    """Ours by system, the smallest first. Those that a series numbers keep its order."""

    def place(id_: str) -> tuple[int, int, str]:
        told = scenario(id_)
        return list(SYSTEMS).index(told.system), 0 if id_[0].isdigit() else told.counters, id_

    return sorted(_shipped("scenarios"), key=place)


def open_box(name: str | os.PathLike[str] | Box) -> Box:
    if isinstance(name, Box):
        return name
    path = _find("scenarios", name, Path(), "") if isinstance(name, str) else Path(name)
    document = _read(path)
    if document.get("kind", "scenario") != "scenario":
        raise BadInput(f"{path}: is not a scenario; its kind is '{document['kind']}'")
    return pack({"id": "custom"} | document, path)


def pack(document: Document, path: Path) -> Box:
    """Gather the map, units and charts that a scenario names."""
    system = system_of(document, str(path))
    parts: dict[str, Any] = {"scenario": document}
    sources = {"scenario": str(path)}
    for part, folder in (("map", "maps"), ("units", "units"), ("charts", "charts")):
        named = document.get(part) or {"units": system.id, "charts": system.charts}.get(part)
        if part == "map" and isinstance(named, dict):
            parts[part], sources[part] = named, f"{path}: map"
        elif isinstance(named, str) and "\0" not in named:
            found = _find(folder, named, path.parent, f"{path}: {part}: ")
            parts[part], sources[part] = _read(found), str(found)
        else:
            raise BadInput(f"{path}: {part}: must name one of ours, or a file beside this one")
    return Box(
        Documents(scenario=document, map=parts["map"], units=parts["units"], charts=parts["charts"]), sources
    )


def scenario(name: str | os.PathLike[str] | Box) -> Scenario:
    return open_box(name).blueprint().scenario


def card(name: str | os.PathLike[str] | Box) -> dict[str, Any]:
    """What the lobby and `hexside scenarios` say of a scenario."""
    box = open_box(name)
    blueprint = box.blueprint()
    told = blueprint.scenario
    facts = ("id", "system", "title", "summary", "briefing", "date", "turns", "counters")
    return {fact: getattr(told, fact) for fact in facts} | {
        "system_title": box.system.title,
        "rules": box.rules,
        "sides": told.side_ids.copy(),
        "forces": [
            {
                "id": s.id,
                "name": s.name,
                "colour": s.colour,
                "briefing": s.briefing,
                "units": blueprint.order_of_battle(n),
            }
            for n, s in enumerate(told.sides)
        ],
        "verdicts": verdicts_in_words(told),
        "balance": _balance(box, told),
    }


def _balance(box: Box, told: Scenario) -> dict[str, Any] | None:
    """As measured between `doctrine` players, if it is one of ours and has not changed since."""
    ours = LIBRARY in Path(box.sources["scenario"]).parents
    entry = read_balances(BALANCES).get(told.id) if ours else None
    if entry is None or entry.fingerprint != fingerprint(box.documents):
        return None
    shares = [f"{side.name} {entry.wins[side.id] / entry.games:.0%}" for side in told.sides]
    drawn = [f"drawn {entry.draws / entry.games:.0%}"] if entry.draws else []
    return entry.model_dump(exclude={"fingerprint"}) | {"text": ", ".join(shares + drawn)}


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
                homes = [s.title for s in _SYSTEMS if any(name in (w.id, w.preset) for w in s.switches)]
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


@lru_cache(maxsize=1)
def forecasts() -> dict[str, Coefficients]:
    """By strategy, as benchmarks/fit.py wrote them."""
    fitted: dict[str, Coefficients] = json.loads(FORECASTS.read_text(encoding="utf-8"))["forecasts"]
    return fitted


def player(name: str, system: str, seed: int | None = None) -> Player:
    """`search:20` gives that player's effort."""
    name, colon, effort = name.partition(":")
    if name not in PLAYERS:
        raise BadInput(unknown("player", name, PLAYERS))
    strategy = SYSTEMS[system].strategy
    if colon and (name != "search" or effort not in map(str, range(1, search.MOST_EFFORT + 1))):
        raise BadInput(
            f"the player '{name}:{effort[:20]}': only search takes an effort, from 1 to {search.MOST_EFFORT}"
        )
    if name == "search":
        return search.Search(seed, strategy, forecasts()[strategy.id], int(effort or search.EFFORT))
    if name == "novice":
        return SYSTEMS[system].doctrine(seed, strategy.novice)
    if name in ("random", "idle"):
        return (RandomPlayer if name == "random" else IdlePlayer)(seed)
    return SYSTEMS[system].doctrine(seed, SYSTEMS[system].temperaments.get(name, {}))


def manual(system: str) -> dict[str, Path]:
    """The pages by name: the system's own, then those of its switches' articles."""
    if system not in SYSTEMS:
        raise BadInput(unknown("game system", system, SYSTEMS))
    names = [*SYSTEMS[system].pages, *(switch.page for switch in SYSTEMS[system].switches if switch.page)]
    return {name: path for name in names if (path := LIBRARY / "manual" / f"{name}.md").is_file()}


def terrain_names() -> list[str]:
    """Those that our own charts know."""
    return list(
        dict.fromkeys(name for path in _shipped("charts").values() for name in _read(path)["terrain"])
    )
