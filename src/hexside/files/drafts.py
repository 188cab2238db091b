"""A scenario while it is being read. A problem is noted, and reading goes on as far as it means anything."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import TypeVar

from hexside.board.map import Map
from hexside.engine.decisions import NOBODY
from hexside.engine.errors import unknown
from hexside.engine.reminders import Reminder
from hexside.engine.scenario import Scenario, Side
from hexside.engine.victory import Judgment, Objective, Verdict
from hexside.files.documents import Document, Table, salvage
from hexside.files.leniency import likeliest
from hexside.files.maps import draft_map
from hexside.files.maps.hexes import HexReader, Patience
from hexside.files.problems import Problems
from hexside.files.scenarios import Documents, ScenarioFile

T = TypeVar("T")
S = TypeVar("S", bound=Table)
_MOST_NAMED = 600_000  # hexes, by all of its zones together


def group_name(side: int, earlier: list[int]) -> str:
    """For one without a name. `earlier` are the sides of the groups before it."""
    return f"group {earlier.count(side) + 1}"


class Draft:
    def __init__(
        self, file: ScenarioFile, documents: Documents, sources: dict[str, str], problems: Problems
    ) -> None:
        self.file = file
        self.sources = sources
        self.problems = problems
        self.map: Map | None = None
        with problems.noted():
            self.map = draft_map(documents["map"], sources["map"], problems)
        self._reader = HexReader(self.map.grid, Patience(problems)) if self.map else None
        if self._reader and self.map:
            self._reader.learn(self.map.places)
            self._reader.patience.left = _MOST_NAMED
        self.sides: list[Side] = []
        self.mustered = [True, True]  # by side, whether all of its pieces and their hexes are known
        self._aliases: dict[str, int] = {}  # what a side's misspelt id was taken for

    def at(self, place: str) -> str:
        return f"{self.sources['scenario']}: {place}"

    @property
    def whole_map(self) -> bool:
        return not self.problems.spoilt(self.sources["map"])

    def part(self, build: Callable[[Document, str], T], document: Document, name: str) -> T | None:
        """The unit list or the charts, unless it has problems."""
        with self.problems.noted():
            return build(document, self.sources[name])
        return None

    def check_terrain(self, charted: Collection[str]) -> None:
        """What the charts lack then counts as clear."""
        terrain = self.map.terrain if self.map else []
        for name in [name for name in dict.fromkeys(terrain) if name not in charted]:
            hexes = [hex_ for hex_, kind in enumerate(terrain) if kind == name]
            self.add(f"{self.sources['map']}: terrain.{name}: {unknown('terrain', name, charted)}", hexes)
            for hex_ in hexes:
                terrain[hex_] = "clear"

    def names(self, hexes: Iterable[int]) -> list[str]:
        return [self.map.grid.names[hex_] for hex_ in hexes] if self.map else []

    def add(self, line: str, hexes: Iterable[int] = ()) -> None:
        self.problems.add(line, self.names(hexes))

    def warn(self, line: str, hexes: Iterable[int] = ()) -> None:
        self.problems.warn(line, self.names(hexes))

    def hexes(self, items: list[str], where: str, on_edge: bool = False) -> list[int]:
        """If they have a problem there are none, and the place is written off."""
        reader, problems = self._reader, self.problems
        if not items:
            return []
        if reader and not problems.lost(where, f"{self.sources['map']}: places"):
            before = len(problems.lines)
            hexes = reader.area(items, where)
            if inland := [hex_ for hex_ in hexes if on_edge and not reader.grid.on_edge(hex_)]:
                self.add(f"{where}: {self.names(inland)[0]} is not on the edge of the map", inland)
            if len(problems.lines) == before and reader.patience.left >= 0 and not self._by_bad_place(items):
                return hexes
        problems.write_off(where)
        return []

    def _by_bad_place(self, items: list[str]) -> bool:
        if self.map is None or self.whole_map:
            return False
        named = {item.lower() for item in items}
        places = [place.name for place in self.map.places if place.name.lower() in named]
        return self.problems.spoilt(*(f"{self.sources['map']}: places.{name}" for name in places))

    def two_sides(self, schema: type[S], tables: list[S]) -> list[S]:
        for number in range(len(tables), 2):
            self.problems.write_off(self.at(f"sides[{number + 1}]"))
        return [*tables, *(salvage(schema, {}, "", Problems()) for _ in range(2 - len(tables)))]

    def nation(self, id_: str, named: str, nations: Mapping[str, T] | None, where: str) -> T | None:
        """Of the side that joins `sides` next. A misspelt one is taken for the likeliest."""
        name = (named or id_).lower()
        if nations is None or not name or (not named and self.problems.lost(f"{where}.nation")):
            return None
        if name not in nations:
            cure = "" if named else "; a side whose id is not its nation's needs a `nation`"
            name, problem = likeliest(name, nations) or "", unknown("nation", name, nations)
            self.problems.add(f"{where}.nation: {problem}{'' if name else cure}")
            self._aliases |= {} if named else {name: len(self.sides)}
        return nations.get(name)

    def join(self, side: Side, where: str) -> None:
        if side.id and side.id in ["draw", *(other.id for other in self.sides)]:
            self.problems.add(f"{where}.id: the sides need two different ids, and neither can be 'draw'")
        self.sides.append(side)

    def side(self, name: str, where: str, *also: str) -> int:
        """The first, if it has a problem. `also` are other words that may stand there."""
        ids = self._aliases | {side.id: number for number, side in enumerate(self.sides)}
        if name.lower() not in ids or not name:
            if not self.problems.spoilt(self.at("sides[1].id"), self.at("sides[2].id")):
                self.problems.add(f"{where}: {unknown('side', name, [*(s.id for s in self.sides), *also])}")
            self.problems.write_off(where)
        return ids.get(name.lower(), 0)

    def check_ids(self, ids: list[str], places: list[str]) -> None:
        """Each with the place that gives it."""
        counts = Counter(ids)
        for id_, where in dict(zip(ids, places, strict=True)).items():
            if counts[id_] > 1 or (self.map and id_.upper() in self.map.grid.by_name):
                self.problems.add(f"{where}: the id '{id_}' names more than one thing")

    def check_holds(self, holds: list[list[int]]) -> None:
        if shared := sorted(set(holds[0]) & set(holds[1])):
            self.add(self.at(f"sides[2].holds: the other side holds {self.names(shared)[0]} too"), shared)

    def reminders(self) -> list[Reminder]:
        return [
            Reminder(
                table.text,
                sorted(set(table.turns)),
                self.side(table.side, self.at(f"reminders[{n}].side")) if table.side else NOBODY,
            )
            for n, table in enumerate(self.file.reminders, 1)
        ]

    def scenario(
        self,
        map_: Map,
        ids: list[str],
        victory: tuple[list[Objective], list[Verdict], Judgment | None],
        reminders: list[Reminder],
    ) -> Scenario:
        file = self.file
        texts = (file.id, file.system, file.title, file.summary, file.briefing, file.date)
        return Scenario(*texts, file.turns, map_, self.sides, ids, *victory, reminders)
