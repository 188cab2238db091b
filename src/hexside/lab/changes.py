"""The dials of a scenario: the small changes that its file allows, and whom each would help."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import Any

from hexside import catalog
from hexside.engine.errors import BadInput, unknown
from hexside.engine.events import counted
from hexside.engine.scenario import Scenario
from hexside.engine.victory import Control, LossLead, Objective, OpenRoad
from hexside.files.documents import Document

KINDS = ("thresholds", "turns", "units", "arrivals")
_MOST_TYPES = 3  # of unit on a side, the commonest first
_MOST_ARRIVALS = 4
_MOST_OBJECTIVES = 10  # with more, their combinations are too many to go through
_FIRE = ("attack", "direct", "bombard", "anti_tank")
_ENTRY = re.compile(r"(?:(\d+) *[x×]? +)?((?:([\w-]+):)?([\w-]+).*)")
_NUMBERS = """
    zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen twenty
""".split()  # noqa: SIM905

Place = tuple[str | int, ...]
# None takes a key out. In a list, the new value is a list of what stands in for one entry.
Edit = tuple[Place, Any]


@dataclass(frozen=True)
class Change:
    words: str
    edits: tuple[Edit, ...]


@dataclass(frozen=True, eq=False)
class Dial:
    """A number that may move by `least` to `most`. `turned` gives the change for one such offset."""

    kind: str
    least: int
    most: int
    scale: int  # what an offset is measured against, to say how small it is
    helps: int | None  # the side that gains if it goes up, where the file shows that
    turned: Callable[[int], Change]


def kinds_of(named: str | Iterable[str]) -> tuple[str, ...]:
    words = ",".join([named] if isinstance(named, str) else map(str, named)).lower().replace(",", " ").split()
    for word in words or [""]:
        if word not in KINDS:
            raise BadInput(unknown("kind of change", word, KINDS))
    return tuple(kind for kind in KINDS if kind in words)


def dials_of(box: catalog.Box, kinds: Iterable[str] = KINDS) -> list[Dial]:
    finders = {"thresholds": _thresholds, "turns": _turns, "units": _units, "arrivals": _arrivals}
    return [dial for kind in kinds for dial in finders[kind](box, box.blueprint().scenario)]


def apply(document: Any, changes: Iterable[Change]) -> None:
    """To plain data or to tomlkit's. It works backward, so that no edit moves the place of another."""
    edits = [edit for change in changes for edit in change.edits]
    for (*path, last), value in sorted(edits, key=lambda edit: edit[0], reverse=True):
        holder = document
        for key in path:
            holder = holder[key]
        if isinstance(last, int) and value:
            holder[last] = value[0]
            for entry in reversed(value[1:]):
                holder.insert(last + 1, entry)
        elif isinstance(last, int) or value is None:
            del holder[last]
        else:
            holder[last] = value


