"""All that is wrong with a scenario, saved or not, and all that looks wrong."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hexside import catalog
from hexside.catalog.house_rules import understood
from hexside.engine.errors import BadInput, unknown
from hexside.engine.switches import Switch
from hexside.files.documents import MOST_MEGABYTES, Document, read_text, refuse_deep
from hexside.files.leniency import likeliest
from hexside.files.maps import build_grid
from hexside.files.notepad import Typescript, read_typed
from hexside.files.problems import TOO_MANY, Problems
from hexside.workshop.cupboard import Cupboard
from hexside.workshop.findings import Finder, Finding

_PARTS = ("map", "units", "charts")


@dataclass(frozen=True)
class Examination:
    """`box` has the user's figures and rules, and is None if there are errors."""

    errors: list[Finding]
    warnings: list[Finding]
    box: catalog.Box | None = None


def examine(document: Document, path: Path, cupboard: Cupboard) -> Examination:
    """`path` is where the scenario is or would be saved."""
    return examine_script(Typescript("", document, {}), path, cupboard, Problems())


def examine_file(path: Path, cupboard: Cupboard) -> Examination:
    problems = Problems()
    script = read_script(path, problems)
    if script is None:
        return examination(Finder(str(path), Typescript("", {}, {})), problems)
    return examine_script(script, path, cupboard, problems)


def read_script(path: Path, problems: Problems) -> Typescript | None:
    with gathered(problems):
        return read_typed(read_text(path, MOST_MEGABYTES), str(path), problems)
    return None


@contextmanager
def gathered(problems: Problems) -> Iterator[None]:
    """As `Problems.noted`, but too many end only the block."""
    try:
        with problems.noted():
            yield
    except BadInput:
        problems.lines.append(TOO_MANY)


def examination(finder: Finder, problems: Problems, box: catalog.Box | None = None) -> Examination:
    errors, warnings = (finder.findings(lines, problems) for lines in (problems.lines, problems.warnings))
    return Examination(errors, warnings, None if errors else box)


def examine_script(script: Typescript, path: Path, cupboard: Cupboard, problems: Problems) -> Examination:
    box = grid = None
    with gathered(problems):
        refuse_deep(script.document, str(path))
        box = _packed(with_known_system(script.document, str(path), problems), path, cupboard, problems)
        box.system.examine(box.documents, box.sources, _switches(box, problems), problems)
        if not problems.lines:
            box.blueprint(box.switches([], {}))  # as its own switches transform it
            _warn_of_house_rules(box, problems)
    with suppress(BadInput):
        grid = build_grid(box.documents["map"], "") if box and problems.lines else None
    return examination(Finder(str(path), script, grid), problems, box)


def with_known_system(document: Document, source: str, problems: Problems) -> Document:
    """The keys that are needed before the rest can be checked are taken for the likeliest."""
    document, needed = document.copy(), ("system", *_PARTS)
    for typed in [key for key in document if key not in needed][:100]:
        if (key := likeliest(typed, needed)) and key not in document:
            problems.add(f"{source}: {typed}: {unknown('key', typed, needed)}")
            document[key] = document.pop(typed)
    name = document.get("system")
    if isinstance(name, str) and name not in catalog.SYSTEMS and (meant := likeliest(name, catalog.SYSTEMS)):
        problems.add(f"{source}: system: {unknown('game system', name, catalog.SYSTEMS)}")
        document["system"] = meant
    return document


def _packed(document: Document, path: Path, cupboard: Cupboard, problems: Problems) -> catalog.Box:
    if document.get("kind", "scenario") != "scenario":
        raise BadInput(f"{path}: kind: is '{str(document['kind'])[:40]}', where 'scenario' is wanted")
    box = catalog.pack({"id": "custom"} | document, path, problems)
    documents: dict[str, Any] = dict(box.documents)
    for part in _PARTS:
        if not documents[part] and box.sources[part] == f"{path}: {part}" and document.get(part) != {}:
            problems.write_off(box.sources[part])
    with problems.noted():
        return cupboard.furnish(box)
    return cupboard.with_rules(box)


def _switches(box: catalog.Box, problems: Problems) -> list[Switch[Any]]:
    """Those that are always on in it, as far as they can be told."""
    where, named = f"{box.sources['scenario']}: rules", box.documents["scenario"].get("rules")
    names = [str(name) for name in named[:100]] if isinstance(named, list) else []
    with problems.noted():
        carried = [rule.id for rule in box.carried]
        for number, name in enumerate(names, 1):
            with problems.noted(), _placed(f"{where}[{number}]"):
                box.chosen([name])
        with _placed(where):
            return [] if problems.spoilt(where) else box.only([*names, *carried], {})
    return []


def _warn_of_house_rules(box: catalog.Box, problems: Problems) -> None:
    sides, terrain = box.blueprint().scenario.side_ids, box.documents["charts"]["terrain"]
    for rule in box.carried:
        for warning in understood(rule.definition, rule.source, box.system, sides, terrain)[1]:
            problems.warn(warning)


@contextmanager
def _placed(where: str) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{where}: {' '.join(str(error).splitlines())}") from None