def _turns(_: catalog.Box, scenario: Scenario) -> Iterator[Dial]:
    """Time may serve the attacker or the side with reserves to come, so both ways are tried."""
    turns, reach = scenario.turns, max(1, scenario.turns // 3)

    def turned(offset: int) -> Change:
        return Change(f"{counted(turns + offset, 'turn')}, not {turns}", ((("turns",), turns + offset),))

    yield Dial("turns", -min(reach, turns - 1), reach, turns, None, turned)


def _arrivals(box: catalog.Box, scenario: Scenario) -> Iterator[Dial]:
    """The first to arrive, since they have longest to matter."""
    found = [
        (int(group["arrives"]), side, number, group)
        for side, table in enumerate(box.documents["scenario"]["sides"])
        for number, group in enumerate(table.get("groups", []))
        if group.get("arrives")
    ]
    for turn, side, number, group in sorted(found, key=lambda each: each[:3])[:_MOST_ARRIVALS]:
        turned = partial(_arrival, scenario.sides[side].name, ("sides", side, "groups", number), group)
        least, most = max(-2, 1 - turn), min(2, scenario.turns - turn)
        yield Dial("arrivals", least, most, scenario.turns, 1 - side, turned)


def _arrival(side: str, place: Place, group: Document, offset: int) -> Change:
    turn = int(group["arrives"])
    return Change(
        f"{side} arrival on turn {turn + offset}, not {turn} ({_name(group, place)})",
        tuple(((*place, key), int(group[key]) + offset) for key in ("arrives", "until") if key in group),
    )


def _name(group: Document, place: Place) -> str:
    return str(group.get("name") or f"group {int(place[3]) + 1}")


def _thresholds(box: catalog.Box, scenario: Scenario) -> Iterator[Dial]:
    """None passes another on the same count, lest a major victory be easier than a minor one."""
    tables, gainers = box.documents["scenario"].get("objectives", {}), _gainers(scenario)
    for objective in scenario.objectives:
        goal, sides = objective.goal, gainers[objective]
        if isinstance(objective, OpenRoad) or not sides:
            continue
        reach = len(objective.hexes) if isinstance(objective, Control) else max(6, abs(goal))
        others = [other.goal for other in scenario.objectives if _same_count(objective, other)]
        least = max([1 if goal > 0 else goal - reach, *(other for other in others if other < goal)])
        top = reach if isinstance(objective, Control) else goal + reach
        most = min([top, *(other for other in others if other > goal)])
        helps = 1 - min(sides) if len(sides) == 1 else None
        turned = partial(_threshold, objective, tables[objective.id], scenario.sides[objective.side].name)
        yield Dial("thresholds", least - goal, most - goal, reach, helps, turned)


def _same_count(one: Objective, other: Objective) -> bool:
    return (type(one), one.side, set(one.hexes)) == (type(other), other.side, set(other.hexes))


def _gainers(scenario: Scenario) -> dict[Objective, set[int]]:
    """The sides that can gain by an objective's being met. None does if it only sets the grade."""
    objectives = scenario.objectives
    if len(objectives) > _MOST_OBJECTIVES:
        return {objective: {0, 1} for objective in objectives}
    scores = {}
    for flags in product((False, True), repeat=len(objectives)):
        met = frozenset(objective for objective, flag in zip(objectives, flags, strict=True) if flag)
        if _possible(met, objectives):
            holding = (v for v in scenario.verdicts if met.issuperset(v.met) and met.isdisjoint(v.unmet))
            winner = next((verdict.outcome.winner for verdict in holding), None)
            scores[met] = 0.5 if winner is None else float(winner == scenario.side_ids[0])
    return {
        objective: {
            int(scores[met | {objective}] < score)
            for met, score in scores.items()
            if scores.get(met | {objective}, score) != score
        }
        for objective in objectives
    }


def _possible(met: frozenset[Objective], objectives: list[Objective]) -> bool:
    for one, other in product(met, objectives):
        if other not in met and _same_count(one, other) and other.goal < one.goal:
            return False
        leads = isinstance(one, LossLead) and isinstance(other, LossLead) and one.side != other.side
        if other in met and leads and one.goal + other.goal > 0:
            return False
    return True


def _threshold(objective: Objective, table: Document, side: str, offset: int) -> Change:
    old, place = objective.goal, ("objectives", objective.id)
    edits: list[Edit] = [((*place, "at_least"), old + offset)]
    if table.get("text"):
        edits.append(((*place, "text"), _restated(str(table["text"]), old, old + offset)))
    return Change(f"{side} objective '{objective.id}' needs {old + offset}, not {old}", tuple(edits))


def _restated(text: str, old: int, new: int) -> str | None:
    """With the new figure for the old. If that cannot be done safely, Hexside's own wording takes over."""
    if min(old, new) < 2:
        return None
    figure = rf"(?<![\w-])(?:{old}|{_spelt(old)})(?![\w-])"
    counting = r"(?= (?:of the|(?:[\w-]+ ){0,2}(?:hexes|units|steps))\b)"
    found = re.search(f"(?<!the )(?<!all ){figure}{counting}", text, re.IGNORECASE)
    if not found or len(re.findall(figure, text, re.IGNORECASE)) > 1:
        return None
    word = str(new) if found[0].isdigit() else _spelt(new)
    return text[: found.start()] + (word.capitalize() if found[0].istitle() else word) + text[found.end() :]


def _spelt(number: int) -> str:
    return _NUMBERS[number] if number < len(_NUMBERS) else str(number)


@dataclass(frozen=True)
class _Line:
    """An entry in a list of pieces, as in "2 rifle in truck". `table` is what the unit list has on it."""

    entry: str | Document
    count: int
    table: Document

    def times(self, count: int) -> list[str | Document]:
        if isinstance(self.entry, dict):
            return [self.entry | {"count": count}] * bool(count)
        written = _ENTRY.fullmatch(self.entry.strip())
        assert written is not None
        return [f"{count} {written[2]}" if count > 1 else written[2]] * bool(count)


def _lines(entry: str | Document, nation: str, nations: Document) -> list[_Line]:
    """One, or the units of a formation. Leaders, works and pieces with a name have an empty table."""
    if isinstance(entry, dict):
        count, other, type_ = entry.get("count"), entry.get("nation"), entry["type"]
    else:
        written = _ENTRY.fullmatch(entry.strip())
        count, other, type_ = written.group(1, 3, 4) if written else (1, "", "")
    count, home, type_ = int(count or 1), (other or nation).strip().lower(), type_.strip().lower()
    army = nations.get(home, {})
    if home == nation and type_ in army.get("formations", {}):
        parts = [line for part in army["formations"][type_]["parts"] for line in _lines(part, home, nations)]
        return [_Line(p.times(p.count * count)[0], p.count * count, p.table) for p in parts]
    named = isinstance(entry, dict) and bool(entry.get("id") or entry.get("aboard"))
    return [_Line(entry, count, {} if named else army.get("units", {}).get(type_, {}))]


def _entries(side: int, table: Document) -> Iterator[tuple[Place, str, str | Document]]:
    """Each with its place, and the name of its company or group."""
    for number, group in enumerate(table.get("groups", [])):
        place: Place = ("sides", side, "groups", number)
        companies = [((*place, "companies", n), each) for n, each in enumerate(group.get("companies", []))]
        for where, holder in [*companies, (place, group)]:
            for index, entry in enumerate(holder.get("pieces", [])):
                yield (*where, "pieces", index), holder.get("name") or _name(group, place), entry


def _units(box: catalog.Box, scenario: Scenario) -> Iterator[Dial]:
    """Each side's commonest fighting units, where it has most of them."""
    nations = box.documents["units"]["nations"]
    for side, table in enumerate(box.documents["scenario"]["sides"]):
        fielded, largest = Counter[str](), dict[str, tuple[Place, str, list[_Line], int]]()
        for place, holder, entry in _entries(side, table):
            lines = _lines(entry, (table.get("nation") or table["id"]).strip(), nations)
            for index, line in enumerate(lines):
                if any(line.table.get(key) for key in _FIRE):
                    name = line.table["name"]
                    fielded[name] += line.count
                    if name not in largest or line.count > largest[name][2][largest[name][3]].count:
                        largest[name] = (place, holder, lines, index)
        taken = set[Place]()  # two dials cannot share a formation's entry
        for name, _ in fielded.most_common():
            place, holder, lines, index = largest[name]
            if place not in taken and len(taken) < _MOST_TYPES:
                taken.add(place)
                turned = partial(_unit, f"{scenario.sides[side].name} {name} ({holder})", place, lines, index)
                yield Dial("units", -min(2, lines[index].count), 2, fielded.total(), side, turned)


def _unit(what: str, place: Place, lines: list[_Line], index: int, offset: int) -> Change:
    entries = [
        entry
        for number, line in enumerate(lines)
        for entry in (line.times(line.count + offset) if number == index else [line.entry])
    ]
    return Change(f"{abs(offset)} {'more' if offset > 0 else 'fewer'} {what}", ((place, entries),))
